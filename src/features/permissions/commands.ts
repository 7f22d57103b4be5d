import { unique } from "../../base/data.ts";
import { overlapFinder, overlapTest } from "./finders.ts";
import { isCatchAll, prefixOf, spaced } from "./patterns.ts";
import { ALL_TOOLS, type Permission } from "./policy.ts";

// Between the source's command patterns and tools that match plain wildcards, first words or regular expressions.

/** A tool with plain wildcards reads `npm run:*` literally, so it gets `npm run *` as well. */
export function spellings(pattern: string): string[] {
  return unique([pattern, spaced(pattern)]);
}

/**
 * With a deny of `git push` after the rules for each `git push *`, which a plain wildcard matches only
 * with arguments. `when: "allowed"` adds it only where an allow would let the bare command through.
 */
export function withBareDenies(rules: readonly Permission[], when: "always" | "allowed"): Permission[] {
  const allows = rules.filter(({ category, action }) => category === "bash" && action === "allow");
  const isAllowed = overlapTest(allows, "command");
  const bare = rules.flatMap((rule) => {
    const pattern = spaced(rule.pattern).replace(/ \*$/, "");
    const isNeeded = rule.category === "bash" && rule.action === "deny" && pattern !== spaced(rule.pattern);
    return isNeeded && (when === "always" || isAllowed(pattern)) ? [{ ...rule, pattern }] : [];
  });
  return [...rules, ...bare];
}

/** What an allow grants in a tool that also lets any arguments follow an exact command. */
export function withArguments({ category, pattern }: Permission): string {
  return category === "bash" && prefixOf(pattern).rest === "none" ? `${pattern} *` : pattern;
}

/** The reverse of `commandRegex`. Nothing for an expression that no pattern can stand for. */
export function patternOfRegex(regex: string): string | undefined {
  const plain = regex.replace(/\( \.\*\)\?$/, " .*");
  if (/[\\^$|?+*()[\]{}]/.test(plain.replace(/\\[^\w*]|\.\*/g, ""))) return undefined;
  return plain.replace(/\\(.)|\.\*/g, (_, literal) => literal ?? "*");
}

/**
 * A plain wildcard reads `rm:*` literally, and matches `git push *` only with arguments. So each such
 * restriction is followed by `rm *`, and by `git push` where an allow would let that through.
 */
export function withPlainSpellings(rules: readonly Permission[]): Permission[] {
  const allows = rules.filter(({ category, action }) =>
    ["bash", ALL_TOOLS].includes(category) && action === "allow"
  );
  const allowsAt = overlapFinder(allows, "command");
  return rules.flatMap((rule) => {
    const { text, rest } = prefixOf(rule.pattern);
    if (rule.category !== "bash" || rule.action === "allow" || rest !== "arguments") return [rule];
    const allowing = allowsAt(text).toArray();
    const isException = rule.action === "ask" && allowing.some(({ pattern }) => pattern === text);
    const patterns = [spaced(rule.pattern), ...allowing.length > 0 && !isException ? [text] : []];
    return [rule, ...patterns.filter((one) => one !== rule.pattern).map((pattern) => ({ ...rule, pattern }))];
  });
}

/** The leading words that stand for a command pattern. One that has none stays as it is. */
export function wordPrefix(pattern: string): string {
  const { text, rest } = prefixOf(pattern);
  return rest === "pattern" || text === "" ? pattern : text;
}

/** The reverse of `wordPrefix`. */
export function patternOfPrefix(prefix: string): string {
  return prefix.includes("*") ? prefix : `${prefix} *`;
}

/** Whether `wordPrefix` matches all that the pattern does. */
export function fitsWordPrefix(pattern: string): boolean {
  return isCatchAll(pattern) || ["none", "arguments"].includes(prefixOf(pattern).rest);
}

const SEPARATORS = ["&", ";", "|"];

/**
 * For a tool that matches a whole line, where the allow `git *` takes in `git status && rm -rf a`. Each
 * restriction is then written as a later command of the line too.
 */
export function withChainedSpellings(rules: readonly Permission[]): Permission[] {
  const commands = rules.filter(({ category }) => ["bash", ALL_TOOLS].includes(category));
  if (!commands.some(({ action, pattern }) => action === "allow" && pattern.includes("*"))) return [...rules];
  const chained = commands.filter(({ category, action, pattern }) =>
    category === "bash" && action !== "allow" && !pattern.startsWith("*")
  ).flatMap((rule) =>
    SEPARATORS.map((mark) => ({ ...rule, pattern: `*${mark} ${spaced(rule.pattern)}`, added: true }))
  );
  return [...rules, ...chained];
}

/** Each restricted command, followed by its tidied form where that differs. */
function withTidied(rules: readonly Permission[], tidy: (pattern: string) => string): Permission[] {
  return rules.flatMap((rule) => {
    if (rule.category !== "bash" || rule.action === "allow") return [rule];
    const pattern = tidy(rule.pattern);
    return pattern === rule.pattern || !pattern.trim() ? [rule] : [rule, { ...rule, pattern, added: true }];
  });
}

/** Some tools tidy a command's spaces before they match it, and leave those of the pattern. */
export function withSingleSpaces(rules: readonly Permission[]): Permission[] {
  return withTidied(rules, (pattern) => pattern.replace(/[ \t]{2,}/g, " "));
}

/** The same for a tool that takes the quotes out of a command. */
export function withUnquoted(rules: readonly Permission[]): Permission[] {
  return withTidied(rules, (pattern) => pattern.replace(/"([^"]*)"|'([^']*)'/g, "$1$2"));
}

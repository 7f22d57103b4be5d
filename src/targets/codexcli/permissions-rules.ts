import {
  inCategory,
  noteLoss,
  noteRules,
  type Output,
  type Permission,
  prefixOf,
  type Syntax,
  withArguments,
} from "../kit.ts";

// A rule matches a command's first words exactly, with no wildcards, and the strictest match decides.

const DECISIONS = { allow: "allow", ask: "prompt", deny: "forbidden" };

interface PrefixRule {
  words: string[];
  decision: string;
  rule: Permission;
}

/** The words as a shell would pass them. */
function wordsOf(command: string): string[] {
  const found = command.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? [];
  return found.map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, "$1$2"));
}

/** A restriction with a wildcard in the middle becomes a prompt for the whole words that come before it. */
function prefixRule(rule: Permission): PrefixRule | undefined {
  const { text, rest } = prefixOf(rule.pattern);
  if (rest === "pattern" && rule.action === "allow") return undefined;
  const words = wordsOf(text);
  if (rest === "pattern" && !text.endsWith(" ")) words.pop();
  const decision = DECISIONS[rest === "pattern" ? "ask" : rule.action];
  return words.length > 0 ? { words, decision, rule } : undefined;
}

/** `rm -rf /*` also restricts `rm -rf /usr`, which only a prompt for the words before the last can catch. */
function withPrompt(entry: PrefixRule): PrefixRule[] {
  const { words, rule } = entry;
  const isOpenEnded = rule.action !== "allow" && prefixOf(rule.pattern).rest === "text" && words.length > 1;
  return isOpenEnded ? [entry, { words: words.slice(0, -1), decision: DECISIONS.ask, rule }] : [entry];
}

/** A Starlark string. JSON's escapes are all valid there. */
const quoted = (text: string): string => JSON.stringify(text);

const restOf = ({ pattern }: Permission): string => prefixOf(pattern).rest;

export const PREFIX_SYNTAX: Syntax = {
  write: (rule) => prefixRule(rule) && rule.pattern,
  reach: withArguments,
};

/** `git*` also matches `gitk`, which its prefix does not. */
export function prefixHolds(restriction: Permission, allow: Permission): boolean {
  return restOf(restriction) !== "text" ||
    prefixRule(allow)!.words.length >= prefixRule(restriction)!.words.length;
}

function prefixRules(rules: Permission[]): PrefixRule[] {
  return inCategory(rules, "bash").flatMap((rule) => withPrompt(prefixRule(rule)!));
}

export function renderPrefixRules(output: Output): string {
  const entries = prefixRules(output.rules);
  const prompted = entries.filter(({ decision, rule }) =>
    decision === DECISIONS.ask && ["pattern", "text"].includes(restOf(rule))
  )
    .map(({ rule }) => rule);
  const opening = "The tool matches only first words, so it asks about those of";
  noteLoss(output, "widened", opening, prompted.filter(({ action }) => action === "deny"));
  noteRules(output, "notice", opening, prompted.filter(({ action }) => action === "ask"));
  const isCanonical = (decision: string): boolean =>
    output.settings.bash_canonical_matching === true && decision !== DECISIONS.allow;
  const blocks = entries.map(({ words, decision, rule }) =>
    [
      "prefix_rule(",
      `    pattern = [${words.map(quoted).join(", ")}],`,
      `    decision = ${quoted(decision)},`,
      ...isCanonical(decision) ? ["    canonical_matching = True,"] : [],
      `    justification = ${quoted(`The project's permissions say "${rule.action}" for: ${rule.pattern}`)},`,
      ")\n",
    ].join("\n")
  );
  return [
    "# Rulesync writes this file. To change it, edit the bash rules in .rulesync/permissions.jsonc.\n",
    ...blocks,
  ].join("\n");
}

import { patternOfRegex } from "./commands.ts";
import type { Enforcement } from "./enforced.ts";
import { bareHost, braceChoices, commandRegex, hostOf } from "./patterns.ts";
import { type Permission, subjectOf } from "./policy.ts";

// For tools that search a call with regular expressions. Read as one, the allow `ls` would match any command
// that holds those two letters, and `*.lock` would not compile.

const HOST_START = "^https?://";
const HOST_END = "(:\\d+)?([/?#].*)?$";
const HOST_STAR = "[^/?#@]*";
const ANY_DEPTH = "(^|/)";

/** Whether a pattern was written as a regular expression, for such a tool. It then passes unchanged. */
export function isRegex(pattern: string): boolean {
  if (/^\^|\$$|\\|\.\+|\([^()|]*\|/.test(pattern)) return true;
  return pattern.includes("*") && !/(?<![.)\]])\*/.test(pattern);
}

export function escapeRegex(text: string): string {
  return text.replace(/[\\^$.|?*+()[\]{}]/g, "\\$&");
}

function pathRegex(glob: string, star: string): string {
  // Groups within groups are spelled out, since a token is one whole group.
  const choices = /\{[^}]*\{/.test(glob) ? braceChoices(glob, star === ".*") : [glob];
  if (choices[0] !== glob) return `(${choices.map((choice) => pathRegex(choice, star)).join("|")})`;
  const wildcards = new Map([["**/", "(.*/)?"], ["**", ".*"], ["*", star], ["?", "."]]);
  return glob.replace(/\*\*\/?|\{[^{}]*,[^{}]*\}|\[!?[\w.-]+\]|[^]/g, (token) => {
    if (wildcards.has(token) || token.length === 1) return wildcards.get(token) ?? escapeRegex(token);
    if (token[0] === "[") return token.replace("[!", "[^");
    return `(${token.slice(1, -1).split(",").map((choice) => pathRegex(choice, star)).join("|")})`;
  });
}

/** An allow matches no more than its pattern, and a restriction no less. */
export function toRegex({ category, pattern, action }: Permission): string {
  const subject = subjectOf(category);
  const restricts = action !== "allow";
  // `.env.*` is a glob too, so a path counts as an expression only by its other marks.
  if (isRegex(subject === "path" ? pattern.replace(/(?<=\w)\.\*$/, "") : pattern)) return pattern;
  if (restricts && /^[\w ./=@-]+$/.test(pattern) && !pattern.startsWith("./")) return pattern;
  if (subject === "path") {
    if (restricts) return `${ANY_DEPTH}${pathRegex(pattern.replace(/^[.~]?\//, ""), ".*")}$`;
    return `^${pathRegex(pattern.replace(/^\.\//, ""), "[^/]*")}$`;
  }
  if (subject !== "host") return `^${commandRegex(pattern)}$`;
  const { host, whole } = hostOf(pattern);
  const site = host.split(/\*+/).map(escapeRegex).join(HOST_STAR);
  const path = /^(?:[\w*]+:\/\/)?[^/]*(.*)$/s.exec(bareHost(pattern))![1];
  const start = /^https?:\/\//.exec(pattern)?.[0] ?? HOST_START.slice(1);
  return `^${start}${site}${whole ? HOST_END : `${commandRegex(path)}$`}`;
}

/** The reverse of `toRegex`. An expression that it would not have written stays one. */
function fromRegex(rule: Permission): Permission {
  const subject = subjectOf(rule.category);
  let body = rule.pattern.replace(HOST_START, "").replace(HOST_END, "").replaceAll(HOST_STAR, ".*");
  body = body.replace(ANY_DEPTH, "").replace(/^\^|\$$/g, "");
  if (subject === "path") {
    body = body.replace(/(?<=^|\/)\.\*(?=$|\/)/g, ".*.*").replaceAll("(.*/)?", ".*.*/").replaceAll(
      "[^/]*",
      ".*",
    );
  }
  // Some tools match a bare `*.lock` at any depth.
  const isAtTop = subject === "path" && rule.pattern.startsWith("^[^/]*");
  const pattern = patternOfRegex(isAtTop ? `\\./${body}` : body);
  const isSpelling = pattern &&
    [rule.action, "allow" as const].some((action) => toRegex({ ...rule, pattern, action }) === rule.pattern);
  return isSpelling ? { ...rule, pattern } : rule;
}

/** A command pattern that matches at least what an expression does. */
export function widestPattern(regex: string): string {
  const [, start, body, end] = /^(\^?)(.*?)((?<!\\)\$)?$/s.exec(regex)!;
  const exact = /(?<!\\)\.(?!\*)/.test(body) ? undefined : patternOfRegex(body);
  // A quantifier may take away the last character of the literal start.
  const head = body.replace(/\([^()]*\)/g, "").includes("|") ? "" : /^(?:[\w /=-](?![?*{]))*/.exec(body)![0];
  return `${start ? "" : "*"}${exact ?? head}${end && exact ? "" : "*"}`.replace(/\*+/g, "*");
}

/** Reads a tool's expressions as rules, and knows afterwards how the tool applies them. */
export function expressionReader(): { read(entry: Permission): Permission; enforcement(): Enforcement } {
  const texts = new Map<Permission, string>();
  const isVerbatim = (rule: Permission): boolean => texts.get(rule) === rule.pattern;
  return {
    read(entry) {
      const rule = fromRegex(entry);
      texts.set(rule, entry.pattern);
      return rule;
    },
    enforcement: () => ({
      wins: (restriction) => texts.has(restriction),
      // Plain text is found anywhere in a call.
      reach: (rule) =>
        isVerbatim(rule) && !rule.pattern.includes("*") && !isRegex(rule.pattern)
          ? `*${rule.pattern}*`
          : rule.pattern,
      opaque: [...texts.keys()].filter((rule) =>
        rule.action !== "allow" && isVerbatim(rule) && isRegex(rule.pattern)
      )
        .map((rule) => ({ ...rule, pattern: widestPattern(rule.pattern) })),
    }),
  };
}

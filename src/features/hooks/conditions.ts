import { escapeRegex } from "../permissions/regex.ts";

/** A hook's `if`, as a generated plugin tests it. */
export interface Condition {
  /** A matcher, with Claude Code's names. */
  tool: string;
  /** An expression for the shell command. */
  command?: string;
  /** An expression for the file, from the project's folder. */
  path?: string;
}

/** The tools that a permission rule of each name covers. */
const FILE_TOOLS: Readonly<Record<string, string>> = { Read: "Read", Write: "Write", Edit: "Edit|Write" };

const WILDCARDS: Readonly<Record<string, string>> = {
  "**/": "(?:.*/)?",
  "**": ".*",
  "*": "[^/]*",
  "?": "[^/]",
};

/** Reads one permission rule, such as `Bash(git *)`. `undefined` for one that a plugin cannot test. */
export function conditionOf(rule: string): Condition | undefined {
  const [, tool, pattern = "*"] = /^(\w+)(?:\((.+)\))?$/.exec(rule.trim()) ?? [];
  if (!tool) return undefined;
  if (pattern === "*") return { tool };
  if (tool === "Bash") return { tool, command: commandExpression(pattern) };
  if (!Object.hasOwn(FILE_TOOLS, tool) || /^(~|\/\/)|[[{]/.test(pattern)) return undefined;
  return { tool: FILE_TOOLS[tool], path: pathExpression(pattern) };
}

/** Finds a command pattern in any part of a compound command, after any variables that are set for it. */
function commandExpression(pattern: string): string {
  const leading = pattern.replace(/[ :]\*$/, "");
  const body = leading.split("*").map(escapeRegex).join(".*").replaceAll(" ", "\\s+");
  const end = leading === pattern ? "\\s*(?:$|[;&|)`\\n])" : "(?:$|[\\s;&|)`])";
  return `(?:^|[;&|({\`\\n])\\s*(?:(?:\\w+=\\S*|then|else|do|!)\\s+)*${body}${end}`;
}

export function compiles(expression: string): boolean {
  try {
    return Boolean(new RegExp(expression));
  } catch {
    return false;
  }
}

function tokenExpression(token: string): string {
  if (/^[*?]/.test(token)) return WILDCARDS[token];
  if (token[0] === "\\") return escapeRegex(token.at(-1)!);
  const characterClass = token.replace("[!", "[^");
  return token.length > 2 && compiles(characterClass) ? characterClass : escapeRegex(token);
}

/**
 * Matches the start of the paths that a line of `.gitignore` does. Only a pattern that starts with `/` or
 * `~/` also matches a path that does.
 */
export function globExpression(pattern: string): string {
  const trimmed = pattern.replace(/\/$/, "");
  const body = trimmed.replace(/^\.?\/+/, "")
    .replace(/\*\*\/|\*\*|\\.|\[[^[\]\\/]+\]|[^\w]/g, tokenExpression);
  if (/^~?\//.test(trimmed)) return `^/?${body}`;
  return `^(?!~?/)${trimmed.includes("/") ? "" : "(?:.*/)?"}${body}`;
}

/** Matches those paths and all below them. */
export function pathExpression(pattern: string): string {
  return `${globExpression(pattern)}(?:$|/)`;
}

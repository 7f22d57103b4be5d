import { bareHost, hostOf, isCatchAll, isRestriction, type Permission, spaced, type Syntax } from "../kit.ts";

// Kimi matches a command or a URL as it would a path, so its `*` stops at a slash.

/** Any text, as an extended glob. */
const ANY = "*([^/]|/)";
const EARLIER_COMMANDS = `?(${ANY}[;&|]*( ))`;

function asGlob(pattern: string): string {
  return pattern.split(/\*+/).map((text) => text.replace(/[\\?![\]{}()|+@^$"]/g, "\\$&")).join(ANY);
}

/** A restriction gets its plain forms, and one that takes in any text and any place in a chain of commands. */
function commandGlobs(rule: Permission): string[] {
  if (!isRestriction(rule) || isCatchAll(rule.pattern)) return [rule.pattern];
  const pattern = spaced(rule.pattern);
  const command = pattern.replace(/ \*$/, "");
  const ending = command === pattern ? `?(*( )[;&|]${ANY})` : `?([ ;&|]${ANY})`;
  const withPaths = pattern.endsWith("*") ? [`${pattern}/**`] : [];
  return [rule.pattern, ...withPaths, EARLIER_COMMANDS + asGlob(command) + ending];
}

function urlGlob(rule: Permission): string {
  const pattern = bareHost(rule.pattern);
  if (!isRestriction(rule) || isCatchAll(pattern)) return rule.pattern;
  if (pattern.includes("://")) return asGlob(pattern);
  const { host, whole } = hostOf(pattern);
  return whole ? `*://${host}?([:/?#]${ANY})` : `*://${asGlob(pattern)}`;
}

export const COMMAND_SYNTAX: Syntax = { write: commandGlobs };
export const URL_SYNTAX: Syntax = { write: urlGlob };

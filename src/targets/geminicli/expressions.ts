import {
  bareHost,
  escapeRegex,
  hostOf,
  lookUp,
  patternOfRegex,
  type Permission,
  prefixOf,
  spaced,
  subjectOf,
  withContents,
  withoutBraces,
  withoutClasses,
} from "../kit.ts";

// A policy's expression is searched in a call's arguments: JSON, with a NUL around each key and its value.
// The tool skips a policy in which a quantified group holds a quantifier, so an optional part is `(part|)`.

const ANY = String.raw`[^\x00]*`;
const ONE = String.raw`[^\x00]`;
/** Text without `..`, which would lead out of an allowed folder. */
const ANY_BELOW = String.raw`([^.\x00]|\.[^.\x00])*`;
const END = String.raw`"\x00`;
const FILE = String.raw`\x00"file_path":"`;
const FOLDERS = `(${ANY}/|)`;
const ARGUMENTS = `( ${ANY}|)`;
const SCHEME = String.raw`://([^/\s]*@|)`;
const IN_URL = String.raw`[^\s\x00]*`;

/** Each special part of a pattern with its expression. All else is plain text. */
type Wildcards = Readonly<Record<string, string>>;

/** The expression for a pattern is `start`, its text with the wildcards replaced, and `end`. */
interface Frame {
  start: string;
  wildcards: Wildcards;
  end: string;
}

const COMMAND: Frame = { start: "", wildcards: { "*": ANY }, end: END };
const WITH_ARGUMENTS: Frame = { ...COMMAND, end: ARGUMENTS + END };
const URL_PART: Frame = { start: SCHEME, wildcards: { "*": IN_URL }, end: "" };
/** The model may give a path in full, and a shared file cannot know where the project is. */
const RESTRICTED_PATH: Frame = {
  start: FILE + FOLDERS,
  wildcards: { "**/": FOLDERS, "*": ANY, "?": ONE },
  end: `(/${ANY}|)${END}`,
};
const ALLOWED_PATH: Frame = {
  start: String.raw`${FILE}(\./|)`,
  wildcards: { "**/": `(${ANY_BELOW}/|)`, "*": ANY_BELOW },
  end: END,
};

const inJson = (text: string): string => JSON.stringify(text).slice(1, -1);

function expressionIn({ start, wildcards, end }: Frame, pattern: string): string {
  const parts = pattern.match(/(?<=^|\/)\*\*\/|[^]/gu) ?? [];
  const spell = (part: string): string =>
    lookUp(wildcards, part) ?? (part === "**/" ? `${wildcards["*"]}/` : escapeRegex(inJson(part)));
  return start + parts.map(spell).join("") + end;
}

/** The reverse of `expressionIn`. Nothing for an expression that it would not have written. */
function patternIn(frame: Frame, expression: string): string | undefined {
  const body = expression.slice(frame.start.length, expression.length - frame.end.length);
  const plain = Object.entries(frame.wildcards)
    .reduce((text, [wildcard, spelled]) => text.replaceAll(spelled, wildcard), body);
  const pattern = plain.replace(/\\(.)/g, "$1").replace(/\\(["\\])/g, "$1");
  return pattern && expressionIn(frame, pattern) === expression ? pattern : undefined;
}

/** What a rule says of a call's arguments. */
export interface Condition {
  commandPrefix?: string;
  commandRegex?: string;
  argsPattern?: string;
}

function commandCondition(pattern: string): Condition {
  const { text, rest } = prefixOf(pattern);
  if (rest === "arguments") return { commandPrefix: text };
  const command = spaced(pattern);
  if (!command.endsWith(" *")) return { commandRegex: expressionIn(COMMAND, command) };
  return { commandRegex: expressionIn(WITH_ARGUMENTS, command.slice(0, -2)) };
}

function pathExpressions(rule: Permission): string[] {
  return withoutBraces(rule).map((choice) => withContents(withoutClasses({ ...rule, pattern: choice }))).map((
    path,
  ) =>
    rule.action === "allow"
      ? expressionIn(ALLOWED_PATH, path.replace(/^\.\//, ""))
      : expressionIn(RESTRICTED_PATH, path.replace(/^[.~]?\/+(?=.)/, ""))
  );
}

/** For a rule with a pattern: a call must meet one of them. None where no condition is safe. */
export function conditionsOf(rule: Permission): Condition[] {
  const { category, pattern, action } = rule;
  const subject = subjectOf(category);
  if (subject === "command") return [commandCondition(pattern)];
  if (subject === "path") return pathExpressions(rule).map((argsPattern) => ({ argsPattern }));
  // One fetch may name many URLs, so finding one of them cannot allow it.
  if (action === "allow") return [];
  const { host, whole } = hostOf(pattern);
  const place = whole ? host : bareHost(pattern).replace(/^[\w*]+:\/\//, "");
  return [{ argsPattern: expressionIn(URL_PART, place) }];
}

/** The reverse of `conditionsOf`. */
function writtenPattern({ category, action }: Permission, condition: Condition): string | undefined {
  const { commandPrefix, commandRegex, argsPattern } = condition;
  if (commandPrefix) return commandPrefix.includes("*") ? undefined : `${commandPrefix} *`;
  if (commandRegex) {
    const leading = patternIn(WITH_ARGUMENTS, commandRegex);
    return leading ? `${leading} *` : patternIn(COMMAND, commandRegex);
  }
  if (!argsPattern) return "*";
  if (subjectOf(category) === "path") {
    return patternIn(action === "allow" ? ALLOWED_PATH : RESTRICTED_PATH, argsPattern);
  }
  return category === "webfetch" && action !== "allow" ? patternIn(URL_PART, argsPattern) : undefined;
}

/** A hand-written restriction of plain text and `.*`, which is found at a command's start or anywhere. */
function searchedPattern({ commandRegex, argsPattern }: Condition): string | undefined {
  const expression = commandRegex ?? argsPattern ?? "";
  // A quote or a backslash belongs to the JSON, and a lone dot is any character.
  const isPlain = !/"|\\\\|(?<!\\)\.(?!\*)/.test(expression);
  const text = isPlain && patternOfRegex(expression);
  if (!text) return undefined;
  return `${commandRegex ? "" : "*"}${text}*`.replace(/\*+/g, "*");
}

/** The pattern that a condition stands for, if there is one. */
export function patternOf(rule: Permission, condition: Condition): string | undefined {
  const maySearch = rule.action !== "allow" && subjectOf(rule.category) !== "name";
  return writtenPattern(rule, condition) ?? (maySearch ? searchedPattern(condition) : undefined);
}

import {
  type Action,
  ACTIONS,
  asData,
  byTool,
  type Data,
  type Declared,
  type Found,
  hostOf,
  type Input,
  isCatchAll,
  isRestriction,
  isStricter,
  lastMatchIn,
  mapValues,
  nest,
  noteRules,
  type Notes,
  omit,
  type Output,
  outranks,
  overlapFinder,
  type Permission,
  readPolicy,
  rulesOf,
  spaced,
  strictest,
  subjectOf,
  unique,
  valueAt,
  verdictKey,
  wildcardsOf,
  type Written,
} from "../kit.ts";

// Of the patterns that match, the one with the most literal characters decides, and among equals the later.

const ROOT = ["security", "permissions"];

const weightOf = (pattern: string): number => pattern.replace(/[*?]/g, "").length;

/** A path is matched as the model typed it, which may be from any folder above. */
function pathSpellings(rule: Permission): string[] {
  const plain = wildcardsOf(rule).map((pattern) => pattern.replace(/^\.\//, ""));
  if (!isRestriction(rule) || isCatchAll(rule.pattern)) return plain;
  const anchored = plain.filter((pattern) => !pattern.startsWith("*"));
  return [...plain, ...anchored.map((pattern) => `*/${pattern.replace(/^~?\/+/, "")}`)];
}

/** The subject is the call's `url=<URL>`, beside its other arguments. */
function urlPattern(rule: Permission): string | undefined {
  const { host, whole } = hostOf(rule.pattern);
  if (isCatchAll(rule.pattern)) return "*";
  if (isRestriction(rule)) return `*url=*://${host}*`;
  return whole && !host.includes("*") ? `url=https://${host}/*` : undefined;
}

/**
 * A rule may be longer than a stricter one that the source puts above it. An allow is then left out, so
 * that the shorter rules decide. An ask becomes a deny, since a shorter allow could take its place.
 */
function entriesOf(rules: Written[], notes: Notes): Record<string, Action> {
  const overlapping = overlapFinder(rules, subjectOf(rules[0].category));
  const undoes = (rule: Written, other: Written): boolean =>
    isStricter(other.action, rule.action) && outranks(other, rule) &&
    Math.max(...rule.texts.map(weightOf)) > Math.min(...other.texts.map(weightOf));
  const unsafe = new Set(
    rules.filter((rule) => overlapping(rule.pattern, (other) => undoes(rule, other)).some(Boolean)),
  );
  noteRules(notes, "narrowed", "The longer pattern wins here, so a stricter action stands for", [...unsafe]);
  const entries = rules
    .filter((rule) => isRestriction(rule) || !unsafe.has(rule))
    .flatMap((rule) => rule.texts.map((text) => [text, unsafe.has(rule) ? "deny" : rule.action] as const));
  return Object.fromEntries(entries.toSorted(([, a], [, b]) => ACTIONS.indexOf(a) - ACTIONS.indexOf(b)));
}

/** `*` needs the space before it, and `[` opens a class. */
function commandSpellings({ pattern }: Permission): string[] {
  const whole = spaced(pattern).replaceAll("[", "[[]");
  return unique([whole, whole.replace(/ \*$/, "")]);
}

function render(output: Output): Data {
  const tools = mapValues(byTool(output.rules), (rules) => entriesOf(rules, output));
  // A patch names its files in no way that a rule can match.
  const edits = output.rules.filter((rule) =>
    ["edit", "write"].includes(rule.category) && isRestriction(rule)
  );
  const patches = strictest(edits.map(({ action }) => action));
  return nest(ROOT, { ...tools, apply_patch: patches && { "*": patches } });
}

function read(file: Data, { categoryOf }: Input): Found {
  const written = rulesOf(readPolicy(omit(asData(valueAt(file, ROOT)), ["apply_patch"])));
  const rules = written.map(({ category, pattern, action }): Permission => {
    const host = /^\*?url=(?:\*|https):\/\/([^/]+?)\/?\*$/.exec(pattern)?.[1];
    return { category: categoryOf(category), pattern: host ?? pattern, action };
  });
  const isLater = lastMatchIn(rules.toSorted((a, b) => weightOf(a.pattern) - weightOf(b.pattern)));
  return { rules, wins: isLater };
}

export const PERMISSIONS: Declared<"permissions"> = {
  order: "last-match",
  only: "bash read write edit grep glob webfetch agent",
  commands: { write: commandSpellings },
  paths: { write: pathSpellings },
  hosts: { write: urlPattern },
  otherPatterns: "whole-tool",
  mcp: { tool: "mcp__{server}__{tool}", server: "mcp__{server}__*", all: "mcp__*", wildcards: true },
  spread: "write",
  collections: [verdictKey([...ROOT, "*", "*"], "deny")],
  render,
  read,
};

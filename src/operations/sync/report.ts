import type { RulesyncError } from "../../base/errors.ts";
import { count } from "../../base/words.ts";
import type { Change } from "../../engine/plan/plan.ts";
import type { Outcome, Style } from "../operation.ts";

/** Up to this many changed sources are listed without `--verbose`. */
export const SHORT_LIST = 10;

/** A changed file, as results list it. */
export interface FileChange {
  action: "create" | "update" | "delete";
  /** Relative to the working directory when it is inside it. */
  path: string;
  /** It holds a hand edit, which `import` would keep and this change undoes. */
  edited?: true;
}

export function fileChanges(changes: readonly Change[]): FileChange[] {
  return changes.map((change) => ({
    action: actionOf(change),
    path: change.label,
    ...change.edited && { edited: true },
  }));
}

function actionOf({ content, before }: Change): FileChange["action"] {
  if (content === null) return "delete";
  return before ? "update" : "create";
}

export function viewChanges(changes: readonly FileChange[], style: Style, isPreview = false): string {
  const marks = { create: style.green("+"), update: style.yellow("~"), delete: style.red("-") };
  return changes.map(({ action, path }) => `${isPreview ? "[DRY RUN] " : ""}${marks[action]} ${path}`).join(
    "\n",
  );
}

/** As in "Wrote 3 files (2 rules, 1 mcp) and removed 1". */
export function summarize(
  changes: readonly Change[],
  counts: Record<string, { count: number }>,
  isPreview = false,
): string {
  const removed = changes.filter(({ content }) => content === null).length;
  const parts = Object.entries(counts).filter(([, { count }]) => count > 0).map(([feature, { count }]) =>
    `${feature} ${count}`
  );
  if (removed > 0 && removed === changes.length) {
    return `${isPreview ? "[DRY RUN] Would remove" : "Removed"} ${count(removed, "file")}`;
  }
  const [write, remove] = isPreview ? ["Would write", "remove"] : ["Wrote", "removed"];
  return `${isPreview ? "[DRY RUN] " : ""}${write} ${count(changes.length - removed, "file")}` +
    `${parts.length > 0 ? ` (${parts.join(", ")})` : ""}${removed > 0 ? ` and ${remove} ${removed}` : ""}`;
}

export function totalOf(counts: Record<string, { count: number }>): number {
  return Object.values(counts).reduce((total, { count }) => total + count, 0);
}

/** The rest was read, but a run that left files out has not succeeded. */
export function unreadable(code: string, problems: readonly RulesyncError[]): Outcome<unknown>["failure"] {
  if (problems.length === 0) return undefined;
  const lines = new Set(problems.map(({ message }) => message));
  return {
    code,
    isError: true,
    message: `${count(lines.size, "file")} could not be read:\n${[...lines].join("\n")}`,
  };
}

/** `{ rules: x }` as `{ rulesCount: pick(x) }`: the spelling of MCP's and the library's results. */
export function flatten<Key extends string, Suffix extends string, From, To>(
  features: Record<Key, From>,
  suffix: Suffix,
  pick: (value: From) => To,
): Record<`${Key}${Suffix}`, To> {
  const entries = Object.entries<From>(features).map(([feature, value]) => [feature + suffix, pick(value)]);
  return Object.fromEntries(entries);
}

// Decides which rules go into the shared root file and the files that it lists, and what is left to each tool.
import { words } from "../../features/name-lists.ts";
import { activationOf, scopeOf } from "../../features/rules/activation.ts";
import type { Rule } from "../../features/rules/mod.ts";
import { SHARED_ROOT } from "../../targets/shared-places.ts";
import { itemsFor } from "./member.ts";
import {
  getsFrom,
  hasOwnTerms,
  isAlwaysOn,
  keepsScope,
  placeBy,
  readsNested,
  type Tool,
} from "./rule-readers.ts";

/** `held` is in the shared root file. That file lists the other two, for the tools that cannot scope a rule. */
export type Spot = "held" | "listed" | "nested";

/** A rule, and the tools that it is meant for. */
interface Wanted {
  rule: Rule;
  takers: Tool[];
}

export interface RulePlan {
  /** The ids of the tools that load the shared root file. */
  readers: Set<string>;
  /** By `source`, in the order of the sources. */
  shared: Map<string, { rule: Rule; spot: Spot }>;
  /** By `source`, the ids of the tools that get a rule without a file of their own. */
  served: Map<string, Set<string>>;
}

export function planRules(tools: readonly Tool[], rules: readonly Rule[]): RulePlan {
  const wanted = wantedOf(tools, rules);
  const { readers, shared } = settle(tools.filter((tool) => mayShare(tool, wanted)), tools, wanted);
  const served = new Map(
    wanted.map((one) => [one.rule.source, servedTools(one, shared.get(one.rule.source)?.spot, readers)]),
  );
  return { readers: new Set(readers.map(({ id }) => id)), shared, served };
}

function wantedOf(tools: readonly Tool[], rules: readonly Rule[]): Wanted[] {
  const bySource = new Map<string, Wanted>(rules.map((rule) => [rule.source, { rule, takers: [] }]));
  for (const tool of tools) {
    for (const { source } of itemsFor(tool, rules)) bySource.get(source)!.takers.push(tool);
  }
  return [...bySource.values()].filter(({ rule }) => !rule.frontmatter.localRoot);
}

/** A root rule with terms of the tool's own may be meant for another file. */
function mayShare(tool: Tool, wanted: readonly Wanted[]): boolean {
  const isDiverted = ({ rule, takers }: Wanted): boolean =>
    Boolean(rule.frontmatter.root) && takers.includes(tool) && hasOwnTerms(tool, rule);
  return tool.way !== undefined && !(tool.way === "owns" && wanted.some(isDiverted));
}

/** A tool that has the choice stays away from a shared file that does not suit it, which may change that file. */
function settle(
  readers: Tool[],
  tools: readonly Tool[],
  wanted: readonly Wanted[],
): { readers: Tool[]; shared: RulePlan["shared"] } {
  const shared: RulePlan["shared"] = new Map();
  for (const one of wanted) {
    const spot = spotOf(one, readers);
    if (spot) shared.set(one.rule.source, { rule: one.rule, spot });
  }
  const staying = readers.filter((tool) => isSuited(tool, { shared, wanted, tools, readers }));
  return staying.length === readers.length ? { readers, shared } : settle(staying, tools, wanted);
}

function spotOf({ rule, takers }: Wanted, readers: readonly Tool[]): Spot | undefined {
  const reading = takers.filter((tool) => readers.includes(tool));
  const isForAll = reading.length === readers.length;
  if (reading.length === 0) return undefined;
  if (rule.frontmatter.root) {
    return isForAll || reading.some(({ way }) => way === "owns") ? "held" : undefined;
  }

  const unable = reading.filter((tool) => !keepsScope(tool, rule));
  // What is not for every reader goes in only for a tool that has no other place.
  const isNeeded = unable.some(({ way }) => isForAll || way === "owns");
  if (activationOf(rule).folder) {
    const suitsAll = isForAll && isForWholeFolder(rule) &&
      reading.every((tool) => readsNested(tool, SHARED_ROOT) || importsNested(tool));
    return isNeeded || suitsAll || reading.some((tool) => nestsShared(tool, rule)) ? "nested" : undefined;
  }
  const isForEveryTask = isAlwaysOn(rule) && !reading.some((tool) => hasOwnTerms(tool, rule));
  if (!isForEveryTask) return isNeeded ? "listed" : undefined;
  if (isForAll) return isNeeded || !isLeftToAgent(rule) ? "held" : undefined;
  if (!isNeeded) return undefined;
  return unable.some((tool) => placeBy(tool, rule).kind === "folded") ? "held" : "listed";
}

function isForWholeFolder(rule: Rule): boolean {
  return scopeOf(rule) === scopeOf({ ...rule, frontmatter: { ...rule.frontmatter, globs: [] } });
}

function nestsShared(tool: Tool, rule: Rule): boolean {
  const { kind, path } = placeBy(tool, rule);
  return kind === "nested" && path.endsWith(`/${SHARED_ROOT}`);
}

/** Some tools load a rule with a description and no globs only on request. */
function isLeftToAgent({ frontmatter: { description, globs = [] } }: Rule): boolean {
  return Boolean(description) && globs.length === 0;
}

interface Draft {
  shared: RulePlan["shared"];
  wanted: readonly Wanted[];
  tools: readonly Tool[];
  readers: readonly Tool[];
}

function isSuited(tool: Tool, draft: Draft): boolean {
  if (tool.way === "owns" || tool.way === "reads") return true;
  const spotFor = ({ rule }: Wanted): Spot | undefined => draft.shared.get(rule.source)?.spot;
  const own = draft.wanted.filter(({ takers }) => takers.includes(tool));
  const holdsOthers = draft.wanted.some((one) => spotFor(one) === "held" && !one.takers.includes(tool));
  if (holdsOthers || !own.some(spotFor)) return false;
  if (tool.way === "imports") return true;
  return !needsOwnRoot(tool, draft) && !isMasked(tool, draft);
}

function needsOwnRoot(tool: Tool, { shared, wanted, readers }: Draft): boolean {
  return wanted.some(({ rule, takers }) =>
    takers.includes(tool) && ["root", "folded"].includes(placeBy(tool, rule).kind) &&
    !(readers.includes(tool) && shared.has(rule.source))
  );
}

/** A file that the tool tries first. One of ours counts by the plan, since the disk may still hold an older layout. */
function isMasked(tool: Tool, draft: Draft): boolean {
  const candidates = words(tool.loading.fallsBackOn);
  return candidates.slice(0, candidates.indexOf(SHARED_ROOT)).some((path) => {
    const writers = draft.tools.filter(({ layout }) => layout.root === path);
    return writers.length > 0
      ? writers.some((writer) => needsOwnRoot(writer, draft))
      : tool.at.tree.kind(path) === "file";
  });
}

function servedTools(
  { rule, takers }: Wanted,
  spot: Spot | undefined,
  readers: readonly Tool[],
): Set<string> {
  const served = new Set(takers.filter((tool) => readers.includes(tool) && isServedBy(spot, tool, rule)));
  // Of two tools that read each other's file, the second to be asked keeps its own.
  for (const tool of takers.filter((tool) => !served.has(tool))) {
    const isCovered = takers.some((writer) =>
      writer !== tool && !served.has(writer) && getsFrom(tool, writer, rule)
    );
    if (isCovered) served.add(tool);
  }
  return new Set(Array.from(served, ({ id }) => id));
}

function isServedBy(spot: Spot | undefined, tool: Tool, rule: Rule): boolean {
  if (spot === undefined) return false;
  if (spot === "held") return true;
  if (spot === "nested" && readsNested(tool, SHARED_ROOT)) return true;
  if (spot === "nested" && importsNested(tool) && isForWholeFolder(rule)) return true;
  return !keepsScope(tool, rule);
}

/** It has a file of its own in each subfolder, which can bring in the shared one. */
export function importsNested({ layout, loading }: Tool): boolean {
  return Boolean(loading.expandsImports && layout.nested && layout.nested.file !== SHARED_ROOT);
}

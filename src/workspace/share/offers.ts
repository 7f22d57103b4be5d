// What the sources hold that a configured tool does not get.
import { asData, canonical, type Data, unique } from "../../base/data.ts";
import { FEATURE_NAMES, type FeatureName } from "../../config/features.ts";
import { type Binding, blockKeyOf } from "../../engine/emit.ts";
import type { Project } from "../../engine/project.ts";
import { select } from "../../engine/select.ts";
import { CURATED } from "../../engine/source-files.ts";
import { bindAll, stageOf } from "../../engine/stage.ts";
import { EVERY_TOOL, isFor } from "../../features/audience.ts";
import { type DocumentEntry, entriesFor, ENTRY_KEYS } from "../../features/entries.ts";
import type { Item, ItemFeature } from "../../features/feature.ts";
import { EVENTS } from "../../features/hooks/events.ts";
import { FEATURES } from "../../features/mod.ts";
import { words } from "../../features/name-lists.ts";
import { SILENT } from "../../features/notes.ts";
import { isCatchAll } from "../../features/permissions/patterns.ts";
import { loadingOf } from "../../targets/facts.ts";
import type { ToolState } from "./state.ts";

/** One source, or one entry of a document, for one tool. */
export interface Offer {
  /** The tool's job of that feature, which the config may have switched off. */
  binding: Binding;
  /** What `share` calls it within its feature. */
  name: string;
  item?: Item;
  entry?: DocumentEntry;
  /** It runs or grants something, or was written for one tool. */
  needsNaming: boolean;
  /** The tool loads it already, from another tool's file. */
  isLoaded?: boolean;
}

export function offersIn(project: Project, states: readonly ToolState[]): Offer[] {
  return FEATURE_NAMES.flatMap((feature) => {
    const bindings = takersOf(project, states, feature);
    const source = project.sources.team.authored(feature);
    if (!source) return [];
    if (Array.isArray(source)) return itemOffers(project, states, bindings, source);
    if (ENTRY_KEYS[feature]) return entryOffers(bindings, source);
    const lacking = bindings.filter((binding) => isSwitchedOff(project, binding));
    return lacking.map((binding) => ({ binding, name: feature, needsNaming: false }));
  });
}

export function isSwitchedOff({ config }: Project, { job }: Pick<Binding, "job">): boolean {
  return asData(asData(config.targets)[job.target.id])[job.feature] === false;
}

/** A feature that the config does not list was never asked for, and is not offered. */
function takersOf(project: Project, states: readonly ToolState[], feature: FeatureName): Binding[] {
  const jobs = states.flatMap(({ target }) => {
    const running = project.jobs.find((job) => job.target === target && job.feature === feature);
    const idle = { target, feature, root: project.context.cwd, options: {} };
    return running ?? (isSwitchedOff(project, { job: idle }) ? idle : []);
  });
  return bindAll(stageOf(project), jobs);
}

function itemOffers(
  project: Project,
  states: readonly ToolState[],
  bindings: readonly Binding[],
  items: readonly Item[],
): Offer[] {
  const isEditable = ({ source, frontmatter }: Item): boolean =>
    project.sources.team.standings.get(source)?.layer?.kind !== "installed" &&
    !source.includes(`/${CURATED}/`) && !frontmatter.replaces;
  const roots = items.filter(({ frontmatter }) => frontmatter.root);
  const mainRoot = roots.find((root) => isFor(root, EVERY_TOOL)) ?? roots[0];
  const modeKeys = states.flatMap(({ target }) => loadingOf(target).modeKey ?? []);
  return bindings.flatMap((binding) => {
    const { target, feature } = binding.job;
    const { limits = [] } = FEATURES[feature] as ItemFeature<Item>;
    const isBound = ({ frontmatter }: Item): boolean =>
      Object.values(frontmatter).map(asData).some((block) =>
        [...frontmatter.tools ? [] : limits, ...feature === "rules" ? modeKeys : []].some((key) =>
          key in block
        )
      );
    const given = isSwitchedOff(project, binding) ? [] : select(binding, items as Item[], SILENT) as Item[];
    const names = new Set(given.map(({ name }) => name));
    const { sources } = states.find((state) => state.target === target)!;
    return items.filter((item) => isEditable(item) && !names.has(item.name)).map((item) => ({
      binding,
      name: item.name,
      item,
      needsNaming: isBound(item) || (roots.includes(item) && item !== mainRoot),
      isLoaded: sources.has(item.source),
    }));
  });
}

/** Two tools' entries with one identity are the same server, hook or permission. */
export function identityOf({ keys, value, isItem }: DocumentEntry): string {
  return canonical(isItem ? [keys, asData(value).command ?? value, asData(value).matcher || ""] : keys);
}

function entryOffers(bindings: readonly Binding[], document: Data): Offer[] {
  const entriesOf = (binding: Binding): DocumentEntry[] =>
    entriesFor(binding.job.feature, document, blockKeyOf(binding)).filter(({ keys }) => keys.length > 1);
  return bindings.flatMap((binding) => {
    const { target, feature } = binding.job;
    const known = new Set(entriesOf(binding).map(identityOf));
    const alsoRun = feature === "hooks" ? words(loadingOf(target).alsoReads?.hooks) : [];
    const donors = bindings.filter(({ adapter }) =>
      !adapter.claims.some(({ path }) => alsoRun.includes(path))
    );
    const portable = donors.flatMap(entriesOf).filter(({ keys, value }) =>
      value !== null && (feature !== "hooks" || [...EVENTS].includes(keys[1]))
    );
    // Where tools disagree on a permission, the deny is the one that spreads.
    const ranked = portable.toSorted((a, b) => Number(b.value === "deny") - Number(a.value === "deny"));
    const chosen = new Set(Map.groupBy(ranked, identityOf).values().map(([first]) => first));
    return unique(portable).filter((entry) => chosen.has(entry) && !known.has(identityOf(entry))).map((
      entry,
    ) => ({
      binding,
      name: entry.keys[1],
      entry,
      needsNaming: !isNarrowDeny(entry),
    }));
  });
}

/** A deny of everything makes sense only with the allows beside it. */
function isNarrowDeny({ keys: [key, , pattern], value }: DocumentEntry): boolean {
  return key === ENTRY_KEYS.permissions && value === "deny" && pattern !== undefined && !isCatchAll(pattern);
}

export function fullName({ binding: { job: { feature } }, name }: Offer): string {
  return name === feature ? name : `${feature}/${name}`;
}

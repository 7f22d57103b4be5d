// The changes to the sources and the config by which tools get what they are offered.
import { asData, type Data, isData, mapValues, nonEmpty, omit, sameData } from "../../base/data.ts";
import { nameOf, parentOf } from "../../base/paths.ts";
import type { FeatureName } from "../../config/features.ts";
import type { Config } from "../../config/schema.ts";
import { blockKeyOf } from "../../engine/emit.ts";
import { SourceEditor } from "../../engine/import/source-editor.ts";
import type { Project } from "../../engine/project.ts";
import type { Edit } from "../../engine/state/edits.ts";
import { targetsWith } from "../../features/audience.ts";
import { dataOf, type DocumentEntry, entriesInSlot, ENTRY_KEYS } from "../../features/entries.ts";
import { updateData } from "../../formats/data.ts";
import { loadingOf } from "../../targets/facts.ts";
import { isSwitchedOff, type Offer } from "./offers.ts";

export function editsFor(project: Project, offers: readonly Offer[], layout: Config["layout"]): Edit[] {
  const { disk, layers, inputRoots, config } = project;
  const editor = new SourceEditor(
    disk,
    layers.filter(({ kind }) => kind !== "personal"),
    inputRoots[0],
    config,
  );
  for (const [item, group] of Map.groupBy(offers.filter(({ item }) => item), ({ item }) => item!)) {
    const widened = { ...item, frontmatter: { ...item.frontmatter } };
    for (const { binding } of group) {
      widened.frontmatter.targets = targetsWith(widened, binding.job.target.id);
    }
    editor.writeItem(group[0].binding.job.feature, { item: widened, replaces: item }, false);
  }
  const entries = offers.filter(({ entry }) => entry);
  for (const [feature, group] of Map.groupBy(entries, ({ binding }) => binding.job.feature)) {
    editor.writeDocument(feature, withEntries(feature, editor.sources.authored(feature) as Data, group));
  }
  return [...editor.edits, ...configEdits(project, offers, layout)].map((edit) => ({
    ...edit,
    backup: "quiet",
  }));
}

/** They go into each tool's block, so that a tool which is added later does not get them unasked. */
function withEntries(feature: FeatureName, document: Data, offers: readonly Offer[]): Data {
  const key = ENTRY_KEYS[feature]!;
  const result = { ...document };
  for (const [block, group] of Map.groupBy(offers, ({ binding }) => blockKeyOf(binding))) {
    const slots = { ...asData(asData(document[block])[key]) };
    for (
      const [slot, added] of Map.groupBy(new Set(group.map(({ entry }) => entry!)), ({ keys }) => keys[1])
    ) {
      const now = slots[slot] ?? asData(document[key])[slot];
      const held = now === undefined ? [] : entriesInSlot(feature, slot, now);
      slots[slot] = asData(dataOf([...held, ...added.map(portable)])[key])[slot];
    }
    result[block] = { ...asData(document[block]), [key]: slots };
  }
  return result;
}

/** Another tool may start a hook in another folder, so its command is respelled there. */
function portable(entry: DocumentEntry): DocumentEntry {
  return entry.isItem ? { ...entry, value: omit(asData(entry.value), ["asTyped"]) } : entry;
}

function configEdits(project: Project, offers: readonly Offer[], layout: Config["layout"]): Edit[] {
  const [main] = project.loaded.files;
  if (!main) return [];
  const { targets } = main.config;
  const revised = { ...main.config, ...layout && { layout } };
  if (isData(targets)) {
    const offersTo = (id: string): Offer[] => offers.filter(({ binding }) => binding.job.target.id === id);
    revised.targets = mapValues(
      targets as Data,
      (own, id) => settingsFor(project, own, offersTo(id)),
    ) as Config["targets"];
  }
  if (sameData(revised, main.config)) return [];
  const { path } = project.loaded;
  return [{
    root: parentOf(path),
    path: nameOf(path),
    content: updateData(main.text, revised, "json", main.file),
  }];
}

function settingsFor(project: Project, own: unknown, offers: readonly Offer[]): unknown {
  if (!isData(own) || offers.length === 0) return own;
  const settings = { ...own };
  for (const { binding } of offers) {
    const { feature, target } = binding.job;
    if (isSwitchedOff(project, binding)) settings[feature] = true;
    // Without the root file's list, the tool would never open its new rules.
    if (feature === "rules" && loadingOf(target).pointedAt && isData(settings.rules)) {
      settings.rules = nonEmpty(omit(settings.rules, ["ruleDiscoveryMode"])) ?? true;
    }
  }
  const implied = Object.keys(settings).filter((key) =>
    key !== "*" && settings[key] === true && own["*"] === true
  );
  return omit(settings, implied);
}

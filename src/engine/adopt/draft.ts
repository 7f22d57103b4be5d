// The sources and the config that `init` would write, while they are still being fitted to the project.
import { type Data, defined, nonEmpty, unique } from "../../base/data.ts";
import { childOf, parentOf } from "../../base/paths.ts";
import type { FeatureName } from "../../config/features.ts";
import { CONFIG_FILE } from "../../config/load.ts";
import type { Config } from "../../config/schema.ts";
import { EVERY_TOOL, without } from "../../features/audience.ts";
import type { DocumentFeature, Item } from "../../features/feature.ts";
import { FEATURES } from "../../features/mod.ts";
import { stringifyData } from "../../formats/data.ts";
import { renderMarkdown } from "../../formats/markdown.ts";
import { readText } from "../../host/tree.ts";
import { declaredIn } from "../../targets/adapters.ts";
import type { Target } from "../../targets/target.ts";
import type { Binding } from "../emit.ts";
import { itemPlace } from "../import/source-editor.ts";
import { Links } from "../placement/links.ts";
import type { Job, Project } from "../project.ts";
import type { Edit } from "../state/edits.ts";
import { type Candidate, isPersonal } from "./candidates.ts";
import { configText } from "./config-text.ts";
import { documentOf, type Part } from "./documents.ts";
import type { Leftovers } from "./leftovers.ts";

export interface Setup {
  project: Project;
  targets: readonly Target[];
  /** The ids of the tools that have no files yet. They may get new ones. */
  newcomers: ReadonlySet<string>;
  /** False when the project has a config already, which stays as it is. */
  writesConfig: boolean;
  hasSources: boolean;
  /** Of each feature that a tool has files for. */
  bindings: readonly Binding[];
  /** The config's `$schema`. */
  schema: string;
}

export class Draft {
  readonly setup: Setup;
  readonly leftovers: Leftovers;
  readonly layout: Config["layout"];
  candidates: Candidate[] = [];
  parts: Part[] = [];
  /** By tool, the features that are switched off or have options. */
  readonly #settings = new Map<string, Data>();

  constructor(setup: Setup, leftovers: Leftovers, layout?: Config["layout"]) {
    this.setup = setup;
    this.leftovers = leftovers;
    this.layout = layout;
  }

  /** False when the config cannot say so, or says it already. */
  configure({ target, feature }: Job, value: false | Data): boolean {
    if (!this.setup.writesConfig) return false;
    const settings = this.#settings.getOrInsert(target.id, {});
    if (settings[feature] === false || (value && settings[feature])) return false;
    settings[feature] = value;
    return true;
  }

  /** The label of a candidate's source. */
  sourceOf({ feature, item }: Pick<Candidate, "feature" | "item">): string {
    const { disk, inputRoots } = this.setup.project;
    return disk.label(childOf(inputRoots[0], itemPlace(feature, item)));
  }

  get edits(): Edit[] {
    const held = this.candidates.filter(({ holders }) => holders.size > 0);
    const personal = held.filter(({ item }) => isPersonal(item));
    const ignored = personal.map(({ feature, item }) => `/${itemPlace(feature, item)}\n`).join("");
    const [root] = this.setup.project.inputRoots;
    const sources = [
      ...this.#withLinksMoved(held).flatMap((candidate) => this.#itemEdits(candidate)),
      ...this.#documentEdits(),
      ...ignored ? [{ path: ".gitignore", content: this.#ignoredBefore() + ignored }] : [],
    ];
    // `generate` needs the folder, and Git keeps no empty one.
    if (sources.length === 0 && !this.setup.hasSources) sources.push({ path: "rules/.gitkeep", content: "" });
    return [...sources.map((edit) => ({ ...edit, root })), ...this.#configEdits()];
  }

  #withLinksMoved(candidates: readonly Candidate[]): Candidate[] {
    const links = new Links(this.setup.project.disk.tree());
    return [...Map.groupBy(candidates, ({ feature }) => feature)].flatMap(([feature, group]) => {
      const typed = new Set(group.filter(({ keepsLinks }) => keepsLinks).map(({ item }) => item));
      const sourceFor = (item: Item): string => this.sourceOf({ feature, item });
      const items = links.reversed(
        group.map(({ item }) => item),
        feature,
        sourceFor,
        (item) => typed.has(item),
      );
      return group.map((candidate, index) => ({ ...candidate, item: items[index] }));
    });
  }

  #ignoredBefore(): string {
    const { disk, inputRoots } = this.setup.project;
    const text = readText(disk.tree(inputRoots[0]), ".gitignore");
    return text ? `${text.trimEnd()}\n` : "";
  }

  #itemEdits(candidate: Candidate): Edit[] {
    const { feature, item, holders } = candidate;
    const path = itemPlace(feature, item);
    const shapes = [...holders].filter(([, { shape }]) => nonEmpty(shape)).map((
      [id, { shape }],
    ) => [id, shape]);
    const frontmatter: Item["frontmatter"] = {
      ...item.frontmatter,
      targets: this.#targetsOf(candidate),
      output: nonEmpty(Object.fromEntries(shapes)),
    };
    const beside = (item.files ?? []).map((file) => ({ ...file, path: childOf(parentOf(path), file.path) }));
    return [{ path, content: renderMarkdown(frontmatter, item.body) }, ...beside];
  }

  #targetsOf({ feature, holders, reach, barred }: Candidate): string[] {
    const { targets, newcomers } = this.setup;
    const takes = (target: Target): boolean => {
      const declared = declaredIn(target, feature, false);
      return declared !== undefined && !declared.simulated;
    };
    const lacking = targets.filter(takes).map(({ id }) => id).filter((id) =>
      !holders.has(id) && !newcomers.has(id)
    );
    const isOpen = reach === "all" || (reach === "unanimous" && lacking.length === 0);
    if (!isOpen) return [...holders.keys(), ...[...barred].map(without)];
    return [EVERY_TOOL, ...unique([...lacking, ...barred]).map(without)];
  }

  #documentEdits(): Edit[] {
    const groups = Map.groupBy(this.parts, ({ binding }) => binding.job.feature);
    return Array.from(groups, ([feature, parts]) => documentEdit(feature, parts));
  }

  #configEdits(): Edit[] {
    const { targets, writesConfig, schema } = this.setup;
    if (!writesConfig) return [];
    const ids = targets.map(({ id }) => id);
    const featuresOf = (id: string): unknown =>
      this.#settings.has(id) ? { "*": true, ...this.#settings.get(id) } : ["*"];
    const chosen = this.#settings.size === 0
      ? { targets: ids, features: ["*"] }
      : { targets: Object.fromEntries(ids.map((id) => [id, featuresOf(id)])) };
    return [{
      path: CONFIG_FILE,
      content: configText(defined({ $schema: schema, ...chosen, layout: this.layout })),
    }];
  }
}

export function documentEdit(feature: FeatureName, parts: readonly Part[]): Edit {
  const { files, format } = FEATURES[feature] as DocumentFeature<Data>;
  return { path: files[0], content: stringifyData(documentOf(parts), format) };
}

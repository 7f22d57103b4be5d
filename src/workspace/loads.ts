import { asData, asStrings } from "../base/data.ts";
import { childOf, isWithin, parentOf, resolve } from "../base/paths.ts";
import type { FeatureName } from "../config/features.ts";
import { bind, type Binding, isEnabled, type Stage } from "../engine/emit.ts";
import { ingest } from "../engine/import/ingest.ts";
import { findTarget } from "../engine/names.ts";
import type { Project } from "../engine/project.ts";
import { stageOf } from "../engine/stage.ts";
import type { Item } from "../features/feature.ts";
import { linksIn } from "../features/moved-links.ts";
import { words } from "../features/name-lists.ts";
import { SILENT } from "../features/notes.ts";
import { globBelow, scopeOf } from "../features/rules/activation.ts";
import type { Rule } from "../features/rules/mod.ts";
import { subfoldersWith } from "../features/rules/subfolders.ts";
import type { Context } from "../host/context.ts";
import { readText, type Tree, walk } from "../host/tree.ts";
import { loadingOf } from "../targets/facts.ts";
import { inProject } from "../targets/folders.ts";
import { TARGETS } from "../targets/mod.ts";
import type { Loading, Target } from "../targets/target.ts";
import { orSkip } from "./patience.ts";

export const ALWAYS = "always";

/** One file as a tool loads it. */
export interface Load {
  /** As messages show it. */
  path: string;
  text: string;
  /** `ALWAYS`, or a value that is equal for files that load together. Absent for one that is picked on its own. */
  scope?: string;
  /** What the tool keeps in view all the time, to decide whether to load the rest. */
  blurb?: string;
  rule?: Rule;
}

export interface ToolLoad {
  target: Target;
  /** The output root, as messages show it. */
  root: string;
  files: Load[];
}

type PromptFeature = "skills" | "subagents" | "commands";

/** Reads the files back as the tool would, so that a shared file counts in the variant that won. */
export function toolLoads(
  project: Project,
  treeAt: (root: string) => Tree,
  target: Target,
  root: string,
): ToolLoad {
  const reader = new Reader(project, treeAt, target, root);
  const prompts = (["skills", "subagents", "commands"] as const).flatMap((feature) =>
    reader.prompts(feature)
  );
  return { target, root: project.disk.label(root), files: [...reader.rules(), ...prompts] };
}

/** One tool, going through its own files and those of others that it also loads. */
class Reader {
  readonly #context: Context;
  readonly #stage: Stage;
  readonly #target: Target;
  readonly #tree: Tree;
  readonly #facts: Loading;
  /** By real path, so that a link to a file is that file. */
  readonly #rules = new Map<string, Load>();

  constructor(project: Project, treeAt: (root: string) => Tree, target: Target, root: string) {
    const { expandsImports } = loadingOf(target);
    this.#context = project.disk.context;
    this.#stage = { ...stageOf(project), treeAt, placement: undefined };
    this.#target = target;
    this.#tree = treeAt(root);
    this.#facts = project.global ? { expandsImports } : loadingOf(target);
  }

  rules(): Load[] {
    const { alsoReads, borrows, fallsBackOn, inSubfolders, expandsImports } = this.#facts;
    const tree = this.#tree;
    this.#addRulesOf(this.#target);
    const hasRoot = [...this.#rules.values()].some(({ rule }) =>
      rule?.frontmatter.root || rule?.frontmatter.localRoot
    );
    const fallback = hasRoot ? undefined : words(fallsBackOn).find((path) => tree.kind(path) === "file");
    if (fallback) this.#add(fallback, ALWAYS);
    for (const path of words(alsoReads?.rules)) {
      for (const below of ["", ...orSkip(this.#context, () => walk(tree, path)) ?? []]) {
        this.#add(childOf(path, below), ALWAYS);
      }
    }
    for (const name of words(inSubfolders)) {
      for (const folder of orSkip(this.#context, () => subfoldersWith(tree, name)) ?? []) {
        this.#add(childOf(folder, name), scopeBelow(folder));
      }
    }
    if (borrows) this.#addRulesOf(findTarget(borrows.from)!, borrows.folder);
    if (expandsImports) this.#addImports();
    return [...this.#rules.values()];
  }

  /** Of those with one name, the tool takes the first. */
  prompts(feature: PromptFeature): Load[] {
    const own = this.#bind(this.#target, feature);
    const folders = feature === "commands" ? [] : words(this.#facts.alsoReads?.[feature]);
    const borrowed = folders.flatMap((folder) => this.#itemsOf(this.#bindOwner(folder, feature)));
    const byName = new Map<string, Item>();
    for (const item of [...this.#itemsOf(own), ...borrowed]) byName.getOrInsert(item.name, item);
    // The user picks a command, and the root file already lists what is simulated.
    const isListed = feature !== "commands" && !own?.adapter.simulated;
    return Array.from(byName.values(), ({ source, name, frontmatter, body }) => ({
      path: source,
      text: body,
      blurb: isListed ? [name, ...asStrings(frontmatter.description)].join(": ") : undefined,
    }));
  }

  #bind(target: Target, feature: FeatureName): Binding | undefined {
    const binding = bind(this.#stage, { target, feature, root: this.#tree.root, options: {} });
    return binding && isEnabled(binding) ? binding : undefined;
  }

  /** Another tool's folder is read as that tool reads it. */
  #bindOwner(folder: string, feature: PromptFeature): Binding | undefined {
    const owner = TARGETS.find((target) =>
      !target[feature]?.simulated && inProject(target, target[feature]?.dir) === folder
    );
    return owner && this.#tree.kind(folder) ? this.#bind(owner, feature) : undefined;
  }

  #itemsOf(binding: Binding | undefined): Item[] {
    const { source, problems = [] } = binding ? ingest(binding, SILENT) : {};
    for (const { message } of problems) this.#context.warn(`Left out: ${message}`);
    return source as Item[] ?? [];
  }

  #textOf(path: string): string | undefined {
    return orSkip(
      this.#context,
      () => this.#tree.kind(path) === "file" ? readText(this.#tree, path) : undefined,
    );
  }

  #addRulesOf(reader: Target, within = ""): void {
    const { root } = this.#tree;
    for (const rule of this.#itemsOf(this.#bind(reader, "rules")) as Rule[]) {
      const file = resolve(this.#context.cwd, rule.source);
      if (within && !isWithin(childOf(root, within), file)) continue;
      const scope = scopeAsLoaded(rule, reader, file, root);
      const isRequested = !scope && rule.frontmatter.activation === "requested";
      const blurb = isRequested ? rule.frontmatter.description : undefined;
      const load = { path: rule.source, text: this.#textOf(file) ?? rule.body, scope, blurb, rule };
      this.#rules.getOrInsert(this.#tree.real(file), load);
    }
  }

  #add(path: string, scope: string): void {
    const text = this.#textOf(path);
    if (text === undefined) return;
    const real = this.#tree.real(path);
    const isLoaded = (load: Load | undefined): boolean => load?.scope === scope || load?.scope === ALWAYS;
    const isCopy = this.#facts.skipsCopies &&
      [...this.#rules.values()].some((load) => isLoaded(load) && load.text === text);
    if (isLoaded(this.#rules.get(real)) || isCopy) return;
    // Set anew, so that the loop over imports comes to it.
    this.#rules.delete(real);
    this.#rules.set(real, { path: this.#tree.label(path), text, scope });
  }

  /** A tool that finds a file by itself and also has it imported from beside it loads it twice. */
  #addImports(): void {
    const { root } = this.#tree;
    const found = new Set(this.#rules.keys());
    for (const { path, text, scope, rule } of this.#rules.values()) {
      if (!scope) continue;
      const folder = parentOf(resolve(this.#context.cwd, path));
      for (const { kind, target } of linksIn(text, folder)) {
        if (kind !== "mention" || !isWithin(root, target) || this.#textOf(target) === undefined) continue;
        const real = this.#tree.real(target);
        const isRepeat = !rule && parentOf(target) === folder && found.delete(real) &&
          this.#rules.get(real)!.path !== path;
        if (isRepeat) this.#rules.set(`${real} again`, this.#rules.get(real)!);
        else this.#add(target, scope);
      }
    }
  }
}

function scopeAsLoaded(rule: Rule, target: Target, file: string, root: string): string | undefined {
  const { loadsAll, pointedAt, modeKey } = loadingOf(target);
  const blocks = Object.values(rule.frontmatter).map(asData);
  if (blocks.some((block) => block.enabled === false || (modeKey && block[modeKey]))) return undefined;
  if (pointedAt && isWithin(childOf(root, pointedAt), file)) return undefined;
  const isNested = blocks.some(({ subprojectPath }) => subprojectPath);
  if ((loadsAll && !isNested) || blocks.some(({ alwaysApply }) => alwaysApply === true)) return ALWAYS;
  const scope = scopeOf(rule);
  if (scope === "personal") return ALWAYS;
  return scope === "requested" || scope === "manual" ? undefined : scope;
}

function scopeBelow(folder: string): string {
  return scopeOf({ name: folder, source: folder, body: "", frontmatter: { globs: [globBelow(folder)] } });
}

import { asData, asStrings } from "../base/data.ts";
import { childOf, isPlainPath, isWithin, join, parentOf, resolve } from "../base/paths.ts";
import { bind, isEnabled } from "../engine/emit.ts";
import { ingest } from "../engine/import/ingest.ts";
import { findTarget } from "../engine/names.ts";
import type { Project } from "../engine/project.ts";
import { stageOf } from "../engine/stage.ts";
import type { Item } from "../features/feature.ts";
import { words } from "../features/name-lists.ts";
import { SILENT } from "../features/notes.ts";
import { scopeOf } from "../features/rules/activation.ts";
import type { Rule } from "../features/rules/mod.ts";
import { readText, type Tree, walk } from "../host/tree.ts";
import { loadingOf } from "../targets/facts.ts";
import type { Target } from "../targets/target.ts";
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

const PROMPT_FEATURES = ["skills", "subagents", "commands"] as const;

/** Reads the files back as the tool would, so that a shared file counts in the variant that won. */
export function toolLoads(
  project: Project,
  treeAt: (root: string) => Tree,
  target: Target,
  root: string,
): ToolLoad {
  const { context } = project.disk;
  const stage = { ...stageOf(project), treeAt };
  const tree = treeAt(root);
  const facts = loadingOf(target);
  const files = new Map<string, Load>();
  const textOf = (path: string): string | undefined =>
    orSkip(context, () => tree.kind(path) === "file" ? readText(tree, path) : undefined);
  const itemsOf = (reader: Target, feature: "rules" | typeof PROMPT_FEATURES[number]): [Item[], boolean] => {
    const binding = bind(stage, { target: reader, feature, root, options: {} });
    if (!binding || !isEnabled(binding)) return [[], false];
    const { source, problems } = ingest(binding, SILENT);
    for (const { message } of problems) context.warn(`Left out: ${message}`);
    return [source as Item[] ?? [], Boolean(binding.adapter.simulated)];
  };
  const addRules = (reader: Target, within = ""): void => {
    for (const rule of itemsOf(reader, "rules")[0] as Rule[]) {
      const file = resolve(context.cwd, rule.source);
      if (within && !isWithin(childOf(root, within), file)) continue;
      const scope = scopeAsLoaded(rule, reader, file, root);
      const blurb = !scope && rule.frontmatter.activation === "requested"
        ? rule.frontmatter.description
        : undefined;
      files.set(rule.source, { path: rule.source, text: textOf(file) ?? rule.body, scope, blurb, rule });
    }
  };
  const addAlways = (path: string): void => {
    const [label, text] = [tree.label(path), textOf(path)];
    if (text === undefined || files.get(label)?.scope === ALWAYS) return;
    if (
      facts.skipsCopies && [...files.values()].some((file) => file.scope === ALWAYS && file.text === text)
    ) return;
    // Set anew, so that the loop over imports comes to it.
    files.delete(label);
    files.set(label, { path: label, text, scope: ALWAYS });
  };

  addRules(target);
  if (!project.global) {
    for (const path of words(facts.alsoReads?.rules)) {
      const inside = orSkip(context, () => walk(tree, path)) ?? [];
      for (const below of ["", ...inside]) addAlways(childOf(path, below));
    }
    if (facts.borrows) addRules(findTarget(facts.borrows.from)!, facts.borrows.folder);
  }
  for (const { path, text, scope } of facts.expandsImports ? files.values() : []) {
    if (scope !== ALWAYS) continue;
    const folder = parentOf(resolve(context.cwd, path).slice(root.length + 1));
    importsIn(text).map((name) => join(folder, name)).filter(isPlainPath).forEach(addAlways);
  }
  const prompts = PROMPT_FEATURES.flatMap((feature) => {
    const [items, isSimulated] = itemsOf(target, feature);
    return items.map(({ source, name, frontmatter, body }): Load => ({
      path: source,
      text: body,
      // The user picks a command, and the root file already lists what is simulated.
      blurb: feature === "commands" || isSimulated
        ? undefined
        : [name, ...asStrings(frontmatter.description)].join(": "),
    }));
  });
  return { target, root: project.disk.label(root), files: [...files.values(), ...prompts] };
}

function scopeAsLoaded(rule: Rule, target: Target, file: string, root: string): string | undefined {
  const { loadsAll, pointedAt, modeKey } = loadingOf(target);
  const blocks = Object.values(rule.frontmatter).map(asData);
  if (blocks.some((block) => block.enabled === false || (modeKey && block[modeKey]))) return undefined;
  if (pointedAt && isWithin(childOf(root, pointedAt), file)) return undefined;
  if (loadsAll || blocks.some(({ alwaysApply }) => alwaysApply === true)) return ALWAYS;
  const scope = scopeOf(rule);
  return scope === "personal" ? ALWAYS : scope === "requested" || scope === "manual" ? undefined : scope;
}

/** The `@path` words outside code. */
function importsIn(text: string): string[] {
  const prose = text.split(/^ *```.*$/m).filter((_, index) => index % 2 === 0).join("\n").replace(
    /`[^`\n]*`/g,
    "",
  );
  return Array.from(prose.matchAll(/(?<!\S)@([\w.][^\s,;)]*)/g), ([, path]) => path.replace(/[.:]$/, ""));
}

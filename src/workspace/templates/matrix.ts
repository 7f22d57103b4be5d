import { bind, emit, isEnabled, type Stage } from "../../engine/emit.ts";
import { resolveTargets } from "../../engine/names.ts";
import type { Item } from "../../features/feature.ts";
import type { Context } from "../../host/context.ts";
import { memoryTree } from "../../host/tree.ts";
import type { Matrix } from "../shapes.ts";
import { type Filter, filterTemplates, infoOf, itemOf } from "./mod.ts";

/** Some tools reach their other rules only through a root file, which every real project has. */
const ROOT_RULE: Item = {
  name: "overview",
  source: "overview",
  frontmatter: { root: true },
  body: "Overview",
};

/** Runs each tool's adapter on each template, in an empty project. */
export function templateMatrix(context: Context, filter: Filter): Matrix {
  const tree = memoryTree({});
  const stage: Stage = { context, global: false, settings: {}, treeAt: () => tree };
  const templates = filterTemplates(filter).map((template) => {
    const { id, feature } = infoOf(template);
    const items = [...feature === "rules" ? [ROOT_RULE] : [], itemOf(template)];
    const levels = Map.groupBy(resolveTargets(["*"]), (target) => {
      const binding = bind(stage, { target, feature, root: tree.root, options: {} });
      if (!binding || !isEnabled(binding)) return "none";
      return emit(binding, () => items, []).notes.some(({ kind }) => kind !== "notice") ? "partial" : "full";
    });
    const [full, partial, none] = (["full", "partial", "none"] as const)
      .map((level) => levels.get(level)?.map(({ id }) => id) ?? []);
    return { id, full, partial, none };
  });
  return { templates };
}

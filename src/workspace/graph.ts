import { isRooted, isWithin, resolve } from "../base/paths.ts";
import type { Layer } from "../engine/layers/layer.ts";
import type { Project } from "../engine/project.ts";
import { CURATED } from "../engine/source-files.ts";
import { activationOf } from "../features/rules/activation.ts";
import type { Rule } from "../features/rules/mod.ts";
import { coverageOf, isExclusion, limitsOf } from "./coverage.ts";
import { ruleMatcher } from "./globs.ts";
import { ownerFinder } from "./packages.ts";
import type { Graph } from "./shapes.ts";
import type { Survey } from "./survey.ts";

const isAlwaysOn = (rule: Rule): boolean =>
  activationOf(rule).when === "always" && limitsOf(rule).length === 0;

/** The whole graph, or the part that touches one path, which need not exist yet. */
export async function graphOf(survey: Survey, given?: string): Promise<Graph> {
  const { context, project, rules, outputs } = survey;
  const { rulesOf } = await coverageOf(survey);
  const path = given === undefined ? undefined : project.disk.label(resolve(context.cwd, given));
  const owner = path === undefined || isRooted(path) ? undefined : ownerFinder(survey.packages)(path);
  const packages = [...rulesOf].filter(([found]) => path === undefined || found === owner)
    .map(([{ dependencies: _, ...rest }, rules]) => ({ ...rest, rules }));
  const alwaysRules = rules.filter(isAlwaysOn).map(({ source }) => source);
  const layers = layersOf(project);
  if (path === undefined) return { packages, alwaysRules, layers, outputs };
  const applying = isRooted(path) ? [] : rules.flatMap((rule) => {
    const reason = reasonFor(rule, path);
    return reason ? { source: rule.source, reason } : [];
  });
  return {
    packages,
    alwaysRules,
    layers,
    outputs: outputs.filter((output) => [output.path, ...output.sources].some((end) => isWithin(path, end))),
    file: { path, rules: applying },
  };
}

/** Each layer with its sources in force. What is installed beside the project's items counts as the lowest layer. */
function layersOf({ layers, sources }: Project): Graph["layers"] {
  const curated: Layer = { kind: "installed", name: CURATED, root: "" };
  const byLayer = Map.groupBy(
    sources.standings,
    ([source, { layer }]) => layer?.kind !== "installed" && source.includes(`/${CURATED}/`) ? curated : layer,
  );
  return [curated, ...layers].filter((layer) => byLayer.has(layer)).map((layer) => ({
    kind: layer.kind,
    name: layer.name,
    sources: byLayer.get(layer)!.map(([source, { shadows }]) => ({ source, shadows: [...shadows] })),
  }));
}

function reasonFor(rule: Rule, path: string): string | undefined {
  if (isAlwaysOn(rule)) return "always";
  const matching = limitsOf(rule).filter((glob) => ruleMatcher(glob.replace(/^!/, ""))?.(path));
  return matching.some(isExclusion) ? undefined : matching[0];
}

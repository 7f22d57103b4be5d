import { unique } from "../../base/data.ts";
import { RulesyncError } from "../../base/errors.ts";
import { childOf } from "../../base/paths.ts";
import type { FeatureName } from "../../config/features.ts";
import { SOURCE_DIR } from "../../config/load.ts";
import type { Context } from "../../host/context.ts";
import { realLocation } from "../../host/links.ts";
import { importsToHome } from "../../targets/facts.ts";
import type { Plan } from "../plan/plan.ts";
import { type Job, openProject, type Project } from "../project.ts";
import { planEdits } from "../state/edits.ts";
import { Importer } from "./importer.ts";

export interface ImportOptions {
  /** Without it, the edited outputs of all configured tools are imported. */
  target?: string;
  features?: readonly string[];
  global?: boolean;
  outputRoot?: string;
  configPath?: string;
}

export interface ImportPlan extends Plan, Pick<Importer, "counts" | "problems"> {
  targets: string[];
  features: FeatureName[];
  global: boolean;
}

/** Works out all that `import` would change, and writes nothing. */
export function planImport(
  context: Context,
  { target, features, global, outputRoot, configPath }: ImportOptions,
): ImportPlan {
  if (target === "*") {
    throw new RulesyncError("Only one tool can be imported at a time", {
      code: "IMPORT_FAILED",
      hint: "For the edits to all tools' files, name no tool. To adopt every tool, run `rulesync init`",
    });
  }
  const outputRoots = outputRoot === undefined ? undefined : [outputRoot];
  const boundary = context.boundary && global
    ? [...context.boundary, realLocation(childOf(context.home(), SOURCE_DIR))]
    : context.boundary;
  const project = openProject({ ...context, boundary }, {
    targets: target === undefined ? undefined : [target],
    features,
    global,
    configPath,
    outputRoots,
  });
  if (target === undefined && !project.config.targets) {
    throw new RulesyncError("No tool to import from", {
      code: "IMPORT_FAILED",
      hint: 'Name one with --targets, or list "targets" in the config',
    });
  }
  const importers = new Map<string, Importer>();
  for (const job of project.jobs) {
    // An output was made from this folder's sources, so its edits belong here.
    const holder = target === undefined ? context.cwd : holderFor(project, job);
    const importer = importers.getOrInsertComputed(holder, () => new Importer(project, holder));
    importer.add(job, { onlyOutputs: target === undefined });
  }
  const all = [...importers.values()];
  const elsewhere = [...importers].filter(([holder, { edits }]) =>
    holder !== context.cwd && edits.length > 0
  );
  return {
    changes: planEdits(project.disk, all.flatMap(({ edits }) => edits)),
    state: importers.get(context.cwd)?.state,
    notices: elsewhere.map(([holder, { counts }]) =>
      `Imported into ${childOf(holder, SOURCE_DIR)}: ${
        Object.keys(counts).join(", ")
      }. To have everything in this folder, set "global": true in its config`
    ),
    counts: Object.assign({}, ...all.map(({ counts }) => counts)),
    problems: all.flatMap(({ problems }) => problems),
    targets: unique(project.jobs.map(({ target }) => target.id)),
    features: unique(project.jobs.map(({ feature }) => feature)),
    global: project.global,
  };
}

/** A folder set up for the global scope takes everything. From any other, personal settings go to the home folder. */
function holderFor({ context, global, config }: Project, { feature, target }: Job): string {
  const goesHome = global && !config.global &&
    importsToHome(target, feature);
  return goesHome ? context.home() : context.cwd;
}

import type { Project, ProjectOptions } from "../../engine/project.ts";
import type { Context } from "../../host/context.ts";
import { type Drift, lockDrift } from "../../remote/drift.ts";
import { APM_MANIFEST, LOCK_FILES } from "../../remote/locks.ts";
import { usesGhMode } from "../../remote/verify.ts";
import { checkHealth } from "../../workspace/health.ts";
import type { Health } from "../../workspace/shapes.ts";
import { surveyProject } from "../../workspace/survey.ts";
import type { Outcome } from "../operation.ts";
import { declaredSources, parseDeclared } from "../../remote/declared.ts";

export async function runHealth(options: ProjectOptions, context: Context): Promise<Outcome<Health>> {
  const survey = await surveyProject(context, options);
  const drift = [...await sourceDrift(survey.project), ...await dependencyDrift(survey.project)];
  return { data: await checkHealth(survey, drift, options) };
}

/** An `apm.yml` without our lock is another installer's. */
async function dependencyDrift({ context, disk }: Project): Promise<Drift[]> {
  const tree = disk.tree();
  if (!tree.kind(LOCK_FILES.apm) || !tree.kind(APM_MANIFEST)) return [];
  const { apmDrift, readDependencies } = await import("../../remote/apm-mode.ts");
  return apmDrift(tree, readDependencies(tree, context));
}

async function sourceDrift({ context, disk, loaded }: Project): Promise<Drift[]> {
  const tree = disk.tree();
  if (!usesGhMode(tree)) return lockDrift(tree, declaredSources(loaded, context));
  const { ghDrift, parseGhSource } = await import("../../remote/gh-mode.ts");
  return ghDrift(tree, parseDeclared(loaded, (entry) => parseGhSource(entry, context)));
}

import { isWithin } from "../base/paths.ts";
import { bind, type Binding, type Stage } from "./emit.ts";
import { withPersonalFiles } from "./layers/personal-files.ts";
import { findTarget, resolveFeatures } from "./names.ts";
import type { Part, Superseded } from "./plan/planner.ts";
import { isWantedByTeam, type Project, type ProjectOptions } from "./project.ts";
import { outputOf } from "./stage.ts";
import { keyOf, type Output, rootOf } from "./state/record.ts";

/** What decides which earlier outputs a run answers for. */
export interface Scope {
  project: Project;
  stage: Stage;
  options: ProjectOptions;
  origin: string;
  /** The config's label. */
  config: string;
  parts: readonly Part[];
  /** What a run with no options would do. */
  usual: readonly Binding[];
  retiring: readonly Superseded[];
}

/** Of these outputs, the ones whose job runs now, is retired, or has left the config. */
export function findSuperseded(outputs: readonly Output[], scope: Scope): Superseded[] {
  const { project, origin, parts, usual, retiring } = scope;
  const current = new Map(
    parts.flatMap(({ output, emission }) => output ? [[keyOf(output), emission] as const] : []),
  );
  const configured = new Set(usual.map(({ job }) => keyOf(outputOf(project, origin, job))));
  const retired = new Set(retiring.map(({ output }) => keyOf(output)));
  return outputs.flatMap((output): Superseded[] => {
    const key = keyOf(output);
    if (current.has(key)) return [{ output, binding: current.get(key) }];
    const retires = retired.has(key);
    const isDropped = !configured.has(key) && isInScope(output, scope) && isInReach(project, output) &&
      !isWantedByTeam(project, output.target, output.feature);
    return retires || isDropped ? [{ output, binding: bindOutput(scope, output), retires }] : [];
  });
}

/** Whether this run would write the output, if the config still asked for it. */
function isInScope(output: Output, { project, options, origin, config }: Scope): boolean {
  if (options.targets || options.outputRoots || project.loaded.config.targets === undefined) return false;
  if (output.config !== config || output.global !== project.global) return false;
  if ((options.inputRoots || options.inputRoot) && output.origin !== origin) return false;
  return !options.features || resolveFeatures(options.features).includes(output.feature);
}

/** The record and the lock may have come with a checkout, so they alone cannot send a removal outside the project. */
function isInReach({ context, disk, configured, global }: Project, output: Output): boolean {
  const root = rootOf(output, context.cwd);
  if (global) return root === context.home();
  if (configured.some((job) => job.root === root)) return true;
  return isWithin(context.cwd, root) && isWithin(disk.anchor(context.cwd).real, disk.locate(root).real);
}

function bindOutput({ project, stage }: Scope, output: Output): Binding | undefined {
  const target = findTarget(output.target, project.custom);
  const root = rootOf(output, project.context.cwd);
  const binding = target && bind(stage, { target, feature: output.feature, root, options: {} });
  return binding && withPersonalFiles(binding);
}

import { defined, isData, unique } from "../base/data.ts";
import { RulesyncError } from "../base/errors.ts";
import { isAbsolute, join } from "../base/paths.ts";
import { listed } from "../base/words.ts";
import { CONFIG_FILE, readConfigFile, SOURCE_DIR } from "../config/load.ts";
import type { Config } from "../config/schema.ts";
import { renderMarkdown } from "../formats/markdown.ts";
import type { Context } from "../host/context.ts";
import { Disk } from "../host/disk.ts";
import { STARTER_TARGETS } from "../targets/defaults.ts";
import { configText } from "./adopt/config-text.ts";
import { detect, type Survey, surveyTools } from "./adopt/detect.ts";
import type { Leftover } from "./adopt/leftovers.ts";
import { adopt } from "./adopt/mod.ts";
import { SCHEMA_REFERENCE } from "./config-schema.ts";
import { resolveTargets, targetConflict } from "./names.ts";
import { Guard } from "./plan/guard.ts";
import type { Plan } from "./plan/plan.ts";
import { openProject, type Project } from "./project.ts";
import { type Edit, planEdits } from "./state/edits.ts";
import { withNextBase } from "./state/next-base.ts";
import { type Trial, Trials } from "./trial.ts";

const STARTER_PATH = `${SOURCE_DIR}/rules/overview.md`;
const STARTER = `# Project overview

Replace this text with what an agent needs to know here:

- What the project does, and how its folders are laid out.
- The commands that build, test and lint it.
- The conventions that a reviewer would ask for.`;

export interface InitPlan extends Plan {
  skipped: string[];
  /** The tools of the config that is written. */
  targets: string[];
  /** The tools that have files here. */
  adopted: string[];
  leftAlone: Leftover[];
  /** After an adoption, the `generate` that would follow. */
  trial?: Trial;
  /** The user's own defaults, when they were used. */
  seededFrom?: string;
  /** Nothing said which tools to set up. */
  isGuess?: boolean;
}

interface Start {
  project: Project;
  trials: Trials;
  chosen: readonly string[] | undefined;
  hasConfig: boolean;
  hasSources: boolean;
}

/** Adopts the tools' files that are there, or else starts with one rule. It replaces no config and no source. */
export function planInit(context: Context, chosen?: readonly string[]): InitPlan {
  const trials = new Trials(context);
  const { disk } = trials;
  const guard = new Guard(disk);
  const [configFile, sourceDir, sample] = [CONFIG_FILE, SOURCE_DIR, STARTER_PATH].map((path) =>
    guard.locate(context.cwd, path)
  );
  const hasConfig = configFile.kind !== undefined;
  const hasSources = !sourceDir.refusal && sourceDir.kind === "dir" &&
    disk.tree().list(SOURCE_DIR).length > 0;
  const skipped = [...sample.refusal || sample.kind ? [STARTER_PATH] : [], ...hasConfig ? [CONFIG_FILE] : []];
  if (sample.refusal) context.warn(`${STARTER_PATH} is skipped: ${sample.refusal}`);
  if (hasConfig && chosen) {
    context.warn(`${CONFIG_FILE} exists, so its "targets" stay as they are. Edit them there`);
  }
  if (chosen && !hasConfig) checkChoice(chosen);

  const mayAdopt = !(hasConfig && hasSources) && !sample.refusal && !configFile.refusal;
  const project = mayAdopt ? openProject(context, { global: false }, disk) : undefined;
  const adoption = project && planAdoption({ project, trials, chosen, hasConfig, hasSources });
  if (adoption?.adopted.length) return { ...adoption, skipped };

  const start = hasConfig ? undefined : starterConfig(disk, chosen);
  const edits: Edit[] = start ? [{ path: CONFIG_FILE, content: configText(start.config) }] : [];
  if (!sample.refusal && !hasSources) edits.unshift(starterRule());
  return {
    changes: planEdits(disk, edits),
    skipped,
    targets: idsIn(start?.config.targets),
    adopted: [],
    leftAlone: adoption?.leftAlone ?? [],
    seededFrom: start?.seededFrom,
    isGuess: start?.isGuess,
  };
}

/** Whether `init` would have to guess the tools. */
export function isUndecided(context: Context): boolean {
  const disk = new Disk({ ...context, warn: () => {} });
  if (disk.tree().kind(CONFIG_FILE) || userDefaults(disk)?.config.targets) return false;
  return detect(openProject(disk.context, { global: false }, disk)).length === 0;
}

/** `undefined` when no tool has a file here. */
function planAdoption(
  { project, trials, chosen, hasConfig, hasSources }: Start,
): Omit<InitPlan, "skipped"> | undefined {
  const detected = detect(project);
  if (detected.length === 0) return undefined;
  const named = hasConfig
    ? unique(project.jobs.map(({ target }) => target))
    : chosen && resolveTargets(chosen);
  const surveys = named ? surveyTools(project, named) : detected;
  const targets = surveys.map(({ target }) => target);
  const idsOf = (some: readonly Survey[]): string[] => some.map(({ target }) => target.id);
  const adopted = idsOf(surveys.filter(({ readings }) => readings.length > 0));
  const setup = {
    project,
    targets,
    newcomers: new Set(idsOf(surveys)).difference(new Set(adopted)),
    writesConfig: !hasConfig,
    hasSources,
    bindings: surveys.flatMap(({ readings }) => readings.map(({ binding }) => binding)),
    schema: SCHEMA_REFERENCE,
  };
  const others = detected.filter(({ target }) => !targets.includes(target));
  const { edits, trial, leftAlone, unsettled } = adopt(setup, surveys, others, trials);
  if (unsettled.length > 0) {
    project.context.warn(
      `With the config and the sources that are here, \`generate\` changes ${listed(unsettled)}`,
    );
  }
  const changes = planEdits(trials.disk, edits);
  const accounted = trial.changes.length === 0 ? trial : trials.run(edits, { targets: adopted });
  return { ...accountsOf(accounted), changes, targets: idsOf(surveys), adopted, leftAlone, trial };
}

/** The record, the lock and the base of a `generate` that changes nothing, which make the files ours at once. */
function accountsOf({ plan, changes }: Trial): Omit<Plan, "changes"> {
  if (changes.length > 0) return {};
  const { record, lock, mergedByUnion, state } = withNextBase(plan);
  return { record, lock, mergedByUnion, state };
}

function starterRule(): Edit {
  const frontmatter = { root: true, targets: ["*"], description: "Project overview" };
  return { path: STARTER_PATH, content: renderMarkdown(frontmatter, STARTER) };
}

function starterConfig(
  disk: Disk,
  chosen: readonly string[] | undefined,
): { config: Config; seededFrom?: string; isGuess: boolean } {
  const defaults = chosen ? undefined : userDefaults(disk);
  const given = chosen ?? defaults?.config.targets;
  const targets = given ?? STARTER_TARGETS;
  const features = isData(targets) ? undefined : defaults?.config.features ?? ["*"];
  const config = defined({ $schema: SCHEMA_REFERENCE, targets, features, layout: "shared" }) as Config;
  return { config, seededFrom: defaults?.path, isGuess: !given };
}

function idsIn(targets: Config["targets"] = []): string[] {
  return Array.isArray(targets) ? targets : Object.keys(targets);
}

function checkChoice(targets: readonly string[]): void {
  resolveTargets(targets);
  const problem = targets.length === 0 ? "No tool is named" : targetConflict(targets);
  if (problem) throw new RulesyncError(problem, { code: "VALIDATION_FAILED", hint: "Check the targets" });
}

function userDefaults(disk: Disk): { path: string; config: Config } | undefined {
  const { env, home } = disk.context;
  const base = env("XDG_CONFIG_HOME");
  const dir = join(base && isAbsolute(base) ? base : join(home(), ".config"), "rulesync");
  if (!disk.mayRead(dir)) return undefined;
  // The user's own folder may be linked anywhere.
  const found = readConfigFile(
    new Disk({ ...disk.context, boundary: undefined }).tree(dir),
    CONFIG_FILE,
    () => {},
  );
  if (!found) return undefined;
  resolveTargets(idsIn(found.config.targets), [], () => ({ file: found.file }));
  return { path: join(dir, CONFIG_FILE), config: found.config };
}

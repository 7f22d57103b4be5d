import { defined, isData } from "../base/data.ts";
import { RulesyncError } from "../base/errors.ts";
import { isAbsolute, join } from "../base/paths.ts";
import { CONFIG_FILE, readConfigFile, SOURCE_DIR } from "../config/load.ts";
import type { Config } from "../config/schema.ts";
import { stringifyData } from "../formats/data.ts";
import { renderMarkdown } from "../formats/markdown.ts";
import type { Context } from "../host/context.ts";
import { Disk } from "../host/disk.ts";
import { STARTER_TARGETS } from "../targets/defaults.ts";
import { adopt } from "./import/adopt.ts";
import { resolveTargets, targetConflict } from "./names.ts";
import { Guard } from "./plan/guard.ts";
import type { Plan } from "./plan/plan.ts";
import { openProject } from "./project.ts";
import { type Edit, planEdits } from "./state/edits.ts";

const STARTER_PATH = `${SOURCE_DIR}/rules/overview.md`;
const STARTER = `# Project overview

Replace this text with what an agent needs to know here:

- What the project does, and how its folders are laid out.
- The commands that build, test and lint it.
- The conventions that a reviewer would ask for.`;

export interface InitPlan extends Plan {
  skipped: string[];
  /** The tools whose files were imported. */
  adopted: string[];
  /** The user's own defaults, when they were used. */
  seededFrom?: string;
}

/** Adopts the tools' files that are there, or else starts with one rule. It replaces no config and no source tree. */
export function planInit(context: Context, chosen?: readonly string[]): InitPlan {
  if (chosen) checkChoice(chosen);
  const disk = new Disk(context);
  const guard = new Guard(disk);
  const [configFile, sourceDir, sample] = [CONFIG_FILE, SOURCE_DIR, STARTER_PATH].map((path) =>
    guard.locate(context.cwd, path)
  );
  const hasSources = !sourceDir.refusal && sourceDir.kind === "dir" &&
    disk.tree().list(SOURCE_DIR).length > 0;
  const isSetUp = configFile.kind !== undefined && hasSources;
  const adoption = isSetUp || sample.refusal || configFile.refusal
    ? undefined
    : adopt(openProject(context, { global: false }, disk));
  for (const problem of new Set(adoption?.importer.problems.map(({ message }) => message))) {
    context.warn(`Not adopted: ${problem}`);
  }
  const adopted = adoption?.targets.map(({ id }) => id) ?? [];

  const edits: Edit[] = adoption?.importer.edits ?? [];
  const skipped: string[] = [];
  if (sample.refusal) context.warn(`${STARTER_PATH} is skipped: ${sample.refusal}`);
  if (sample.refusal || sample.kind) skipped.push(STARTER_PATH);
  else if (adopted.length === 0 && !hasSources) {
    edits.push({
      path: STARTER_PATH,
      content: renderMarkdown({ root: true, targets: ["*"], description: "Project overview" }, STARTER),
    });
  }

  let seededFrom: string | undefined;
  if (configFile.kind) {
    skipped.push(CONFIG_FILE);
    if (chosen) context.warn(`${CONFIG_FILE} exists, so its "targets" stay as they are. Edit them there`);
  } else {
    const defaults = chosen || adopted.length > 0 ? undefined : userDefaults(disk);
    seededFrom = defaults?.path;
    const targets = chosen ?? defaults?.config.targets ?? (adopted.length > 0 ? adopted : STARTER_TARGETS);
    const features = isData(targets) ? undefined : defaults?.config.features ?? ["*"];
    edits.push({ path: CONFIG_FILE, content: stringifyData(defined({ targets, features }), "json") });
  }
  return {
    changes: planEdits(disk, edits),
    record: adoption?.record,
    state: adoption?.importer.state,
    skipped,
    adopted,
    seededFrom,
  };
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
  const { targets } = found.config;
  resolveTargets(
    isData(targets) ? Object.keys(targets) : targets as string[] ?? [],
    [],
    () => ({ file: found.file }),
  );
  return { path: join(dir, CONFIG_FILE), config: found.config };
}

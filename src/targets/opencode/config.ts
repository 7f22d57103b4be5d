import { childOf, firstFile, type Place, RulesyncError } from "../kit.ts";

/** The settings file of OpenCode, or of a fork of it. */
export interface Config {
  name: string;
  /** A project's new file goes into the tool's folder, not beside it. */
  isInFolder?: boolean;
}

export const OPENCODE: Config = { name: "opencode" };

/** Where the settings may stand, by precedence. */
export function configFiles(at: Place, { name, isInFolder }: Config): string[] {
  const inProject = isInFolder ? [at.dir, ""] : ["", at.dir];
  const dirs = at.global ? [at.dir] : inProject;
  return dirs.flatMap((dir) => [`${name}.jsonc`, `${name}.json`].map((file) => childOf(dir, file)));
}

/** The first of them that exists, or else the first. Every feature must patch the same one. */
export function configFile(at: Place, config: Config): string {
  const paths = configFiles(at, config);
  return firstFile(at.tree, paths) ?? paths[0];
}

/** Whether to write OpenCode 2's form: as `configShape` says, or else as the file already has it. */
export function wantsNewShape({ options }: Place, hasIt: boolean): boolean {
  return options.configShape ? options.configShape === "v2" : hasIt;
}

/** For a tool that would refuse or overlook OpenCode 2's form. */
export function refuseNewShape(at: Place): void {
  if (!wantsNewShape(at, false)) return;
  throw new RulesyncError(`${at.id} cannot read "configShape": "v2"`, {
    hint: 'Remove the option from rulesync.jsonc. Only the target "opencode" takes it here',
  });
}

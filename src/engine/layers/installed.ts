import { resolve } from "../../base/paths.ts";
import { loadConfig } from "../../config/load.ts";
import type { Context } from "../../host/context.ts";
import { Disk } from "../../host/disk.ts";
import { openProject, type ProjectOptions } from "../project.ts";

const LOCK_FILE = /^rulesync(?:\.lock|-npm\.lock\.json)$/;

/** Throws unless the installed sources are as locked. Generating from others would roll the outputs back. */
export async function requireInstalled(context: Context, options: ProjectOptions): Promise<void> {
  // The run that follows gives the config's warnings.
  const quiet = { ...context, warn: (): void => {} };
  const disk = new Disk(quiet);
  const base = resolve(context.cwd, options.inputRoot ?? ".");
  const { config } = loadConfig(disk, options.configPath, base);
  const tree = disk.tree(base);
  if (!config.sources && !tree.list("").some(({ name }) => LOCK_FILE.test(name))) return;
  const { loaded, isExact } = openProject(quiet, options, disk);
  if (isExact) return;
  const { assertInstalled } = await import("../../remote/verify.ts");
  assertInstalled(tree, loaded, context);
}

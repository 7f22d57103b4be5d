import { unique } from "../base/data.ts";
import { RulesyncError } from "../base/errors.ts";
import { listed } from "../base/words.ts";
import type { LoadedConfig } from "../config/load.ts";
import type { Context } from "../host/context.ts";
import type { Tree } from "../host/tree.ts";
import { declaredSources } from "./declared.ts";
import { type Drift, lockDrift } from "./drift.ts";
import { LOCK_FILES } from "./locks.ts";

const WORDS: Record<Drift["status"], string> = {
  "not-locked": "does not cover the source as declared",
  "not-installed": "is not installed",
  changed: "differs from the lock file",
  "left-over": "is brought by no source",
};

/** No config names the mode of `install`, so the lock files tell it. */
export function usesGhMode(tree: Tree): boolean {
  const { gh, repositories, packages } = LOCK_FILES;
  return tree.kind(gh) !== undefined && !tree.kind(repositories) && !tree.kind(packages);
}

/** Throws unless what is installed below `tree`, the project's root, is what the lock says. It makes no request. */
export function assertInstalled(tree: Tree, loaded: LoadedConfig, context: Context): void {
  if (usesGhMode(tree)) return;
  const drift = lockDrift(tree, declaredSources(loaded, context));
  if (drift.length === 0) return;
  const problems = unique(drift.map(({ path, status }) => `${path} ${WORDS[status]}`));
  throw new RulesyncError(`The shared sources are not installed as locked: ${listed(problems, 5)}`, {
    code: "SOURCES_NOT_INSTALLED",
    hint: "Run `rulesync install`",
    details: { drift },
  });
}

import type { Context } from "../host/context.ts";
import { Disk } from "../host/disk.ts";
import { StagedStorage } from "../host/staged.ts";
import { type GeneratePlan, planGenerate } from "./generate.ts";
import type { ProjectOptions } from "./project.ts";

/** What `generate` would change in a checkout of the next commit. Outputs that Git ignores are no part of it. */
export function planStaged(context: Context, options: ProjectOptions): GeneratePlan {
  using storage = new StagedStorage(context);
  const whole = planGenerate(context, options, new Disk(context, storage));
  // Git's own list of personal files is in no commit.
  const plan = { ...whole, changes: whole.changes.filter(({ real }) => !real.endsWith("/info/exclude")) };
  const ignored = storage.ignoredAmong([...plan.changes, plan.lock ?? []].flat().map(({ real }) => real));
  return {
    ...plan,
    changes: plan.changes.filter(({ real }) => !ignored.has(real)),
    lock: plan.lock && !ignored.has(plan.lock.real) ? plan.lock : undefined,
  };
}

// Tools read each other's files. Placement gives each tool each source that is meant for it once, with its scope.
import type { FeatureName } from "../../config/features.ts";
import type { Adapter } from "../../features/adapter.ts";
import { declaredIn } from "../../targets/adapters.ts";
import { loadingOf } from "../../targets/facts.ts";
import { inProject } from "../../targets/folders.ts";
import type { Binding } from "../emit.ts";
import type { Job, Project } from "../project.ts";
import { hooksOnce } from "./hooks.ts";
import type { Group, Member } from "./member.ts";
import { sharedRules } from "./rules.ts";
import { sharedSkills } from "./skills.ts";

type Groups = { [F in FeatureName]?: (members: Member<F>[]) => Group<F> | undefined };

const IN_ANY_LAYOUT: Groups = { hooks: hooksOnce };
const IN_SHARED_LAYOUT: Groups = { ...IN_ANY_LAYOUT, rules: sharedRules, skills: sharedSkills };

/** Gives the adapter that a job has beside the project's other jobs. `bindAlone` binds a job as if it had none. */
export type Placement = (
  binding: Binding,
  bindAlone: (job: Job) => Binding | undefined,
) => Adapter<FeatureName>;

/** What tools load beyond their own files is known for projects only. */
export function placementOf({ global, config, configured, jobs }: Project): Placement | undefined {
  if (global) return undefined;
  const groupers = config.layout === "shared" ? IN_SHARED_LAYOUT : IN_ANY_LAYOUT;
  const groups = new Map<string, Group<FeatureName> | undefined>();
  return (binding, bindAlone) => {
    const { job, adapter } = binding;
    const group = groupers[job.feature] as (members: Member<FeatureName>[]) => Group<FeatureName> | undefined;
    if (!group || adapter.simulated) return adapter;
    const company = companyOf(job, configured, jobs);
    const key = [job.feature, job.root, ...company.map(({ target }) => target.id)].join();
    const members = (): Member<FeatureName>[] =>
      company.flatMap((other) => bindAlone(other) ?? []).filter((other) => !other.adapter.simulated).map(
        memberOf,
      );
    const found = groups.getOrInsertComputed(key, () => company.length > 0 ? group(members()) : undefined);
    return found?.adapterFor(memberOf(binding)) ?? adapter;
  };
}

/** A run for some of the configured tools writes what the full run would. Other tools join for that run alone. */
function companyOf({ target, feature, root }: Job, configured: readonly Job[], asked: readonly Job[]): Job[] {
  const isAlongside = (other: Job): boolean => other.feature === feature && other.root === root;
  const usual = configured.filter(isAlongside);
  if (usual.some((other) => other.target === target)) return usual;
  const guests = asked.filter((other) =>
    isAlongside(other) && !usual.some((one) => one.target === other.target)
  );
  return guests.some((other) => other.target === target) ? [...usual, ...guests] : [];
}

function memberOf(binding: Binding): Member<FeatureName> {
  const { target, feature } = binding.job;
  return {
    ...binding,
    declared: inProject(target, declaredIn(target, feature, false)!),
    loading: loadingOf(target),
  };
}

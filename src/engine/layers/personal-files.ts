import type { Claim } from "../../features/artifact.ts";
import { inProject } from "../../targets/folders.ts";
import type { Binding } from "../emit.ts";

/** The file that a tool lays over one of a project's settings files for one person, if it has one. */
export function personalFileOver({ job: { target }, at }: Binding, path: string): string | undefined {
  if (at.global || !target.personalFiles) return undefined;
  return inProject(target, target.personalFiles)[path];
}

/** Claims those files as the shared ones are claimed, so that personal entries are merged and retracted alike. */
export function withPersonalFiles(binding: Binding): Binding {
  const { adapter } = binding;
  const twins = adapter.claims.flatMap((claim): Claim[] => {
    const path = claim.kind === "shared" && !claim.importOnly && personalFileOver(binding, claim.path);
    return path ? [{ ...claim, path, personal: true, dedicated: false }] : [];
  });
  if (twins.length === 0) return binding;
  const others = adapter.claims.filter(({ path }) => !twins.some((twin) => twin.path === path));
  return { ...binding, adapter: { ...adapter, claims: [...others, ...twins] } };
}

import type { SharedClaim } from "../../features/artifact.ts";
import { formatOf } from "../../formats/data.ts";
import { rootOf } from "../state/record.ts";
import { sharedClaimAt } from "./claims.ts";
import { managedBy } from "./collections.ts";
import type { Destination } from "./guard.ts";
import { homesOf, type Planner } from "./planner.ts";
import { isTeamsPath, leadsToToolsPath } from "./removals.ts";
import { planSharedFile, type SharedFile } from "./shared-file.ts";

/** The order of the features' sections in a new file, which is the one that existing projects have. */
const KEY_ORDER = [
  "ignore",
  "commands",
  "subagents",
  "skills",
  "mcp",
  "hooks",
  "checks",
  "permissions",
  "rules",
];

/** Plans one change per shared file, from all patches to it. */
export function planSharedFiles(planner: Planner): void {
  const files = new Map<string, SharedFile>();
  addPatches(planner, files);
  addAccounts(planner, files);
  for (const [real, file] of files) {
    file.patches.sort((a, b) => KEY_ORDER.indexOf(a.feature) - KEY_ORDER.indexOf(b.feature));
    if (file.features.length > 0 && !planner.wanted.has(real)) planSharedFile(planner, file);
    planner.wanted.add(real);
  }
}

function addPatches(planner: Planner, files: Map<string, SharedFile>): void {
  const { guard, parts } = planner.run;
  for (const part of parts) {
    const { emission, output } = part;
    const { root, feature } = emission.job;
    for (const patch of emission.artifacts) {
      if ("content" in patch) continue;
      const claim = sharedClaimAt(emission.adapter.claims, patch.path);
      const file = fileAt(files, guard.locate(root, patch.path, homesOf(emission)), claim);
      file.managed.push(...managedBy(claim, planner.sweeps(part) && !claim?.personal));
      file.patches.push({ patch, feature, claim, output });
      if (output) file.features.push(feature);
    }
  }
}

function addAccounts(planner: Planner, files: Map<string, SharedFile>): void {
  const { guard, superseded } = planner.run;
  for (const earlier of superseded) {
    const { output, binding } = earlier;
    for (const path in output.entries) {
      const claim = binding && sharedClaimAt(binding.adapter.claims, path);
      if (output.fromLock && !(claim && isTeamsPath(binding, path))) continue;
      const destination = guard.locate(rootOf(output, guard.disk.context.cwd), path, homesOf(binding));
      const isAstray = output.fromLock && destination.linked && !files.has(destination.real) &&
        !leadsToToolsPath(planner, earlier, destination);
      if (isAstray) continue;
      const file = fileAt(files, destination, claim);
      file.managed.push(...managedBy(claim));
      file.accounts.push({ output, path });
      file.features.push(output.feature);
    }
  }
}

function fileAt(
  files: Map<string, SharedFile>,
  destination: Destination,
  claim: SharedClaim | undefined,
): SharedFile {
  const file = files.getOrInsertComputed(destination.real, () => ({
    destination,
    format: claim?.format ?? formatOf(destination.path),
    isClaimed: false,
    managed: [],
    patches: [],
    accounts: [],
    features: [],
  }));
  if (claim) file.isClaimed = true;
  return file;
}

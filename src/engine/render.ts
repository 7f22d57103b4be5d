import { omit } from "../base/data.ts";
import type { PatchArtifact, SharedClaim } from "../features/artifact.ts";
import { type Format, formatOf, stringifyData } from "../formats/data.ts";
import type { Emission } from "./emit.ts";
import { sharedClaimAt } from "./plan/claims.ts";
import { managedBy } from "./plan/collections.ts";
import { Entries } from "./plan/entries.ts";

export interface RenderedFile {
  content: string | Uint8Array;
  executable?: boolean;
  sources?: readonly string[];
  /** Set for a shared file: its entries, with their ids. */
  shared?: { format: Format; entries: Entries; ids: string[] };
}

/** The files of these emissions, as they would be in an empty project. */
export function render(
  ...emissions: Pick<Emission, "adapter" | "artifacts">[]
): Record<string, RenderedFile> {
  const files: Record<string, RenderedFile> = {};
  const patches: { patch: PatchArtifact; claim?: SharedClaim }[] = [];
  for (const { adapter, artifacts } of emissions) {
    for (const artifact of artifacts) {
      if ("content" in artifact) files[artifact.path] = artifact;
      else patches.push({ patch: artifact, claim: sharedClaimAt(adapter.claims, artifact.path) });
    }
  }
  for (const [path, group] of Map.groupBy(patches, ({ patch }) => patch.path)) {
    const { format = formatOf(path), fold } = group[0].claim ?? {};
    const entries = new Entries(group.flatMap(({ claim }) => managedBy(claim)));
    const ids = group.flatMap(({ patch }) => entries.want(patch.data, true));
    const { data } = entries.reconcile({}, { written: new Map(), held: new Set() });
    const defaults = omit(Object.assign({}, ...group.map(({ patch }) => patch.defaults)), Object.keys(data));
    files[path] = {
      content: stringifyData({ ...defaults, ...data }, format, { fold }),
      shared: { format, entries, ids },
    };
  }
  return files;
}

import { isData } from "../../base/data.ts";
import type { PatchArtifact, SharedClaim } from "../../features/artifact.ts";

/** Whether the file is written even when the patch holds nothing. */
export function needsFile({ claim, patch }: { patch: PatchArtifact; claim?: SharedClaim }): boolean {
  return Boolean(claim?.dedicated || patch.creates);
}

/** Whether anything but empty objects and lists is in it. */
export function hasContent(value: unknown): boolean {
  if (Array.isArray(value)) return value.length > 0;
  return isData(value) ? Object.values(value).some(hasContent) : value !== undefined;
}

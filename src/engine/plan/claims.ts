import { isWithin, nameOf, shorten } from "../../base/paths.ts";
import type { Claim, SharedClaim } from "../../features/artifact.ts";
import type { Binding } from "../emit.ts";

export function covers(claim: Claim, path: string): boolean {
  if (claim.kind === "folder") {
    const start = claim.nested ? `/${path}`.indexOf(`/${claim.path}/`) : 0;
    const within = path.slice(Math.max(start, 0));
    return isWithin(claim.path, within) && (claim.holds?.(shorten(claim.path, within)) ?? true);
  }
  return claim.path === path ||
    (claim.kind === "file" && Boolean(claim.nested) && nameOf(path) === nameOf(claim.path));
}

export function sharesPaths(one: Binding, other: Binding): boolean {
  const overlap = (a: Claim, b: Claim): boolean => isWithin(a.path, b.path) || isWithin(b.path, a.path);
  return one.job.root === other.job.root &&
    one.adapter.claims.some((a) => other.adapter.claims.some((b) => overlap(a, b)));
}

export function sharedClaimAt(claims: readonly Claim[], path: string): SharedClaim | undefined {
  return claims.find((claim): claim is SharedClaim => claim.kind === "shared" && claim.path === path);
}

import { Buffer } from "node:buffer";
import { RulesyncError } from "../base/errors.ts";
import { childOf, foldName, isPlainPath, isWithin, nameOf, parentOf } from "../base/paths.ts";
import type { Tree } from "../host/tree.ts";
import type { Drift } from "./drift.ts";
import { digest, refuseLink } from "./integrity.ts";
import type { FileContent } from "./origin.ts";
import type { InstallPlan } from "./plan.ts";

/** What the `gh` and `apm` locks say of files that go straight into the tools' folders. */
interface Deployed {
  deployed_files: string[];
  content_hash?: string;
}

/** The files of one lock entry, by their path in `tree`. */
export interface Deployment {
  name: string;
  tree: Tree;
  files: FileContent[];
  /** They are what the lock recorded. */
  isIntact: boolean;
}

export function recordOf(files: readonly FileContent[]): Required<Deployed> {
  const sorted = files.toSorted((a, b) => a.path < b.path ? -1 : 1);
  return { deployed_files: sorted.map(({ path }) => path), content_hash: `sha256:${digest(sorted, true)}` };
}

/** What is on disk of a lock entry. A lock comes with a checkout, so it can speak only for files in `dirs`. */
export function findDeployed(name: string, tree: Tree, dirs: readonly string[], entry: Deployed): Deployment {
  const paths = entry.deployed_files.filter((path) =>
    isPlainPath(path) && dirs.some((dir) => isWithin(dir, path))
  );
  const files = paths.filter((path) => tree.kind(path) === "file").map((path) => {
    if (tree.list(parentOf(path)).some(({ name, link }) => link && name === nameOf(path))) {
      refuseLink(tree, path);
    }
    return { path, content: tree.bytes(path)! };
  });
  return { name, tree, files, isIntact: recordOf(files).content_hash === entry.content_hash };
}

/** How the files on disk differ from their lock entry, if they do. */
export function driftOf({ isIntact, files }: Deployment, about: Omit<Drift, "status">): Drift[] {
  if (isIntact) return [];
  return [{ status: files.length > 0 ? "changed" : "not-installed", ...about }];
}

/** The updates that lead from what was deployed to what is wanted. Only what the lock vouches for goes unsaved. */
export function planDeployment(
  present: readonly Deployment[],
  wanted: readonly Deployment[],
): Pick<InstallPlan, "updates" | "replaced"> {
  const places = (deployments: readonly Deployment[]): [string, Deployment, FileContent][] =>
    deployments.flatMap((owner) =>
      owner.files.map((
        file,
      ): [string, Deployment, FileContent] => [childOf(owner.tree.root, file.path), owner, file])
    );
  const vouched = new Set(places(present.filter(({ isIntact }) => isIntact)).map(([place]) => place));
  const plan: Pick<InstallPlan, "updates" | "replaced"> = { updates: [], replaced: [] };
  const update = (
    tree: Tree,
    file: Pick<FileContent, "path" | "executable">,
    content: Uint8Array | null,
  ): void => {
    const isVouched = vouched.has(childOf(tree.root, file.path));
    const before = isVouched || tree.kind(file.path) !== "file" ? undefined : tree.bytes(file.path)!;
    if (before && (!content || Buffer.compare(before, content) !== 0)) {
      plan.replaced.push(tree.label(file.path));
    }
    plan.updates.push({ ...file, root: tree.root, content, backup: isVouched ? "none" : "quiet" });
  };

  const owners = new Map<string, [Deployment, FileContent]>();
  for (const [place, owner, file] of places(wanted)) {
    const [rival, other] = owners.get(foldName(place)) ?? [];
    if (rival && Buffer.compare(other!.content, file.content) !== 0) {
      throw new RulesyncError(`Both ${rival.name} and ${owner.name} would install this file`, {
        file: owner.tree.label(file.path),
        hint: "Select it from one of them only",
      });
    }
    owners.set(foldName(place), [owner, file]);
  }
  for (const [place, { tree }, { path }] of places(present)) {
    if (!owners.has(foldName(place))) update(tree, { path }, null);
  }
  for (const [owner, file] of owners.values()) {
    if (!present.includes(owner)) update(owner.tree, file, file.content);
  }
  return plan;
}

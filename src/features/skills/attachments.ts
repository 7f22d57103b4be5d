import { childOf, isPlainPath, isWithin } from "../../base/paths.ts";
import { type Entry, type Tree, walk } from "../../host/tree.ts";
import type { Notes } from "../adapter.ts";
import type { Attachment } from "../feature.ts";
import { Remarks } from "../notes.ts";
import { exclusionByLocation, exclusionByName } from "./exclusions.ts";

export const SKILL_FILE = "SKILL.md";

// A link may lead anywhere, so the walk has bounds.
const MOST = { depth: 12, file: 10_000, dir: 10_000, entries: 200_000, bytes: 100 * 1024 * 1024 };

const REMARKS = {
  credential: "Left out what may hold credentials",
  byproduct: "Left out the history of a nested repository",
  private: "Left out links into caches, system folders or the data of applications",
  hidden: "Left out hidden entries outside the skill's folder; copy them in to keep them",
  unusable: "Left out broken links, special files and names that not every system allows",
  limit: "Left out what is past the limits of 12 levels, 10,000 files or folders, and 100 MiB",
  outside: "Copied through links that leave the skill's folder",
};

type Remark = keyof typeof REMARKS;

/** Every file beside a skill's `SKILL.md` that is safe to copy to each tool. */
export function readAttachments(tree: Tree, dir: string, notes: Notes): Attachment[] {
  const remarks = new Remarks();
  const remark = (kind: Remark, path: string): void =>
    remarks.add("notice", `${tree.label(dir)}: ${REMARKS[kind]}`, path);
  const seen = { file: 0, dir: 0, entries: 0, bytes: 0 };
  let hasLinks = false;

  const objection = ({ kind, link }: Entry, path: string): Remark | undefined => {
    const byName = exclusionByName(path);
    if (byName) return byName;
    if (kind === "other" || !isPlainPath(path)) return "unusable";
    hasLinks ||= link;
    if (hasLinks) {
      const [real, home] = [tree.real(childOf(dir, path)), tree.real(dir)];
      const byLocation = exclusionByLocation(path, real, home);
      if (byLocation) return byLocation;
      if (link && !isWithin(home, real)) remark("outside", path);
    }
    const isTooDeep = kind === "dir" && path.split("/").length > MOST.depth;
    if (isTooDeep) return "limit";
    seen[kind]++;
    return seen[kind] > MOST[kind] ? "limit" : undefined;
  };
  const paths = walk(tree, dir, (entry, path) => {
    if (path.toLowerCase() === SKILL_FILE.toLowerCase()) return false;
    seen.entries++;
    const reason = seen.entries > MOST.entries ? "limit" : objection(entry, path);
    if (reason && (reason !== "byproduct" || path === ".git")) remark(reason, path);
    return !reason;
  });

  const files: Attachment[] = [];
  for (const path of paths) {
    const file = childOf(dir, path);
    const content = seen.bytes > MOST.bytes ? undefined : tree.bytes(file);
    seen.bytes += content?.length ?? 0;
    if (!content || seen.bytes > MOST.bytes) remark("limit", path);
    else files.push({ path, content, executable: tree.isExecutable(file) });
  }
  remarks.tell(notes);
  return files;
}

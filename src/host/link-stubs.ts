// With `core.symlinks=false`, Git checks a link out as a small file that holds its target. Written over, it
// would be committed as a link to nonsense. So it is read as the link that every other clone has.
import { Buffer } from "node:buffer";
import { childOf, parentOf, resolve, shorten, upwardFrom } from "../base/paths.ts";
import type { Context } from "./context.ts";
import { folderNamedIn } from "./git-folder.ts";
import { circularLink, MOST_LINKS, realLocation } from "./links.ts";
import { lstat, wholeFile } from "./probes.ts";
import { indexEntries, LINK_MODE } from "./repository.ts";
import { folderEntry, type Storage, SYSTEM } from "./storage.ts";
import { repositoryRoot } from "./upward.ts";

const LONGEST_TARGET = 1024;
/** How the index stores a link's mode. Without these bytes it holds no link, and Git need not be asked. */
const LINK_MODE_BYTES = Buffer.from([0, 0, 0xa0, 0]);

/** The links of the index that was last read, since one command looks at the disk several times. */
let known: { index: Buffer; links: string[] } | undefined;

/** The disk, with each stub in the project's repository standing for its link. */
export function storageFor(context: Context): Storage {
  const stubs = findStubs(context);
  if (stubs.size === 0) return SYSTEM;
  const real = (path: string, hops = 0): string => {
    if (hops > MOST_LINKS) throw circularLink(path);
    const found = SYSTEM.real(path);
    const stub = upwardFrom(found).find((place) => stubs.has(place));
    return stub ? real(childOf(stubs.get(stub)!, shorten(stub, found)), hops + 1) : found;
  };
  return {
    ...SYSTEM,
    real,
    kind: (path) => SYSTEM.kind(real(path)),
    list: (dir) =>
      SYSTEM.list(dir).map((entry) =>
        stubs.has(childOf(dir, entry.name)) ? folderEntry(entry.name, "link") : entry
      ),
  };
}

/** Where each stub leads, by its real path. */
function findStubs(context: Context): Map<string, string> {
  const stubs = new Map<string, string>();
  const top = repositoryRoot(context);
  for (const path of top === undefined ? [] : linksWithoutSupport(top, context.os)) {
    const stub = childOf(realLocation(top!), path);
    const found = lstat(stub);
    if (!found?.isFile() || found.size === 0 || found.size > LONGEST_TARGET) continue;
    const target = String(wholeFile(stub));
    // One that someone has already filled with text is a file like any other.
    if (!/[\n\0]/.test(target)) stubs.set(stub, resolve(parentOf(stub), target));
  }
  return stubs;
}

/** The links that the repository tracks, if its checkout may lack them. */
function linksWithoutSupport(top: string, os: string): string[] {
  const gitDir = gitFolderOf(top);
  // On Windows the setting often stands in the system's config.
  if (os !== "win32" && !turnsLinksOff(gitDir)) return [];
  const index = bytesOrNothing(childOf(gitDir, "index"));
  if (!index.includes(LINK_MODE_BYTES)) return [];
  if (!known?.index.equals(index)) {
    const links = indexEntries(top)?.filter(({ mode }) => mode === LINK_MODE) ?? [];
    known = { index, links: links.map(({ path }) => path) };
  }
  return known.links;
}

/** In a linked worktree or a submodule, `.git` is a file that names the folder. */
function gitFolderOf(top: string): string {
  const dotGit = childOf(top, ".git");
  if (SYSTEM.kind(dotGit) !== "file") return dotGit;
  return folderNamedIn(dotGit, String(bytesOrNothing(dotGit)));
}

function turnsLinksOff(gitDir: string): boolean {
  const isWorktree = parentOf(gitDir).endsWith("/worktrees");
  const config = bytesOrNothing(childOf(isWorktree ? parentOf(parentOf(gitDir)) : gitDir, "config"));
  return /^\s*symlinks\s*=\s*(?:false|no|off|0)\b/im.test(String(config));
}

function bytesOrNothing(path: string): Buffer {
  try {
    return wholeFile(path);
  } catch {
    return Buffer.alloc(0);
  }
}

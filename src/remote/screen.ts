import { isUtf8 } from "node:buffer";
import { RulesyncError } from "../base/errors.ts";
import { findHidden } from "../base/hidden.ts";
import { quoted } from "./names.ts";
import type { FileContent } from "./origin.ts";

const LFS_POINTER = /^version https:\/\/(?:git-lfs|hawser)\.github\.com\/spec\/v1\r?\n[^]*\boid sha256:/;
const LFS_POINTER_BYTES = 1024;

const decoder = new TextDecoder();

/** Why a download must not be taken, if there is a reason. `wayOut` tells how to go on without the file. */
function objectionTo({ path, content }: FileContent, wayOut: string): RulesyncError | undefined {
  // One bad byte must not hide a text from the check.
  const isBinary = content.includes(0) && !isUtf8(content) && !/\.md$/i.test(path);
  if (isBinary) return undefined;
  const text = decoder.decode(content);
  if (content.length < LFS_POINTER_BYTES && LFS_POINTER.test(text)) {
    return new RulesyncError(`${quoted(path)} arrived as a Git LFS pointer, without its content`, {
      hint: `Install Git LFS and use the "git" transport, or ${wayOut}`,
    });
  }
  const hidden = findHidden(text);
  return hidden && new RulesyncError(
    `${
      quoted(path)
    } holds ${hidden.summary} from line ${hidden.line}, which a model reads and a reviewer does not see`,
    { hint: `Ask its author to remove them, or ${wayOut}` },
  );
}

/** Refuses the files on an objection. What a lock already vouches for was accepted before, so it only warns. */
export function screen(
  files: readonly FileContent[],
  wayOut: (path: string) => string,
  warnIfLocked?: (message: string) => void,
): void {
  for (const file of files) {
    const objection = objectionTo(file, wayOut(file.path));
    if (!objection) continue;
    if (!warnIfLocked) throw objection;
    warnIfLocked(objection.message);
  }
}

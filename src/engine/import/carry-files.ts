// Carries the edits to a skill's attachments, and to their modes, into its source.
import { isUtf8 } from "node:buffer";
import { childOf, nameOf, parentOf } from "../../base/paths.ts";
import type { Notes } from "../../features/adapter.ts";
import type { Attachment, Item } from "../../features/feature.ts";
import type { Sides } from "../../features/merge-data.ts";
import { toBytes } from "../../host/tree.ts";
import { filesOf, sameBytes, sameFile } from "./items.ts";
import { mergeText } from "./merge-text.ts";

/** `id` is the tool's, and marks its version of a file that both sides changed. */
export function carryFiles(items: Sides<Item>, id: string, notes: Notes): Attachment[] | undefined {
  if (!items.ours.files) return undefined;
  const [before, files, after] = [items.base, items.ours, items.theirs].map(filesOf);
  for (const path of new Set([...before.keys(), ...after.keys()])) {
    const [base, ours, theirs] = [before.get(path), files.get(path), after.get(path)];
    if (sameFile(base, theirs) || sameFile(ours, theirs)) continue;
    const report = (outcome: string): void => {
      const [source, file] = [items.ours, items.theirs].map(({ source }) => childOf(parentOf(source), path));
      notes.note("notice", `Conflict: ${source} and ${file} were both changed. ${outcome}`);
    };
    if (!theirs) {
      if (sameFile(base, ours)) files.delete(path);
      else report("The source stays, though the other was removed");
    } else if (!ours) {
      if (sameBytes(base, theirs)) continue;
      files.set(path, theirs);
      if (base) report("The source was removed, and is back as the edited file");
    } else {
      const content = mergeContent(base, ours, theirs);
      const executable = base?.executable === theirs.executable ? ours.executable : theirs.executable;
      files.set(path, { path, content: content ?? ours.content, executable });
      if (content) continue;
      // Both versions of a line in one program would break it.
      const beside = freePath(path, id, files);
      files.set(beside, { ...theirs, path: beside });
      report(`Both are kept: the tool's is ${beside}`);
    }
  }
  return [...files.values()];
}

/** `undefined` for a conflict. */
function mergeContent(
  base: Attachment | undefined,
  ours: Attachment,
  theirs: Attachment,
): Uint8Array | undefined {
  if (sameBytes(base, theirs) || sameBytes(ours, theirs)) return ours.content;
  if (sameBytes(base, ours)) return theirs.content;
  const contents = [base?.content, ours.content, theirs.content];
  if (!contents.every((content) => content && isUtf8(content) && !content.includes(0))) return undefined;
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  // Between two marks, the blank lines at either end are merged like any others.
  const [was, mine, now] = contents.map((content) => `\0\n${decoder.decode(content)}\n\0`);
  const { text, conflicts } = mergeText({ base: was, ours: mine, theirs: now });
  return conflicts.length === 0 ? toBytes(text.slice(2, -2)) : undefined;
}

function freePath(path: string, id: string, taken: ReadonlyMap<string, Attachment>): string {
  const name = nameOf(path).replace(/(?<=.)(\.[^.]*)?$/, (ending) => `-${id}${ending}`);
  const beside = path.slice(0, -nameOf(path).length) + name;
  return taken.has(beside) ? freePath(beside, id, taken) : beside;
}

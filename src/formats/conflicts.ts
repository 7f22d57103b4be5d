import { RulesyncError } from "../base/errors.ts";
import { withoutCodeBlocks } from "./markdown-code.ts";

const MARKER = /^(<{7}|>{7})(?: |$)/gm;

export interface Conflict {
  /** Of its first marker. */
  line: number;
  /** Both ends are there, and so both versions. Otherwise one marker was left behind. */
  isWhole: boolean;
}

export const CONFLICT_HINT = "Resolve it, and remove the marker lines";

/** The markers that Git leaves in a file. In Markdown, a code block may show some. */
export function findConflict(text: string, { isMarkdown = false } = {}): Conflict | undefined {
  if (!text.includes("<<<<<<<") && !text.includes(">>>>>>>")) return undefined;
  const markers = [...(isMarkdown ? withoutCodeBlocks(text) : text).matchAll(MARKER)];
  if (markers.length === 0) return undefined;
  const [{ 1: first, index }] = markers;
  // A side that opens a code block may hide the last marker in it.
  const isWhole = first[0] === "<" && text.includes("\n>>>>>>>", index);
  return { line: text.slice(0, index).split("\n").length, isWhole };
}

export function conflictError(file: string, { line }: Conflict): RulesyncError {
  const options = { code: "MERGE_CONFLICT", file, line, column: 1, hint: CONFLICT_HINT };
  return new RulesyncError("The file holds a merge conflict", options);
}

/** A tool that got both versions would follow either. */
export function refuseConflict(text: string, file: string, options?: { isMarkdown: boolean }): void {
  const conflict = findConflict(text, options);
  if (conflict?.isWhole) throw conflictError(file, conflict);
}

import { RulesyncError } from "../base/errors.ts";
import { withoutCodeBlocks } from "./markdown-code.ts";

const MARKER = /^(?:<{7}|>{7})(?: |$)/m;

/** The error for a text that Git left its conflict markers in. In Markdown, a code block may show some. */
export function conflictIn(
  text: string,
  file: string,
  { isMarkdown = false } = {},
): RulesyncError | undefined {
  if (!text.includes("<<<<<<<") && !text.includes(">>>>>>>")) return undefined;
  const offset = (isMarkdown ? withoutCodeBlocks(text) : text).search(MARKER);
  if (offset < 0) return undefined;
  return new RulesyncError("The file holds a merge conflict", {
    code: "MERGE_CONFLICT",
    file,
    line: text.slice(0, offset).split("\n").length,
    column: 1,
    hint: "Resolve it, and remove the marker lines",
  });
}

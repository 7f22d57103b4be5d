const FENCE = /^[ \t>]*(?:(?:[-*+]|\d+[.)]) +)?(`{3,}(?!.*`)|~{3,})(.*)/;
const LIST_ITEM = /^ {0,3}(?:[-*+]|\d+[.)])\s/;
const INDENTED = /^(?: {4}|\t)/;
/** Code within a line cannot reach past one of these. */
const BLOCK_START = /(?=\n[ \t]*(?:\n|#|\||[-*+] |\d+[.)] ))/;

function blanked(text: string): string {
  return text.replace(/[^\n]+/g, (line) => " ".repeat(line.length));
}

/** Markdown with spaces in place of its code blocks, so that every offset stays the same. */
export function withoutCodeBlocks(text: string): string {
  let fence: string | undefined;
  let isInList = false;
  let followsProse = false;
  const lines = text.split("\n").map((line) => {
    const [, marks, rest] = FENCE.exec(line) ?? [];
    const isCode = Boolean(fence ?? marks) || (INDENTED.test(line) && !isInList && !followsProse);
    if (!fence) fence = marks;
    else if (marks?.startsWith(fence) && rest.trim() === "") fence = undefined;
    followsProse = !isCode && line.trim() !== "";
    if (followsProse) isInList = LIST_ITEM.test(line) || (isInList && /^\s/.test(line));
    return isCode ? blanked(line) : line;
  });
  return lines.join("\n");
}

/** The same, also without `code` within lines and HTML comments. */
export function withoutCode(text: string): string {
  const prose = withoutCodeBlocks(text).split(BLOCK_START).map(withoutSpans).join("");
  return prose.replace(/<!--[^]*?(?:-->|$)/g, blanked);
}

/** A run of backticks is closed by the next run of the same length. */
function withoutSpans(paragraph: string): string {
  const runs = [...paragraph.matchAll(/`+/g)];
  const closers = new Map<number, number>();
  const latest = new Map<string, number>();
  for (const { 0: marks, index } of runs) {
    if (latest.has(marks)) closers.set(latest.get(marks)!, index + marks.length);
    latest.set(marks, index);
  }
  let kept = "";
  for (const [start, end] of [...closers].sort(([a], [b]) => a - b)) {
    if (start >= kept.length) {
      kept += paragraph.slice(kept.length, start) + blanked(paragraph.slice(start, end));
    }
  }
  return kept + paragraph.slice(kept.length);
}

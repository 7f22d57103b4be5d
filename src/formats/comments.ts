import type { Format } from "./data.ts";

/** Quoted text is matched too, so that what looks like a comment inside it is passed over. */
const TOKENS: Record<Format, RegExp | undefined> = {
  json: /"(?:[^"\\\n]|\\.)*"|(\/\/.*|\/\*[^]*?\*\/)/g,
  toml: /"""(?:[^\\]|\\[^])*?"{3,5}|'''[^]*?'{3,5}|"(?:[^"\\\n]|\\.)*"|'[^'\n]*'|(#.*)/g,
  // YAML's text need not be quoted, so this also takes some text for a comment.
  yaml: /(?<=^|[\s"'\]}])(#.*)/gm,
  lines: undefined,
};

function commentsIn(text: string, format: Format): string[] {
  const tokens = TOKENS[format];
  return tokens ? Array.from(text.matchAll(tokens), ([, comment]) => comment?.trim()).filter(Boolean) : [];
}

/** Whether `before` holds a comment more often than `after` does. */
export function dropsComment(before: string, after: string, format: Format): boolean {
  const kept = Map.groupBy(commentsIn(after, format), (comment) => comment);
  return commentsIn(before, format).some((comment) => kept.get(comment)?.pop() === undefined);
}

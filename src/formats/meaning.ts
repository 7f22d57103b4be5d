import { isData } from "../base/data.ts";
import { RulesyncError } from "../base/errors.ts";
import { decodeText } from "../host/tree.ts";
import { dropsComment } from "./comments.ts";
import { type Format, formatOf, parseData } from "./data.ts";
import { findFrontmatter } from "./frontmatter.ts";
import { parseMarkdown } from "./markdown.ts";
import { sameProse } from "./prose.ts";

/** `commented`: the same, but that the file on disk has comments of its own in its frontmatter. */
export type Meaning = "same" | "commented" | "different";

/** Keys that are all plain names match nothing twice. Among patterns, the first or the last match may win. */
const PLAIN_KEY = /^[\w$-]+$/;

/** A file of rules with no ending. */
const PLAIN_TEXT = /(?:^|\/)\.\w+(?:rules|hints)$/;

/** Whether a file says what we would write there, in another layout. What cannot be read is different. */
export function compareMeaning(path: string, found: Uint8Array, wanted: Uint8Array): Meaning {
  const isMarkdown = /\.(?:mdc?|markdown)$/i.test(path);
  const format = formatOf(path);
  const isPlainText = PLAIN_TEXT.test(path);
  if (!isMarkdown && !isPlainText && format === "lines") return "different";
  try {
    const [one, other] = [found, wanted].map((bytes) => decodeText(bytes, path).replaceAll("\r\n", "\n"));
    if (isPlainText) return one.trim() === other.trim() ? "same" : "different";
    if (isMarkdown) return compareMarkdown(one, other, path);
    return sameDocument(one, other, format, path) ? "same" : "different";
  } catch (error) {
    if (error instanceof RulesyncError) return "different";
    throw error;
  }
}

function sameDocument(found: string, wanted: string, format: Format, path: string): boolean {
  const [one, other] = [found, wanted].map((text) => parseData(text, format, path, { refuseReserved: true }));
  return sameValue(one, other) && !dropsComment(found, wanted, format) &&
    !dropsComment(wanted, found, format) &&
    // Not every reader of JSON takes a trailing comma.
    (!path.endsWith(".json") || isStrictJson(found) === isStrictJson(wanted));
}

function compareMarkdown(found: string, wanted: string, path: string): Meaning {
  const [one, other] = [found, wanted].map((text) => parseMarkdown(text, path));
  if (!sameValue(one.frontmatter, other.frontmatter) || !sameProse(one.body, other.body)) return "different";
  const [head, wantedHead] = [found, wanted].map((text) => findFrontmatter(text, path));
  const [yaml, wantedYaml] = [head?.yaml ?? "", wantedHead?.yaml ?? ""];
  // Our reader forgives text above the frontmatter, and the tools do not.
  if ((head?.preamble.trim() ?? "") !== (wantedHead?.preamble.trim() ?? "")) return "different";
  // The values are equal, so any other "#" is a comment's.
  const extraComments = yaml.split("#").length - wantedYaml.split("#").length;
  if (dropsComment(commentLines(wantedYaml), yaml, "yaml") || extraComments < 0) return "different";
  return extraComments > 0 ? "commented" : "same";
}

function commentLines(yaml: string): string {
  return yaml.match(/^#.*/gm)?.join("\n") ?? "";
}

function sameValue(one: unknown, other: unknown): boolean {
  if (Array.isArray(one) && Array.isArray(other)) {
    return one.length === other.length && one.every((item, index) => sameValue(item, other[index]));
  }
  if (!isData(one) || !isData(other)) return JSON.stringify(one) === JSON.stringify(other);
  const [keys, otherKeys] = [Object.keys(one), Object.keys(other)];
  const isOrdered = !keys.every((key) => PLAIN_KEY.test(key));
  return keys.length === otherKeys.length &&
    keys.every((key, index) => (!isOrdered || key === otherKeys[index]) && sameValue(one[key], other[key]));
}

function isStrictJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

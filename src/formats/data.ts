import type { Data } from "../base/data.ts";
import type { Position } from "../base/errors.ts";
import { CODECS, editDocument, keepingLineEndings, positionIn, readDocument } from "./document.ts";
import { type KeyPath, withoutBom } from "./syntax.ts";
import { writeToml } from "./toml.ts";
import { identical, present } from "./values.ts";
import { MINIMAL, writeYaml } from "./yaml-write.ts";

/** `json` reads comments and trailing commas too. `lines` is a text file as `{ lines: string[] }`. */
export type Format = "json" | "toml" | "yaml" | "lines";

export function formatOf(path: string): Format {
  if (/\.jsonc?$/.test(path)) return "json";
  if (path.endsWith(".toml")) return "toml";
  return /\.ya?ml$/.test(path) ? "yaml" : "lines";
}

/**
 * The object in a file; an empty file is an empty object. A failure names the file, line and cause. The keys
 * `__proto__`, `constructor` and `prototype` are left out, or with `refuseReserved` are an error.
 */
export function parseData(text: string, format: Format, file: string, { refuseReserved = false } = {}): Data {
  if (text.trim() === "") return {};
  if (format === "lines") return { lines: withoutBom(text).trimEnd().split(/\r?\n/) };
  return readDocument(text, CODECS[format], file, refuseReserved).data;
}

/** A new file's text, ending in one newline. `undefined` is left out. `fold` is for YAML's long lines. */
export function stringifyData(data: Data, format: Format, { fold = true } = {}): string {
  if (format === "lines") return `${(data.lines as string[] ?? []).join("\n")}\n`;
  if (format === "json") return `${JSON.stringify(data, null, 2)}\n`;
  if (format === "toml") return writeToml(present(data, true));
  return writeYaml(data, fold ? MINIMAL : { ...MINIMAL, width: Infinity }) || "{}\n";
}

/** Edits `source` so that it parses to `data`, key order included, and keeps its comments and layout. */
export function updateData(source: string, data: Data, format: Format, file: string): string {
  return keepingLineEndings(source, (text) => {
    if (format === "lines" || text.trim() === "") {
      return identical(parseData(text, format, file), data) ? text : stringifyData(data, format);
    }
    const read = readDocument(text, CODECS[format], file);
    if (identical(read.data, data)) return text;
    // A file in our own layout has nothing else to keep, and stays the same as one written from scratch.
    if (text === stringifyData(read.data, format)) return stringifyData(data, format);
    return editDocument(text, read, data, CODECS[format], file);
  });
}

/** Where the key or item at `path` stands, or else its nearest parent. For messages only: it may be slow. */
export function positionOf(text: string, format: Format, path: KeyPath): Position {
  if (format !== "lines") return positionIn(text, CODECS[format], path);
  return { line: typeof path[1] === "number" ? path[1] + 1 : 1 };
}

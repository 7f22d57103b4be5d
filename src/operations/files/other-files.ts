import { Buffer, isUtf8 } from "node:buffer";
import { foldName, isPlainPath, parentOf } from "../../base/paths.ts";
import type { Attachment } from "../../features/feature.ts";
import { refuse } from "./place.ts";

/** A file beside a skill's `SKILL.md`, as it travels in JSON. */
export interface OtherFile {
  name: string;
  body: string;
  encoding?: "utf-8" | "base64";
  /** By default a file keeps its mode, and a new one is executable if it starts with `#!`. */
  executable?: boolean;
}

interface Decoded extends Omit<Attachment, "executable"> {
  executable?: boolean;
}

export function encodeOtherFile({ path, content, executable }: Attachment): OtherFile {
  const encoding = isUtf8(content) ? "utf-8" : "base64";
  const body = Buffer.from(content).toString(encoding);
  return { name: path, body, encoding, executable: executable || undefined };
}

/** Paths are relative to the skill's folder, whose own file is named `main`. */
export function decodeOtherFiles(files: readonly OtherFile[], main: string): Decoded[] {
  const decoded = files.map((file) => ({
    path: pathOf(file, main),
    content: bytesOf(file),
    executable: file.executable,
  }));
  assertDistinct(decoded.map(({ path }) => path));
  return decoded;
}

export function isScript(content: Uint8Array): boolean {
  return String.fromCharCode(...content.subarray(0, 2)) === "#!";
}

function pathOf({ name }: OtherFile, main: string): string {
  const path = name.replace(/^\.\//, "");
  if (isPlainPath(path) && foldName(path) !== foldName(main)) return path;
  const hint = "Use a path inside the skill's folder, such as references/logo.png";
  return refuse(`Invalid name for other file ${name}`, undefined, hint);
}

function bytesOf({ name, body, encoding = "utf-8" }: OtherFile): Uint8Array {
  const bytes = Buffer.from(body, encoding);
  if (encoding === "utf-8") return bytes;
  const standard = bytes.toString("base64");
  const urlSafe = standard.replaceAll("+", "-").replaceAll("/", "_");
  const spellings = [standard, urlSafe].flatMap((text) => [text, text.replace(/={1,2}$/, "")]);
  return spellings.includes(body) ? bytes : refuse(`Invalid base64 body for other file ${name}`);
}

function assertDistinct(paths: readonly string[]): void {
  const names = new Set(paths.map(foldName));
  if (names.size < paths.length) refuse("Two other files have the same name");
  for (const path of paths) {
    for (let dir = parentOf(path); dir !== ""; dir = parentOf(dir)) {
      if (names.has(foldName(dir))) {
        refuse(`${dir} cannot be both a file and a folder`, undefined, "Rename one");
      }
    }
  }
}

// Compares versions of a tool's file.
import { Buffer } from "node:buffer";
import { toBytes } from "../../host/tree.ts";
import { compacted, type Version } from "../state/base.ts";
import { withUnixNewlines } from "../state/record.ts";
import { wordsOf } from "./outline.ts";

type Content = Version["content"];

/** Git may have turned the line endings of a text. */
export function sameContent(version: Content, other: Content): boolean {
  if (version === undefined || other === undefined) return version === other;
  if (typeof version === "string") return version === withUnixNewlines(toBytes(other)) || version === other;
  const bytes = toBytes(other);
  return Buffer.compare(version, bytes) === 0 || Buffer.compare(compacted(version), compacted(bytes)) === 0;
}

/** Of two versions, the one that fewer words set apart from a file; among equals, the first. */
export function nearer(first: Version, second: Version, file: Uint8Array): Version {
  const wordsIn = (content: Content): string[] => wordsOf(withUnixNewlines(toBytes(content ?? "")));
  const words = wordsIn(file);
  const distanceOf = ({ content }: Version): number => {
    const surplus = new Map<string, number>();
    for (const word of words) surplus.set(word, (surplus.get(word) ?? 0) + 1);
    for (const word of wordsIn(content)) surplus.set(word, (surplus.get(word) ?? 0) - 1);
    return surplus.values().reduce((total, count) => total + Math.abs(count), 0);
  };
  return distanceOf(second) < distanceOf(first) ? second : first;
}

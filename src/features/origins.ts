import type { Position } from "../base/errors.ts";
import type { KeyPath } from "../formats/syntax.ts";
import type { Item } from "./feature.ts";

// A tool's block is checked by its adapter, long after the source was parsed.

interface Origin {
  file: string;
  locate(path: KeyPath): Position;
}

const origins = new WeakMap<object, Origin>();

/** Notes where a frontmatter or a document was read. */
export function remember(data: object, origin: Origin): void {
  origins.set(data, origin);
}

/** Nothing for data that was imported or merged, and so has no one text. */
export function originOf(data: object): Origin | undefined {
  return origins.get(data);
}

/** The item with another frontmatter, whose errors still name the lines of the first. */
export function withFrontmatter<T extends Item>(item: T, frontmatter: object): T {
  const origin = originOf(item.frontmatter);
  if (origin) remember(frontmatter, origin);
  return { ...item, frontmatter };
}

/** The file and line of a key in an item's frontmatter, for an error. */
export function placeOf(
  { source, frontmatter }: Item,
  ...path: KeyPath
): { file: string } & Partial<Position> {
  return { file: source, ...originOf(frontmatter)?.locate(path) };
}

import { RulesyncError } from "../base/errors.ts";
import { LIMITS } from "../base/limits.ts";
import { childOf, foldName, isAbsolute, join, parentOf, shorten, upwardFrom } from "../base/paths.ts";
import { listed } from "../base/words.ts";
import type { Context } from "../host/context.ts";
import { pathProblem, quoted } from "./names.ts";
import {
  type FileContent,
  isBelow,
  type ListedFile,
  ListingTooLarge,
  type Origin,
  type Pin,
  SOURCE_LIMITS,
} from "./origin.ts";

const MOST_LINKS = 8;

function assertWithinLimits(sizes: readonly number[]): void {
  const bytes = sizes.reduce((sum, size) => sum + size, 0);
  if (sizes.length <= SOURCE_LIMITS.files && bytes <= SOURCE_LIMITS.bytes) return;
  throw new RulesyncError("The selection is larger than the limit of 10,000 files or 100 MiB", {
    hint: "Select less",
  });
}

/** Each file under its own path and under that of every folder above it. */
function indexOf(files: readonly ListedFile[]): Map<string, ListedFile[]> {
  const index = new Map<string, ListedFile[]>([["", []]]);
  for (const file of files) for (const path of upwardFrom(file.path)) index.getOrInsert(path, []).push(file);
  return index;
}

/** The files of a source at one pin. */
export class Revision {
  readonly pin: Pin;
  readonly #context: Context;
  readonly #name: string;
  readonly #origin: Origin;
  readonly #targets = new Map<string, string>();
  #index: Promise<Map<string, ListedFile[]> | undefined> | undefined;

  constructor(context: Context, name: string, origin: Origin, pin: Pin) {
    this.#context = context;
    this.#name = name;
    this.#origin = origin;
    this.pin = pin;
  }

  warn(message: string): void {
    this.#context.warn(`${this.#name}: ${message}`);
  }

  /** Every file, with no link followed. `undefined` when the server cannot list them all. */
  async everything(): Promise<ListedFile[] | undefined> {
    return (await this.#indexed())?.get("");
  }

  /** The file at `path`, or every file below it. Links are followed as long as they stay in the source. */
  async list(path: string): Promise<ListedFile[]> {
    const index = await this.#indexed();
    if (!index) return await this.#origin.list(this.pin, path);
    const found: ListedFile[] = [];
    await this.#collect(index, path, path, [], found);
    return found;
  }

  /** As `list`, with no link followed. */
  listPlain(path: string): Promise<ListedFile[]> {
    return this.#origin.list(this.pin, path);
  }

  /** Reads those of the files that are safe to write on every system, and warns about the rest. */
  async read(files: readonly ListedFile[]): Promise<FileContent[]> {
    assertWithinLimits(files.map(({ size }) => size));
    const safe = this.#writable(files);
    if (safe.length === 0) return [];
    this.#context.progress?.(`${this.#name}: downloading`);
    const contents = await this.#origin.read(
      this.pin,
      safe.map((file) => ({ ...file, path: file.real ?? file.path })),
    );
    assertWithinLimits(contents.map(({ length }) => length));
    return safe.map(({ path, executable }, index) => ({ path, executable, content: contents[index] }));
  }

  #indexed(): Promise<Map<string, ListedFile[]> | undefined> {
    this.#index ??= this.#origin.list(this.pin, "").then(indexOf, (error) => {
      if (error instanceof ListingTooLarge) return undefined;
      throw error;
    });
    return this.#index;
  }

  /** Adds what is at `path` to `found`, as if it stood at `shown`. `trail` holds the links on the way there. */
  async #collect(
    index: Map<string, ListedFile[]>,
    path: string,
    shown: string,
    trail: readonly string[],
    found: ListedFile[],
  ): Promise<void> {
    const linkAbove = upwardFrom(path).map((above) => index.get(above)?.[0]).find(Boolean);
    const isBehindLink = linkAbove?.isLink && isBelow(linkAbove.path, path);
    const files = isBehindLink ? [linkAbove] : index.get(path) ?? [];
    await this.#readTargets(files);
    for (const file of files) {
      const place = isBehindLink ? shown : childOf(shown, shorten(path, file.path));
      const target = file.isLink ? this.#targetOf(file.path, trail) : undefined;
      const countBefore = found.length;
      if (target !== undefined) {
        const rest = isBehindLink ? shorten(file.path, path) : "";
        await this.#collect(index, childOf(target, rest), place, [...trail, file.path], found);
      }
      const isAsked = !isBehindLink || file.path === path;
      if (found.length === countBefore && isAsked) {
        found.push(place === file.path ? file : { ...file, path: place, real: file.path });
      }
      if (found.length > LIMITS.filesPerFolder) {
        throw new RulesyncError(
          `${quoted(shown)} holds more than the limit of ${LIMITS.filesPerFolder} files`,
        );
      }
    }
  }

  async #readTargets(files: readonly ListedFile[]): Promise<void> {
    const links = files.filter(({ path, isLink }) =>
      isLink && !this.#targets.has(path) && !pathProblem(path)
    );
    if (links.length === 0) return;
    const contents = await this.#origin.read(this.pin, links);
    links.forEach(({ path }, index) => this.#targets.set(path, new TextDecoder().decode(contents[index])));
  }

  /** `undefined` for a link that leaves the source or leads in a circle. */
  #targetOf(link: string, trail: readonly string[]): string | undefined {
    const text = this.#targets.get(link);
    if (!text || isAbsolute(text) || trail.includes(link) || trail.length === MOST_LINKS) return undefined;
    const target = join(parentOf(link), text).replace(/\/$/, "").replace(/^\.$/, "");
    return isBelow("..", target) || isBelow(target, link) ? undefined : target;
  }

  #writable(files: readonly ListedFile[]): ListedFile[] {
    const taken = new Set(files.flatMap(({ path }) => [...upwardFrom(parentOf(foldName(path)))]));
    const problemOf = ({ path, isRegular, isLink }: ListedFile): string | undefined => {
      if (isLink) return "a link that is not followed";
      if (!isRegular) return "a submodule or a special file";
      return pathProblem(path) ??
        (taken.has(foldName(path)) ? "another path differs only in case" : undefined);
    };
    const safe: ListedFile[] = [];
    const skipped: string[] = [];
    for (const file of files) {
      const problem = problemOf(file);
      if (problem) {
        skipped.push(`${quoted(file.path)} (${problem})`);
        continue;
      }
      safe.push(file);
      taken.add(foldName(file.path));
    }
    if (skipped.length > 0) this.warn(`Skipped ${listed(skipped, 20)}`);
    return safe;
  }
}

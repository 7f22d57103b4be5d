// A link that resolves from a source resolves from each output, and the other way round.
import { RulesyncError } from "../../base/errors.ts";
import { isWithin, nameOf, parentOf, resolve, upwardFrom } from "../../base/paths.ts";
import type { FeatureName } from "../../config/features.ts";
import type { Adapter } from "../../features/adapter.ts";
import type { Artifact } from "../../features/artifact.ts";
import type { Item } from "../../features/feature.ts";
import { FEATURES } from "../../features/mod.ts";
import { type Link, linksIn, spelled, withLinksFrom } from "../../features/moved-links.ts";
import { SILENT } from "../../features/notes.ts";
import { mayHoldReferences } from "../../formats/markdown-links.ts";
import type { Tree } from "../../host/tree.ts";
import { SHARED_ROOT } from "../../targets/shared-places.ts";

/** Where each item's file goes, both as absolute paths. */
type Moves = ReadonlyMap<string, string>;

/** The links of one project. `tree` is its working directory, from which each item's `source` is named. */
export class Links {
  readonly #tree: Tree;
  readonly #packageOf: (source: string) => string | undefined;
  readonly #resolving = new WeakMap<Item, Link[]>();
  readonly #linked = new WeakMap<readonly Item[], Item[]>();

  /** A package's sources may also speak from the absolute folder that `packageOf` gives. */
  constructor(tree: Tree, packageOf: (source: string) => string | undefined = () => undefined) {
    this.#tree = tree;
    this.#packageOf = packageOf;
  }

  /** Only the adapter knows where a text goes, so it runs once more if a link has to change. */
  following(adapter: Adapter<FeatureName>, feature: FeatureName, root: string): Adapter<FeatureName> {
    if (FEATURES[feature].kind !== "items") return adapter;
    return {
      ...adapter,
      emit: (input, context) => {
        const artifacts = adapter.emit(input, context);
        const movedBodies = this.#movedBodies(context.everyItem ?? input as Item[], feature, artifacts, root);
        if (movedBodies.size === 0) return artifacts;
        const moved = (input as Item[]).map((item) => ({
          ...item,
          body: movedBodies.get(item.source) ?? item.body,
        }));
        return adapter.emit(moved as never, { ...context, ...SILENT, movedBodies });
      },
    };
  }

  /**
   * A tool's items with their links leading from the files that `sourceFor` names. A link from one of them to
   * another then leads to that one's source. `keeps` may hold a link back, as it is typed.
   */
  reversed<T extends Item>(
    items: readonly T[],
    feature: FeatureName,
    sourceFor: (item: T) => string,
    keeps: (item: T, typed: string) => boolean = () => false,
  ): T[] {
    let moves: Moves | undefined;
    return items.map((item) => {
      const file = this.#absolute(item.source);
      const links = this.#outwardLinks(item, feature).filter(({ target }) => this.#exists(target));
      if (links.length === 0) return item;
      moves ??= new Map(items.map((one) => [this.#absolute(one.source), this.#absolute(sourceFor(one))]));
      const to = parentOf(moves.get(file)!);
      const movable = links.filter((link) => {
        const typed = item.body.slice(link.start, link.end);
        // A roundabout spelling would not come back as it was, and so would change the tool's file.
        return !keeps(item, typed) && spelled(link, typed, parentOf(file)) === typed;
      });
      return {
        ...item,
        body: withLinksFrom(item.body, movable.map((link) => followed(link, moves!, feature)), to),
      };
    });
  }

  /** A text that moves from one source file to another. */
  between(text: string, from: string, to: string): string {
    const [start, end] = [from, to].map((source) => parentOf(this.#absolute(source)));
    if (start === end) return text;
    return withLinksFrom(text, linksIn(text, start).filter(({ target }) => this.#exists(target)), end);
  }

  #movedBodies(
    items: readonly Item[],
    feature: FeatureName,
    artifacts: readonly Artifact[],
    root: string,
  ): Map<string, string> {
    const linked = this.#linked.getOrInsertComputed(
      items,
      () => items.filter((item) => this.#linksOf(item, feature).length > 0),
    );
    const bodies = new Map<string, string>();
    if (linked.length === 0) return bodies;
    const moves = this.#outputsOf(artifacts, root);
    for (const item of linked) {
      const output = moves.get(this.#absolute(item.source));
      if (!output) continue;
      const links = this.#linksOf(item, feature).map((link) => followed(link, moves, feature));
      const body = withLinksFrom(item.body, links, parentOf(output));
      if (body !== item.body) bodies.set(item.source, body);
    }
    return bodies;
  }

  #outputsOf(artifacts: readonly Artifact[], root: string): Moves {
    const outputs = new Map<string, string>();
    for (const artifact of artifacts.filter((artifact) => "content" in artifact)) {
      for (const source of artifact.sources ?? []) {
        outputs.getOrInsertComputed(this.#absolute(source), () => resolve(root, artifact.path));
      }
    }
    return outputs;
  }

  #linksOf(item: Item, feature: FeatureName): Link[] {
    return this.#resolving.getOrInsertComputed(
      item,
      () =>
        this.#outwardLinks(item, feature).flatMap((link) => {
          // The shared root file may not be generated yet.
          const isExpected = link.target === this.#absolute(SHARED_ROOT);
          if (isExpected || this.#exists(link.target)) return link;
          const folder = this.#packageOf(item.source);
          const target = folder && resolve(folder, link.path);
          return target && this.#exists(target) ? { ...link, target } : [];
        }),
    );
  }

  /** A skill's other files travel with it. */
  #outwardLinks({ body, source }: Item, feature: FeatureName): Link[] {
    if (!mayHoldReferences(body)) return [];
    const folder = parentOf(this.#absolute(source));
    const links = linksIn(body, folder);
    return hasFolder(feature) ? links.filter((link) => !isWithin(folder, link.target)) : links;
  }

  #absolute(source: string): string {
    return resolve(this.#tree.root, source);
  }

  /** What may not be looked at counts as absent. */
  #exists(path: string): boolean {
    try {
      return this.#tree.kind(path) !== undefined;
    } catch (error) {
      if (error instanceof RulesyncError) return false;
      throw error;
    }
  }
}

function hasFolder(feature: FeatureName): boolean {
  return "folder" in FEATURES[feature];
}

/** A link to another item, or into its folder, goes where that item goes. */
function followed(link: Link, moves: Moves, feature: FeatureName): Link {
  const moved = moves.get(link.target);
  if (moved) return { ...link, target: moved };
  const described = FEATURES[feature];
  if (described.kind !== "items" || !described.folder) return link;
  for (const folder of upwardFrom(link.target)) {
    const main = moves.get(`${folder}/${described.folder.main}`);
    if (main && nameOf(main) === described.folder.main) {
      return { ...link, target: parentOf(main) + link.target.slice(folder.length) };
    }
  }
  return link;
}

import { SOURCE_DIR } from "../config/load.ts";
import type { SourceEntry } from "../config/sources.ts";

export const TREES_DIR = `${SOURCE_DIR}/.curated`;

/** The features that are installed in a source's own tree. The others go to `<feature>/.curated/`. */
const TREE_FEATURES = ["checks", "ignore", "mcp", "hooks", "permissions"] as const;

export interface InstalledTree {
  /** As the config has it. */
  source: string;
  /** From the project's root. It is absent when the source has none of the features that were asked for. */
  path: string;
}

/** The end of a source's address, without its ref: hooks' commands hold it, so an update must not change it. */
function slugOf({ source, transport }: SourceEntry): string {
  const isShorthand = transport !== "npm" && /^(?:github:)?[\w-][\w.-]*\/[\w.-]+@/.test(source);
  const address = isShorthand ? source.replace(/@[^:]+/, "") : source.replace(/\/(?:tree|blob)\/[^/]+/, "");
  const names = address.toLowerCase().replace(/\.git\/*$/, "").split(/[\\/:]/).filter((name) =>
    /\w/.test(name)
  );
  return names.slice(-2).join("-").replace(/[^a-z\d]+/g, "-").replace(/^-|-$/g, "").slice(-80) || "source";
}

/** The name of each source's tree, in the config's order; `undefined` for a source that brings none. */
export function treeNames(sources: readonly SourceEntry[]): (string | undefined)[] {
  const taken = new Set<string>();
  return sources.map((entry) => {
    const features: readonly string[] = entry.features ?? [];
    if (!["*", ...TREE_FEATURES].some((feature) => features.includes(feature))) return undefined;
    let slug = slugOf(entry);
    for (let number = 2; taken.has(slug); number++) slug = `${slugOf(entry)}-${number}`;
    taken.add(slug);
    return slug;
  });
}

/** The source trees that `install` writes. They are the lowest layers, in this order. Nothing is read. */
export function installedTrees({ sources = [] }: { sources?: SourceEntry[] }): InstalledTree[] {
  return treeNames(sources).flatMap((name, index) =>
    name ? [{ source: sources[index].source, path: `${TREES_DIR}/${name}` }] : []
  );
}

import { childOf, foldName, nameOf, parentOf } from "../../base/paths.ts";
import { kebabCase } from "../../features/file-names.ts";

/** A name that some layer gives to something. */
export interface Use {
  name: string;
  /** The package's folder, if it is a package's. */
  folder?: string;
  /** Uses with one meaning are one thing, and so do not clash. */
  meaning?: string;
}

/**
 * Gives the name that the tools get for each use. Where names clash, every package's gains the package's name,
 * as in `api-deploy`, so that none depends on the order of the packages. The project's own stays.
 */
export function namesApart(uses: readonly Use[]): (use: Use) => string {
  const byName = Map.groupBy(uses, ({ name }) => foldName(name));
  const taken = new Set(byName.keys());
  const renamed = new Map<string, string>();
  const keyOf = ({ name, folder }: Use): string => `${folder}\n${name}`;
  for (const rivals of byName.values()) {
    if (new Set(rivals.map((use) => use.meaning ?? use)).size < 2) continue;
    const namesakes = Map.groupBy(rivals, ({ folder = "" }) => foldName(nameOf(folder)));
    for (const use of rivals) {
      if (use.folder === undefined) continue;
      const isAmbiguous = namesakes.get(foldName(nameOf(use.folder)))!.length > 1;
      const prefix = kebabCase(isAmbiguous ? use.folder : nameOf(use.folder), "package");
      const wanted = childOf(parentOf(use.name), `${prefix}-${nameOf(use.name)}`);
      let name = wanted;
      for (let number = 2; taken.has(foldName(name)); number++) name = `${wanted}-${number}`;
      taken.add(foldName(name));
      renamed.set(keyOf(use), name);
    }
  }
  return (use) => renamed.get(keyOf(use)) ?? use.name;
}

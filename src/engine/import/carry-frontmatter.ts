import { asData, canonical, type Data, isData, omit, pick, sameData, valueAt } from "../../base/data.ts";
import type { Notes } from "../../features/adapter.ts";
import type { Item } from "../../features/feature.ts";
import { carryData } from "../../features/merge-data.ts";
import { rebase } from "../../features/rebase.ts";

export interface FrontmatterEdit {
  owner: Item;
  /** The tool's item as it was, as it is, and as the source would make it now. */
  was: Item;
  now: Item;
  expected: Item | undefined;
  /** The key of the tool's own block. */
  block: string;
  /** What importing the file that an item generates would give. */
  readBack(item: Item): Item | undefined;
}

/** The owner's frontmatter with the edit in it. */
export function carryFrontmatter(edit: FrontmatterEdit, notes: Notes): Data {
  const { owner, was, now, expected = was, block } = edit;
  const [base, ours, theirs] = [was, expected, now].map(({ frontmatter }) => omit(frontmatter, ["targets"]));
  if (sameData(base, theirs)) return owner.frontmatter;
  const { agreed, disputed, conflicts } = rebase({ base, ours, theirs });
  // The file may be another tool's variant, with a key that this tool would not write.
  const disputes = conflicts.filter((path) =>
    !sameData(valueAt(owner.frontmatter, path), valueAt(base, path))
  );
  const carried = withoutPins(
    edit,
    carryData(owner.frontmatter, ours, disputes.length > 0 ? agreed : disputed),
  );

  for (const path of new Map(disputes.map((path) => [path.at(-1), path])).values()) {
    const value = valueAt(theirs, path);
    const isJoined = Array.isArray(value) && sameData(valueAt(agreed, path), valueAt(disputed, path));
    const shown = value === undefined ? "none" : canonical(value);
    const outcome = isJoined
      ? "It now has the values of both"
      : `The source's stays, and the tool has ${shown}`;
    notes.note(
      "notice",
      `Conflict: ${owner.source} and ${now.source} both changed ${path.at(-1)}. ${outcome}`,
    );
  }
  const isDescribedTwice = theirs.description && disputes.some((path) => path.join() === "description");
  return isDescribedTwice
    ? { ...carried, [block]: { description: theirs.description, ...asData(carried[block]) } }
    : carried;
}

/** A new key in the tool's block that only repeats the shared fields would keep later changes from that tool. */
function withoutPins({ owner, block, readBack }: FrontmatterEdit, frontmatter: Data): Data {
  const own = asData(frontmatter[block]);
  const authored = Object.keys(asData(owner.frontmatter[block]));
  if (Object.keys(own).every((key) => authored.includes(key))) return frontmatter;
  const keeping = (keys: readonly string[]): Data => {
    const kept = Object.keys(own).filter((key) => keys.includes(key));
    const hasBlock = kept.length > 0 || isData(owner.frontmatter[block]);
    return hasBlock ? { ...frontmatter, [block]: pick(own, kept) } : omit(frontmatter, [block]);
  };
  const derived = asData(readBack({ ...owner, frontmatter: keeping(authored) })?.frontmatter[block]);
  return keeping([...authored, ...Object.keys(own).filter((key) => !sameData(own[key], derived[key]))]);
}

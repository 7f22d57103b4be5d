const OPENING = /^<{7}(?: |\r?$)/m;

type Section = "both" | "ours" | "base" | "theirs";

/** The marker that ends each section, with the section that it opens. */
const NEXT: Record<Section, Record<string, Section>> = {
  both: { "<<<<<<<": "ours" },
  ours: { "|||||||": "base", "=======": "theirs" },
  base: { "=======": "theirs" },
  theirs: { ">>>>>>>": "both" },
};

/** A file with Git's conflict markers as the two files that they stand for. `undefined` if it has none. */
export function conflictSides(text: string): [ours: string, theirs: string] | undefined {
  if (!OPENING.test(text)) return undefined;
  let ours = "";
  let theirs = "";
  let section: Section = "both";
  for (const line of text.split(/(?<=\n)/)) {
    const marker = /^[<|=>]{7}(?=\s|$)/.exec(line)?.[0];
    const next: Section | undefined = marker ? NEXT[section][marker] : undefined;
    if (next) {
      section = next;
      continue;
    }
    if (section === "both" || section === "ours") ours += line;
    if (section === "both" || section === "theirs") theirs += line;
  }
  return section === "both" ? [ours, theirs] : undefined;
}

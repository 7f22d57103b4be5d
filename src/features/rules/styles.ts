import { asData, asText, defined, omit, pick } from "../../base/data.ts";
import { parseMarkdown, renderMarkdown } from "../../formats/markdown.ts";
import type { Adapter, Place } from "../adapter.ts";
import { markdownFiles } from "../markdown-files.ts";
import { type Words, words } from "../name-lists.ts";
import { blockOf } from "../prompt-files.ts";
import { withDistinctNames } from "./ingest.ts";
import type { Rule } from "./mod.ts";

/** Where a tool keeps its output styles: instructions that load only once the user picks one. */
export interface Styles {
  folder: string;
  /** The keys of a style, beside its name and description. */
  keys?: Words;
  /** The tool's own styles, which none of ours can replace. */
  builtIn?: Words;
}

const CHANNEL = "output-style";

/** A rule whose block says `channel: output-style` becomes a style, and is no rule of this tool. */
export function withStyles(
  at: Place,
  { folder, keys, builtIn }: Styles,
  rules: Adapter<"rules">,
): Adapter<"rules"> {
  const isStyle = ({ frontmatter }: Rule): boolean =>
    !frontmatter.root && asData(frontmatter[at.block]).channel === CHANNEL;
  const styles = markdownFiles<Rule>(at, {
    dir: folder,
    reserved: { stems: words(builtIn), ending: "style" },
    render({ item }) {
      const own = blockOf(item, at.block);
      const header = { name: own.name, description: item.frontmatter.description, ...pick(own, words(keys)) };
      return renderMarkdown(header, item.body);
    },
    parse({ text, source }) {
      const { frontmatter: header, body } = parseMarkdown(text, source);
      const own = { channel: CHANNEL, ...omit(header, ["description"]) };
      const description = asText(header.description);
      return { frontmatter: defined({ root: false, targets: [at.id], description, [at.block]: own }), body };
    },
  });
  return {
    ...rules,
    // People write styles by hand, so none is swept.
    claims: [...rules.claims, ...styles.claims.map((claim) => ({ ...claim, borrowed: true }))],
    emit: (all, context) => [
      ...rules.emit(all.filter((rule) => !isStyle(rule)), context),
      ...styles.emit(all.filter(isStyle), context),
    ],
    ingest: (context) => withDistinctNames([...rules.ingest(context) ?? [], ...styles.ingest(context)]),
  };
}

import {
  blockOf,
  type Check,
  defined,
  isData,
  markdownFiles,
  nonEmpty,
  omit,
  type OwnCode,
  parseMarkdown,
  pick,
  renderMarkdown,
} from "../kit.ts";

/** One Markdown file for each check, in the folder that `file` names. */
export const checks: OwnCode<"checks"> = (at, { file: dir }) =>
  markdownFiles<Check>(at, {
    dir,
    render({ item, stem }) {
      const { description, severity, tools } = item.frontmatter;
      // A map at the top level is some tool's block.
      const extra = Object.entries(omit(item.frontmatter, ["targets", "severity"])).filter(([, value]) =>
        !isData(value)
      );
      const settings = { ...Object.fromEntries(extra), ...blockOf(item, at.block), name: stem };
      return renderMarkdown({
        ...defined({ name: stem, description, "severity-default": severity, tools }),
        ...settings,
      }, item.body);
    },
    parse({ text, source }) {
      const { frontmatter, body } = parseMarkdown(text, source);
      const { description, "severity-default": severity, tools, ...rest } = omit(frontmatter, [
        "name",
        "targets",
      ]);
      const keys = Object.keys(rest).filter((key) => isData(rest[key]));
      const block = nonEmpty(pick(rest, keys));
      return {
        frontmatter: defined({
          targets: ["*"],
          description,
          severity,
          tools,
          ...omit(rest, keys),
          [at.block]: block,
        }),
        body,
      };
    },
  });

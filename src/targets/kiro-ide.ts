import { defineTarget, nonEmpty } from "./kit.ts";
import cli from "./kiro-cli.ts";

export default defineTarget({
  ...cli,
  id: "kiro-ide",
  name: "Kiro IDE",
  commands: { ...cli.commands, global: false },
  subagents: {
    dir: "{dir}/agents",
    block: "kiro-ide",
    fields: "tools model includeMcpJson includePowers",
    sorts: true,
    pinsShared: true,
    // The CLI's agents keep their prompts in plain Markdown files in this folder.
    read: ({ frontmatter, body }) =>
      nonEmpty(frontmatter) && { frontmatter: { description: "", ...frontmatter }, body },
  },
});

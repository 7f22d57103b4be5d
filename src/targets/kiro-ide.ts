import { defineTarget, nonEmpty } from "./kit.ts";
import cli from "./kiro-cli.ts";

export default defineTarget({
  ...cli,
  id: "kiro-ide",
  name: "Kiro IDE",
  // Only the CLI lets a variable move its folder.
  dir: ".kiro",
  commands: { ...cli.commands, global: false },
  subagents: {
    nests: true,
    limit: {
      key: "tools",
      tools: {
        read: "read",
        grep: "read",
        glob: "read",
        write: "write",
        edit: "write",
        bash: "shell",
        webfetch: "web",
        websearch: "web",
      },
      mcpTool: "@{server}/{tool}",
      mcpServer: "@{server}",
    },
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

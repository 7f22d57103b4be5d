import type { Data } from "../../base/data.ts";
import type { SourceFeature } from "./offer.ts";

const content = (data: Data): Data => ({ content: JSON.stringify(data) });

/** The least arguments of a useful `put`. */
export const EXAMPLES: Readonly<Record<SourceFeature, Data>> = {
  rule: {
    targetPathFromCwd: ".rulesync/rules/style.md",
    frontmatter: { description: "Code style", globs: ["src/**"] },
    body: "Prefer small functions.",
  },
  command: {
    targetPathFromCwd: ".rulesync/commands/explain.md",
    frontmatter: { description: "Explain a file" },
    body: "Explain $ARGUMENTS.",
  },
  subagent: {
    targetPathFromCwd: ".rulesync/subagents/planner.md",
    frontmatter: { name: "planner", description: "Plans a change" },
    body: "Write a plan.",
  },
  skill: {
    targetPathFromCwd: ".rulesync/skills/release",
    frontmatter: { name: "release", description: "Use to make a release" },
    body: "Run the tests, then tag.",
  },
  check: {
    targetPathFromCwd: ".rulesync/checks/tests.md",
    frontmatter: { description: "Changes have tests" },
    body: "Report a change that has no test.",
  },
  ignore: { content: ".env\n" },
  mcp: content({ mcpServers: { notes: { command: "notes-server", args: [] } } }),
  permissions: content({ permission: { bash: { "git status": "allow" }, read: { ".env": "deny" } } }),
  hooks: content({ hooks: { stop: [{ command: "npm test" }] } }),
};

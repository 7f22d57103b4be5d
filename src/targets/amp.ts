import { defined, isData, nonEmpty, omit, pick } from "../base/data.ts";
import type { Place, Support } from "../features/adapter.ts";
import type { Check } from "../features/checks/mod.ts";
import { hookPlugin } from "../features/hooks/plugin.ts";
import { markdownFiles } from "../features/markdown-files.ts";
import { serverMap } from "../features/mcp/server-map.ts";
import { nameTable } from "../features/name-lists.ts";
import { blockOf } from "../features/prompt-files.ts";
import { globsIn } from "../features/rules/globs.ts";
import type { RuleDialect } from "../features/rules/layout.ts";
import { ruleFiles } from "../features/rules/rule-files.ts";
import { NAME_LAST } from "../features/skills/dialect.ts";
import { SHARED_SKILLS, skillFolders } from "../features/skills/folders.ts";
import { parseMarkdown, renderMarkdown } from "../formats/markdown.ts";
import { firstFile } from "../host/tree.ts";
import type { Target } from "./target.ts";
import { permissions } from "./permissions/amp.ts";

const configDir = (at: Place): string => at.global ? ".config/amp" : ".amp";

function settingsFile(at: Place): string {
  const stem = `${configDir(at)}/settings`;
  return firstFile(at.tree, [`${stem}.jsonc`]) ?? `${stem}.json`;
}

const RULE_DIALECT: RuleDialect = {
  expresses: ["globs"],
  keys: ["globs"],
  write: (_rule, { globs }) => ({ globs: nonEmpty(globs) }),
  read: (header) => header.globs ? { globs: globsIn(header.globs) } : undefined,
};

const rules: Support<"rules"> = (at) =>
  ruleFiles(
    at,
    at.global ? { root: ".config/amp/AGENTS.md" } : {
      root: "AGENTS.md",
      folder: ".agents/memories",
      dialect: RULE_DIALECT,
      nested: { file: "AGENTS.md", inDialect: true },
      list: { needed: true },
    },
  );

const AMP_PLUGIN = `export default function (amp) {
  const events = {
    "session.start": "sessionStart",
    "agent.start": "beforeSubmitPrompt",
    "agent.end": "stop",
    "tool.call": "preToolUse",
    "tool.result": "postToolUse",
  };
  for (const [native, name] of Object.entries(events)) {
    if (!HOOKS[name]) continue;
    amp.on(native, async (event, ctx) => {
      const message = await fire(name, [event.tool], async ({ command }) => {
        try {
          return await ctx.$\`\${{ raw: command }}\`;
        } catch (error) {
          return { exitCode: error?.exitCode || 1, stdout: error?.stdout, stderr: error?.stderr ?? error?.message };
        }
      });
      if (message && name === "preToolUse") return { action: "reject-and-continue", message };
    });
  }
}
`;

const hooks: Support<"hooks"> = (at) =>
  hookPlugin(at, {
    path: `${configDir(at)}/plugins/rulesync-hooks.ts`,
    events: nameTable("sessionStart beforeSubmitPrompt preToolUse postToolUse stop"),
    matcherOn: ["preToolUse", "postToolUse"],
    needsMatcher: true,
    tools: { builtin: nameTable("Write=create_file Edit=edit_file") },
    fields: [],
    program: AMP_PLUGIN,
  });

const checks: Support<"checks"> = (at) =>
  markdownFiles<Check>(at, {
    dir: at.global ? ".config/amp/checks" : ".agents/checks",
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

export const amp: Target = {
  id: "amp",
  name: "Amp",
  features: {
    rules,
    skills: (at) =>
      skillFolders(at, {
        dir: at.global ? ".config/agents/skills" : SHARED_SKILLS,
        fields: NAME_LAST,
      }),
    mcp: (at) => serverMap(at, { file: settingsFile(at), keys: ["amp.mcpServers"], dedicated: at.global }),
    hooks,
    permissions,
    checks,
  },
};

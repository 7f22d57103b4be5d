import { asText } from "../base/data.ts";
import type { Support } from "../features/adapter.ts";
import { commandFiles } from "../features/commands/files.ts";
import { pascalEvents } from "../features/hooks/events.ts";
import { groupedHooks } from "../features/hooks/hook-file.ts";
import { ignoreFile } from "../features/ignore/families.ts";
import { FILTERS, USUAL_TRANSPORTS } from "../features/mcp/dialect.ts";
import { serverMap } from "../features/mcp/server-map.ts";
import { endpointOf, optionsOf, statedTransport } from "../features/mcp/server.ts";
import { nameTable } from "../features/name-lists.ts";
import { dataCodec } from "../features/prompt-files.ts";
import { moveFirst, moveLast } from "../features/reshape.ts";
import { ruleFiles } from "../features/rules/rule-files.ts";
import { NAME_LAST } from "../features/skills/dialect.ts";
import { skillFolders } from "../features/skills/folders.ts";
import { described, subagentFiles } from "../features/subagents/files.ts";
import { fromBracePlaceholders, toBracePlaceholders } from "./shared/brace-placeholders.ts";
import type { Target } from "./target.ts";
import { permissions } from "./permissions/tabnine.ts";

const SETTINGS = ".tabnine/agent/settings.json";

const commands: Support<"commands"> = (at) =>
  commandFiles(at, {
    dir: ".tabnine/agent/commands",
    suffix: ".toml",
    nests: true,
    codec: dataCodec("toml", "prompt"),
    write({ frontmatter, body }) {
      const prompt = `${asText(frontmatter.prompt)?.trimEnd() ?? toBracePlaceholders(body)}\n`;
      return { frontmatter: moveFirst({ ...frontmatter, prompt }, ["description", "prompt"]), body };
    },
    read: ({ frontmatter, body }) => ({ frontmatter, body: fromBracePlaceholders(body) }),
  });

const hooks: Support<"hooks"> = (at) =>
  groupedHooks(at, {
    path: SETTINGS,
    settings: true,
    events: pascalEvents(`
      sessionStart sessionEnd notification beforeToolSelection beforeSubmitPrompt=BeforeAgent stop=AfterAgent
      preModelInvocation=BeforeModel postModelInvocation=AfterModel preToolUse=BeforeTool postToolUse=AfterTool
      preCompact=PreCompress
    `),
    tools: {
      builtin: nameTable(`
        Bash=run_shell_command Read=read_file Write=write_file Edit=replace Grep=grep_search Glob=glob
        WebFetch=web_fetch WebSearch=google_web_search
      `),
    },
    matchAll: "omitted",
    fields: nameTable("type command name description timeout env sequential matcher"),
    readOrder: "",
    group: ["matcher", "hooks", "sequential"],
    groupWide: ["sequential"],
    timeoutUnit: "milliseconds",
    read: (handler) => handler.matcher === ".*" ? { ...handler, matcher: undefined } : handler,
  });

export const tabnine: Target = {
  id: "tabnine",
  name: "Tabnine CLI",
  status: "deprecated",
  features: {
    rules: (at) =>
      ruleFiles(at, {
        root: at.global ? ".tabnine/agent/TABNINE.md" : "TABNINE.md",
        folder: ".tabnine/guidelines",
        list: { needed: true },
      }),
    commands,
    subagents: (at) =>
      subagentFiles(at, {
        dir: ".tabnine/agent/agents",
        oneLine: true,
        fields: ["kind", "tools", "model", "temperature", "max_turns", "timeout_mins"],
        keepsEmptyBlock: true,
        write: described,
      }),
    skills: (at) =>
      skillFolders(at, {
        dir: ".tabnine/agent/skills",
        fields: NAME_LAST,
        folderFollowsName: true,
      }),
    mcp: (at) =>
      serverMap(at, {
        file: SETTINGS,
        dedicated: false,
        transports: USUAL_TRANSPORTS,
        names: { enabledTools: "includeTools", disabledTools: "excludeTools" },
        // With no `type`, Tabnine tries both remote transports.
        write: (server, { transport }) => ({
          ...endpointOf(server),
          type: transport === "stdio" ? undefined : statedTransport(server),
          ...moveLast(optionsOf(server), FILTERS),
        }),
      }),
    hooks,
    permissions,
    ignore: (at) => at.global ? undefined : ignoreFile(at, ".tabnineignore"),
  },
};

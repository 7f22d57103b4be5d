import { asData, asText, isData, nonEmpty, omit } from "../../base/data.ts";
import type { Adapter, Place } from "../../features/adapter.ts";
import { commandFiles } from "../../features/commands/files.ts";
import type { Command } from "../../features/commands/mod.ts";
import { pascalEvents } from "../../features/hooks/events.ts";
import { groupedHooks, type HookFile } from "../../features/hooks/hook-file.ts";
import { placedIn } from "../../features/hooks/layouts.ts";
import { serverMap } from "../../features/mcp/server-map.ts";
import { nameTable, words } from "../../features/name-lists.ts";
import { blockOf } from "../../features/prompt-files.ts";
import { described, subagentFiles } from "../../features/subagents/files.ts";

/** The folder that the IDE and the CLI both read. */
const configDir = (at: Place): string => at.global ? ".gemini/config" : ".agents";

const TURBO = "// turbo";
const WORKFLOW_KEYS = ["description", "trigger", "turbo"];

/** The slash name that a command asks for, in its block, at the top level or on a line of its own. */
function triggerOf(command: Command): string | undefined {
  return asText(blockOf(command, "antigravity").trigger ?? command.frontmatter.trigger) ||
    /^trigger:[ \t]*(\/[\w-]+)[ \t]*$/m.exec(command.body)?.[1];
}

function workflowStem(command: Command, name: string): string {
  const spell = (text: string): string | undefined =>
    /\w(?:[\w-]*\w)?/.exec(text.replace(/[^\w-]/g, "-"))?.[0];
  return spell(triggerOf(command) ?? name) ?? name;
}

/** Antigravity's workflows. Only the global folder differs between its products. */
export function antigravityCommands(at: Place, globalDir: string): Adapter<"commands"> {
  return commandFiles(at, {
    dir: at.global ? globalDir : ".agents/workflows",
    block: "antigravity",
    fields: WORKFLOW_KEYS,
    pinsShared: true,
    exclusive: true,
    stem: workflowStem,
    takes: (key) => WORKFLOW_KEYS.includes(key),
    write({ frontmatter, body }, { item, name, stem }) {
      const trigger = stem === workflowStem(item, name) ? triggerOf(item) ?? `/${name}` : `/${stem}`;
      const turbo = frontmatter.turbo !== false;
      // An imported workflow has its heading and its marker already.
      const heading = body.startsWith("# Workflow: ") ? "" : `# Workflow: ${trigger}\n\n`;
      const marker = turbo && !body.endsWith(TURBO) ? `\n\n${TURBO}` : "";
      return {
        frontmatter: { description: frontmatter.description, trigger, turbo },
        body: heading + body + marker,
      };
    },
  });
}

const AGENT_FIELDS = words(`
  tools mainAgent subagent model commandExecutionPolicy mcpServers skills plugins hidden inheritMcp
`);

/** Several targets write these files, so each reads the same blocks, in the same order. */
export function antigravitySubagents(
  at: Place,
  dir = `${configDir(at)}/agents`,
  moreBlocks: readonly string[] = [],
): Adapter<"subagents"> {
  const blocks = ["antigravity-ide", "antigravity-cli", ...moreBlocks];
  return subagentFiles(at, {
    dir,
    oneLine: true,
    fields: AGENT_FIELDS,
    sorts: true,
    pinsShared: true,
    settings: (agent) => Object.assign({}, ...blocks.map((key) => blockOf(agent, key))),
    write: described,
  });
}

/** The IDE and the CLI share one file, so each applies the blocks of both. A plugin has a file of its own. */
export function antigravityServers(at: Place, pluginFile?: string): Adapter<"mcp"> {
  return serverMap(at, {
    file: pluginFile ?? `${configDir(at)}/mcp_config.json`,
    blocks: pluginFile ? undefined : ["antigravity-ide", "antigravity-cli"],
    off: "disabled",
    takes: ["disabledTools"],
    names: { url: "serverUrl" },
  });
}

const OUR_HOOK_SET = "rulesync";

/** The file maps names to sets of hooks, and ours is one of them. */
export function antigravityHooks(
  at: Place,
  file: Pick<HookFile, "path" | "blocks" | "gitignore"> = { path: `${configDir(at)}/hooks.json` },
): Adapter<"hooks"> {
  return groupedHooks(at, {
    ...file,
    root: [OUR_HOOK_SET],
    events: pascalEvents(
      "preToolUse postToolUse stop preModelInvocation=PreInvocation postModelInvocation=PostInvocation",
    ),
    noMatcherOn: ["preModelInvocation", "postModelInvocation", "stop"],
    tools: {
      builtin: nameTable("Bash=run_command Read=view_file Write=write_to_file Edit=replace_file_content"),
    },
    finish: (data) => nonEmpty(asData(data[OUR_HOOK_SET])) ? data : {},
    beside: (data) =>
      // The older form has its events at the top. A set that is switched off runs nothing.
      [data, ...Object.values(omit(data, [OUR_HOOK_SET])).filter(isData)]
        .filter(({ enabled }) => enabled !== false)
        .flatMap((events) => placedIn(events, {})),
  });
}

import {
  asData,
  asText,
  blockOf,
  type Data,
  defineTarget,
  globsIn,
  type Hook,
  hooksAdapter,
  mapValues,
  moveFirst,
  nonEmpty,
  omit,
  onDemand,
  type OwnCode,
  pick,
  type Remarks,
  type RuleDialect,
  type Subagent,
  SUBAGENT_KEYS,
  subagentFiles,
} from "./kit.ts";
import { permissions } from "./copilot/permissions.ts";

const RULE_DIALECT: RuleDialect = {
  expresses: ["globs", "requested", "manual"],
  write({ frontmatter: { description, copilot } }, { when, globs }) {
    const own = omit(asData(copilot), ["description", "applyTo"]);
    // With neither `applyTo` nor a description, Copilot would never load the rule by itself.
    const applyTo = nonEmpty(globs)?.join() ?? (when === "always" && !description ? "**" : undefined);
    return { ...pick(own, ["excludeAgent", "name"]), ...own, description, applyTo };
  },
  read({ description: summary, applyTo, ...rest }) {
    const description = asText(summary);
    const globs = nonEmpty(globsIn(applyTo));
    return {
      description,
      globs,
      activation: globs ? undefined : onDemand(description),
      copilot: nonEmpty(moveFirst(rest, ["excludeAgent", "name"])),
    };
  },
};

/** The editor and the CLI write the same files. The one with settings wins, so that no list of tools is lost. */
const preferringSettings: OwnCode<"subagents"> = (at, declared) => {
  const files = subagentFiles(at, declared);
  const hasSettings = (agent: Subagent): unknown => {
    const shared = agent.frontmatter.tools ? [...SUBAGENT_KEYS, "tools"] : SUBAGENT_KEYS;
    return nonEmpty(omit(blockOf(agent, at.block), shared));
  };
  return {
    ...files,
    emit: (agents, context) =>
      files.emit(agents, context).map((file, index) =>
        hasSettings(agents[index]) ? { ...file, mentions: file.sources } : file
      ),
  };
};

/** The key that holds a command says how it is run. */
function writeCommand(handler: Data): Data {
  const key = handler.args ? "exec" : asText(handler.shell) ?? "command";
  const entries = Object.entries(omit(handler, ["shell"]));
  return Object.fromEntries(entries.map(([field, value]) => [field === "command" ? key : field, value]));
}

function readCommand(handler: Data, remarks: Remarks): Data {
  const keys = ["exec", "bash", "powershell", "command"].filter((key) => handler[key] !== undefined);
  const [key] = keys;
  for (const other of keys.slice(1)) {
    remarks.add("dropped", `Only "${key}" is imported from a hook that also has`, other);
  }
  return {
    ...omit(handler, [...keys, "timeout"]),
    command: handler[key],
    shell: key === "bash" || key === "powershell" ? key : undefined,
    args: key === "exec" ? handler.args ?? [] : handler.args,
    timeoutSec: handler.timeoutSec ?? handler.timeout,
  };
}

/** Other tools run each matcher's hooks as a group of their own, so the order between groups means nothing. */
const withMatchersLast: OwnCode<"hooks"> = (at, declared) => {
  const adapter = hooksAdapter(at, declared);
  const sorted = (list: Hook[]): Hook[] => list.toSorted((a, b) => Number(!b.matcher) - Number(!a.matcher));
  return {
    ...adapter,
    emit: (source, context) =>
      adapter.emit({ ...source, hooks: mapValues(source.hooks ?? {}, sorted) }, context),
  };
};

export default defineTarget({
  id: "copilot",
  name: "GitHub Copilot",
  dir: { project: ".github", global: ".copilot", globalEnv: "COPILOT_HOME" },
  loading: {
    alsoReads: {
      rules: "AGENTS.md CLAUDE.md .claude/CLAUDE.md",
      skills: ".agents/skills .claude/skills",
      subagents: ".claude/agents",
      hooks: "{dir}/hooks",
    },
    borrows: { folder: ".claude/rules", from: "claudecode" },
  },
  importsHome: "rules",
  rules: {
    root: "{dir}/copilot-instructions.md",
    rootName: "copilot-instructions",
    rootKeys: {},
    folder: "{dir}/instructions",
    ending: ".instructions.md",
    dialect: RULE_DIALECT,
  },
  commands: {
    dir: "{dir}/prompts",
    global: false,
    suffix: ".prompt.md",
    // `mode` is the older name of `agent`.
    read: ({ frontmatter, body }) => ({
      frontmatter: { ...omit(frontmatter, ["mode"]), agent: frontmatter.agent ?? frontmatter.mode },
      body,
    }),
  },
  subagents: {
    limit: {
      key: "tools",
      // The editor and the CLI both know these names.
      tools: {
        read: "read",
        grep: "search",
        glob: "search",
        write: "edit",
        edit: "edit",
        bash: "execute",
        powershell: [],
        webfetch: "web",
        websearch: "web",
        agent: "agent",
        todowrite: "todo",
        askuserquestion: [],
      },
      aliases: {
        "codebase": "Read Grep Glob",
        "search/codebase": "Read Grep Glob",
        "editFiles": "Write Edit",
        "edit/editFiles": "Write Edit",
        "runCommands": "Bash",
        "shell": "Bash",
        "bash": "Bash",
        "fetch": "WebFetch",
        "web/fetch": "WebFetch",
      },
      mcpTool: "{server}/{tool}",
      mcpServer: "{server}/*",
    },
    dir: "{dir}/agents",
    suffix: ".agent.md",
    otherSuffixes: [".md"],
    stem: (_agent, name) => name.replace(/(?<=.)\.agent$/, ""),
    fields: "tools",
    keepsEmptyBlock: true,
    write: ({ frontmatter: { tools, ...settings }, body }) => ({
      frontmatter: { ...settings, tools: typeof tools === "string" ? [tools] : tools },
      body,
    }),
    adapter: preferringSettings,
  },
  skills: {
    dir: "{dir}/skills",
    fields:
      "allowed-tools argument-hint context * name description license user-invocable disable-model-invocation",
  },
  mcp: {
    fills: "workspaceFolder workspaceFolderBasename workspaceRoot userHome pathSeparator / cwd input",
    file: ".vscode/mcp.json",
    global: false,
    keys: ["servers"],
    settings: { inputs: ["inputs"] },
    variables: "${env:NAME}",
  },
  hooks: {
    file: "{dir}/hooks/copilot-hooks.json",
    global: { file: "{dir}/hooks/copilot-ide-hooks.json" },
    neighbours: {
      files: "*.json",
      except: "copilot-hooks.json copilotcli-hooks.json copilot-ide-hooks.json",
    },
    defaults: { version: 1 },
    events: `
      sessionStart sessionEnd preToolUse postToolUse postToolUseFailure subagentStart subagentStop preCompact
      beforeSubmitPrompt=userPromptSubmitted userPromptExpansion=userPromptTransformed
      stop=agentStop afterError=errorOccurred`,
    keepsEventNames: true,
    // VS Code ignores matchers, and would run the hook for every tool.
    matcherOn: [],
    needsMatcher: true,
    flat: true,
    fields: "type command shell env timeout=timeoutSec matcher",
    open: true,
    readOrder: "shell timeout cwd env",
    write: writeCommand,
    read: readCommand,
    adapter: withMatchersLast,
  },
  permissions: { ...permissions, file: ".vscode/settings.json", global: false },
});

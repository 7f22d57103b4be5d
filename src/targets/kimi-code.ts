import {
  type Adapter,
  asData,
  asText,
  defineTarget,
  FILTERS,
  hooksAdapter,
  kebabCase,
  nameOf,
  type OwnCode,
  type Place,
  quoted,
  SHARED_SKILLS,
} from "./kit.ts";
import { readServer, withDefaults, writeServer } from "./kimi-code/mcp.ts";
import { readSkillFlag, withFlatSkills, writeSkillFlag } from "./kimi-code/skills.ts";
import { permissions } from "./kimi-code/permissions.ts";

const SERVER_OPTIONS = `
  env cwd headers environment_id bearerTokenEnvVar deferred startupTimeoutMs toolTimeoutMs enabledTools disabledTools disabled`;

const HOOK_PREFIX =
  /^(?:export RULESYNC_KIMI_HOOK_CWD=1 && cd -- '[^']*'(?:(?:\\'|"'")'[^']*')*|set "RULESYNC_KIMI_HOOK_CWD=1" && cd \/d "[^"]*") && /;

/** Kimi runs a user's hooks in whatever project is open, which could supply a script of its own. */
function fromSourceRoot({ os, sourceRoot }: Place, command: unknown): string {
  return os === "win32"
    ? `set "RULESYNC_KIMI_HOOK_CWD=1" && cd /d "${sourceRoot()}" && ${command}`
    : `export RULESYNC_KIMI_HOOK_CWD=1 && cd -- ${quoted(sourceRoot())} && ${command}`;
}

const startingInSources: OwnCode<"hooks"> = (at, declared) => {
  const adapterFor = (place: (command: unknown) => unknown): Adapter<"hooks"> =>
    hooksAdapter(at, {
      ...declared,
      write: (handler, event) => ({ event, ...handler, command: place(handler.command) }),
      read: (handler) => ({ ...handler, command: asText(handler.command)?.replace(HOOK_PREFIX, "") }),
    });
  const moving = adapterFor((command) => fromSourceRoot(at, command));
  return {
    ...moving,
    emit(source, context) {
      const staysPut = asData(source[at.block]).runFromSourceDirectory === false;
      return (staysPut ? adapterFor((command) => command) : moving).emit(source, context);
    },
  };
};

export default defineTarget({
  id: "kimi-code",
  name: "Kimi Code",
  dir: { project: ".kimi-code", global: ".kimi-code", globalEnv: "KIMI_CODE_HOME" },
  tools: { webfetch: "FetchURL" },
  importsHome: "rules subagents",
  loading: { alsoReads: { rules: "AGENTS.md" } },
  rules: { root: "{dir}/AGENTS.md" },
  commands: {
    leavesAsText: "snippets",
    dir: "{dir}/skills",
    asSkills: true,
    positions: "from 0",
    marks: { disableModelInvocation: true },
  },
  subagents: {
    limit: {
      key: "tools",
      sameNames: "Read Grep Glob Write Edit Bash WebSearch Agent Skill AskUserQuestion",
      tools: { todowrite: "TodoList" },
      mcpTool: "mcp__{server}__{tool}",
      mcpServer: "mcp__{server}__*",
    },
    dir: "{dir}/agents",
    otherDirs: [".agents/agents"],
    nests: true,
    oneLine: true,
    fields: "whenToUse override tools disallowedTools subagents",
    sorts: true,
    needsDescription: true,
    // Kimi knows an agent by its name, which must be in kebab case.
    write: ({ frontmatter, body }, { stem }) => ({
      frontmatter: { ...frontmatter, name: kebabCase(String(frontmatter.name), kebabCase(stem, "agent")) },
      body,
    }),
    read: (agent, { name }) => ({
      ...agent,
      name: kebabCase(asText(agent.frontmatter.name) ?? nameOf(name), nameOf(name)),
    }),
  },
  skills: {
    dir: "{dir}/skills",
    alsoReads: [SHARED_SKILLS],
    fields: "disableModelInvocation type whenToUse arguments",
    encodesManualOnly: true,
    encode: writeSkillFlag,
    decode: readSkillFlag,
    adapter: withFlatSkills,
  },
  mcp: {
    file: "{dir}/mcp.json",
    transports: "stdio http sse",
    off: "enabled",
    takes: FILTERS,
    local: `transport command args ${SERVER_OPTIONS}`,
    remote: `transport url ${SERVER_OPTIONS}`,
    variables: "inherited",
    write: writeServer,
    read: readServer,
    adapter: withDefaults,
  },
  hooks: {
    project: false,
    file: "{dir}/config.toml",
    gitignore: false,
    eventKey: "event",
    matchAll: "omitted",
    events: `
      sessionStart sessionEnd beforeSubmitPrompt preToolUse postToolUse postToolUseFailure permissionRequest
      stop stopFailure notification subagentStart subagentStop preCompact postCompact`,
    otherEvents: "PermissionResult Interrupt TurnStarted UserPromptQueued TaskStarted SessionHeartbeat",
    noMatcherOn: "stop SessionHeartbeat Interrupt",
    fields: "command matcher timeout",
    // With any other timeout Kimi refuses its whole config.
    carries: (field, { timeout = 0 }) =>
      field !== "timeout" || (Number.isInteger(timeout) && timeout >= 1 && timeout <= 600),
    adapter: startingInSources,
    failClosed: "exit 2",
  },
  permissions: { ...permissions, project: false, file: "{dir}/config.toml" },
});

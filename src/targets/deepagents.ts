import {
  asStrings,
  commandLine,
  type Data,
  defineTarget,
  FILTERS,
  folderInVariable,
  isAbsolute,
  isData,
  lacksTransport,
  lookUp,
  type Machine,
  mapValues,
  nameTable,
  nonEmpty,
  omit,
  pick,
  type Placed,
  RulesyncError,
  type Server,
  type Writing,
} from "./kit.ts";
import { permissions } from "./deepagents/permissions.ts";

const HOME = "DEEPAGENTS_HOME";

function homes(at: Machine): string[] {
  const dir = at.global ? folderInVariable(at, HOME) : undefined;
  if (!dir) return [];
  const value = at.env(HOME)!.trim();
  // The tool itself refuses to start with any other spelling.
  if ((isAbsolute(value) || value.startsWith("~/")) && dir !== at.home()) return [dir];
  throw new RulesyncError(`${HOME} cannot be "${value}"`, {
    hint: "Use an absolute path or one that starts with ~/, and not the home folder itself",
  });
}

const LEGACY_HOOK_EVENTS = `
  session.start=sessionStart session.end=sessionEnd user.prompt=beforeSubmitPrompt task.complete=stop
  tool.use=preToolUse tool.result=postToolUse tool.error=postToolUseFailure permission.request=permissionRequest
  context.compact=preCompact context.offload=contextOffload input.required=notification
`;

/** The first format is one list of argument vectors, each with its events. */
function legacyHooks({ hooks: list }: Data): Placed[] | undefined {
  if (!Array.isArray(list)) return undefined;
  const names = nameTable(LEGACY_HOOK_EVENTS);
  return list.filter(isData).flatMap((hook) => {
    const argv = asStrings(hook.command);
    const isScript = argv.length === 3 && argv[0] === "bash" && argv[1] === "-c";
    const handler = { command: isScript ? argv[2] : commandLine(argv) };
    return asStrings(hook.events).map((event) => ({ native: lookUp(names, event) ?? event, handler }));
  });
}

// The tool refuses an empty filter, and both filters at once. Without them it would offer every tool.
function writeDeepagentsServer(server: Server, { transport, report }: Writing): Data | undefined {
  const { enabledTools } = server;
  const disabledTools = nonEmpty(server.disabledTools);
  if (transport === "ws") report("dropped", lacksTransport("ws"));
  else if (enabledTools && (disabledTools || enabledTools.length === 0)) {
    report(
      "dropped",
      "Takes one non-empty list, enabledTools or disabledTools, so these servers are left out",
    );
  } else {
    const stated = mapValues(pick(server, ["type", "transport"]), () => transport);
    return { ...omit(server, ["type", "transport", ...FILTERS]), ...stated, enabledTools, disabledTools };
  }
}

export default defineTarget({
  id: "deepagents",
  name: "deepagents-cli",
  dir: { project: ".deepagents", global: ".deepagents", globalEnv: HOME },
  homes,
  importsHome: "subagents",
  rules: { root: "{dir}/AGENTS.md", global: { root: "{dir}/agent/AGENTS.md" } },
  subagents: {
    dir: "{dir}/agents",
    global: { dir: "{dir}/agent/agents" },
    suffix: "/AGENTS.md",
    fields: "model",
    sorts: true,
    pinsShared: true,
  },
  skills: {
    dir: "{dir}/skills",
    global: { dir: "{dir}/agent/skills" },
    fields: "allowed-tools license compatibility metadata",
    spacedTools: true,
  },
  mcp: {
    file: "{dir}/.mcp.json",
    takes: FILTERS,
    names: { enabledTools: "allowedTools" },
    importsLast: "enabledTools",
    write: writeDeepagentsServer,
  },
  hooks: {
    file: "{dir}/hooks.json",
    events: `
      sessionStart sessionEnd beforeSubmitPrompt preToolUse postToolUse postToolUseFailure permissionRequest
      stop subagentStart subagentStop preCompact notification`,
    otherEvents: [],
    fields: "type command timeout statusMessage matcher",
    readOrder: "matcher",
    find: legacyHooks,
    failClosed: { key: "onError", value: "deny" },
    onlyOn: { failClosed: "preToolUse" },
  },
  permissions: { ...permissions, project: false, file: "{dir}/config.toml" },
});

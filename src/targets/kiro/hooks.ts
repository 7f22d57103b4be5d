import {
  asData,
  asStrings,
  type Data,
  type Declarations,
  hooksAdapter,
  isData,
  lookUp,
  mergeHooks,
  nameTable,
  type OwnCode,
  pick,
  type Placed,
  withDir,
} from "../kit.ts";

/** Today's trigger for each name in an agent's config or a `.kiro.hook` file. */
const KIRO_TRIGGERS = `
  agentSpawn=SessionStart userPromptSubmit=UserPromptSubmit promptSubmit=UserPromptSubmit agentStop=Stop
  preToolUse=PreToolUse postToolUse=PostToolUse userTriggered=Manual
  fileEdited=PostFileSave fileCreated=PostFileCreate fileDeleted=PostFileDelete
  preTaskExecution=PreTaskExec postTaskExecution=PostTaskExec
`;

const GLOB_PARTS: Readonly<Record<string, string>> = {
  "**/": "(.*/)?",
  "**": ".*",
  "*": "[^/]*",
  "?": "[^/]",
};

function partExpression(part: string): string {
  if (part.length > 1 && part[0] === "{") {
    return `(${part.slice(1, -1).replace(/[^\w,-]/g, "\\$&").replaceAll(",", "|")})`;
  }
  return GLOB_PARTS[part] ?? ("\\^$.|+(){}".includes(part) ? `\\${part}` : part);
}

/** A file trigger's matcher is an expression, tested against the path. */
function pathExpression(glob: string): string {
  return `(^|/)${glob.replace(/\*\*\/?|\{[^{}]*\}|[^\w/-]/g, partExpression)}$`;
}

const TOOL_TYPES = "read=Read write=Write|Edit shell=Bash";

/** A `.kiro.hook` file holds one hook, as `when` and `then`. */
function legacyHook({ when, then, ...hook }: Data): Placed[] | undefined {
  if (!isData(when) || !isData(then)) return undefined;
  const patterns = [
    ...asStrings(when.patterns).map(pathExpression),
    ...asStrings(when.toolTypes).map((type) =>
      type === "*" ? ".*" : lookUp(nameTable(TOOL_TYPES), type) ?? type
    ),
  ];
  return [{
    native: lookUp(nameTable(KIRO_TRIGGERS), String(when.type)) ?? String(when.type),
    handler: {
      ...pick(hook, ["name", "description", "enabled"]),
      type: then.type === "askAgent" ? "prompt" : "command",
      ...pick(then, ["command", "prompt", "timeout"]),
      matcher: patterns.join("|"),
    },
  }];
}

function writeHook(handler: Data, trigger: string): Data {
  const { type, command, prompt, name = trigger, description, matcher, timeout, enabled = true, confirm } =
    handler;
  const action = type === "prompt" ? { type: "agent", prompt } : { type, command };
  return { name, description, trigger, matcher, action, timeout, enabled, confirm };
}

export const HOOKS: Declarations["hooks"] = {
  file: "{dir}/hooks/rulesync.json",
  neighbours: { files: "*.json *.kiro.hook", read: legacyHook },
  defaults: { version: "v1" },
  eventKey: "trigger",
  events: "sessionStart beforeSubmitPrompt preToolUse postToolUse permissionRequest stop",
  otherEvent: (key) => lookUp(nameTable(KIRO_TRIGGERS), key) ?? key,
  types: "command prompt",
  refuses: ({ type }, event) =>
    type === "prompt" && event === "permissionRequest"
      ? "it takes only commands on permissionRequest"
      : undefined,
  fields: "type command prompt name description matcher timeout enabled confirm",
  write: writeHook,
  read: ({ action, enabled, ...handler }) => ({
    ...handler,
    ...asData(action),
    ...asData(action).type === "agent" && { type: "prompt" },
    enabled: enabled === false ? false : undefined,
  }),
};

/** The IDE's `.kiro.hook` files are imported too. The agent's config is the CLI's, so none runs twice. */
export const withLegacyFiles: OwnCode<"hooks"> = (at, declared) => {
  const agent = hooksAdapter(at, declared);
  const neighbours = { files: "*.kiro.hook", read: legacyHook };
  const legacy = hooksAdapter(at, { ...withDir(HOOKS, at.dir), neighbours, find: () => [] });
  return {
    ...agent,
    claims: [...agent.claims, ...legacy.claims.filter(({ importOnly }) => importOnly)],
    ingest(context) {
      const [own, older] = [agent.ingest(context)!, legacy.ingest(context)!];
      return mergeHooks(
        { source: own, imported: older, expected: undefined, block: "kiro" },
        context,
      );
    },
  };
};

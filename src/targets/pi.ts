import {
  asData,
  childOf,
  defineTarget,
  EVERYTHING,
  isData,
  listed,
  mapValues,
  type OwnCode,
  type Rule,
  ruleFiles,
  type Server,
} from "./kit.ts";
import { EXTENSION } from "./pi/extension.ts";
import { withGuard } from "./pi/guard.ts";

const isOverriding = ({ frontmatter }: Rule): boolean => asData(frontmatter.pi).contextFile === "override";

/** Pi loads `AGENTS.override.md` in place of `AGENTS.md`. */
const withOverride: OwnCode<"rules"> = (at, declared) => {
  const override = childOf(at.global ? at.dir : "", "AGENTS.override.md");
  const usual = ruleFiles(at, declared);
  const rootKeys = { targets: [at.id], globs: [EVERYTHING], pi: { contextFile: "override" } };
  const overriding = ruleFiles(at, { ...declared, root: override, rootKeys });
  return {
    claims: [...usual.claims, { kind: "file", path: override }],
    emit(rules, context) {
      const asking = rules.filter(isOverriding);
      if (asking.some(({ frontmatter }) => frontmatter.root)) return overriding.emit(rules, context);
      if (asking.length > 0) {
        const names = listed(asking.map(({ name }) => name));
        context.note("notice", `"pi.contextFile" counts on a root rule only, not on ${names}`);
      }
      return usual.emit(rules, context);
    },
    ingest: (context) => (at.tree.kind(override) ? overriding : usual).ingest(context),
  };
};

function withValues(server: Server, spell: (value: string) => string): Server {
  const { env, headers } = server;
  const spelled = (values: Record<string, string>): Record<string, string> =>
    mapValues(values, (value) => spell(String(value)));
  return {
    ...server,
    ...isData(env) && { env: spelled(env) },
    ...isData(headers) && { headers: spelled(headers) },
  };
}

/** Pi runs a value that starts with `!` as a command, and expands a bare `$NAME`. */
function asPlainText(value: string): string {
  return value.replace(/^!|\$(?!\{\w+\})/g, (mark) => `$${mark}`);
}

function fromPlainText(value: string): string {
  return value.replace(/\$(?:([$!])|([A-Za-z_]\w*))/g, (_, mark, name) => mark ?? `\${${name}}`);
}

export default defineTarget({
  id: "pi",
  name: "Pi Coding Agent",
  dir: { project: ".pi", global: ".pi/agent", globalEnv: "PI_CODING_AGENT_DIR" },
  tools: { bash: "bash", read: "read", write: "write", edit: "edit", grep: "grep", glob: "find", ls: "ls" },
  loading: { alsoReads: { skills: ".agents/skills" }, fallsBackOn: "CLAUDE.md" },
  rules: {
    root: "AGENTS.md",
    channels: [{ path: "{dir}/APPEND_SYSTEM.md", setting: ["systemPrompt", "append"] }],
    adapter: withOverride,
  },
  commands: { leavesAsText: "snippets", positions: "from 1", dir: "{dir}/prompts", fields: "argument-hint" },
  skills: {
    dir: "{dir}/skills",
    fields: "allowed-tools disable-model-invocation license compatibility metadata *",
    spacedTools: true,
  },
  mcp: {
    file: "{dir}/mcp.json",
    transports: "stdio http",
    // An entry with no transport adjusts the user's server of that name.
    takesBare: true,
    off: "enabled",
    mostSeconds: Infinity,
    variables: "${NAME}",
    lacksDefaults: true,
    expandsIn: "env headers oauth",
    nameMarks: "_-",
    statesType: "as authored",
    local: "type command args env cwd * disabled",
    remote: "type url headers oauth * disabled",
    drops: "alwaysAllow trust tools networkTimeout envFile",
    write: (server) => withValues(server, asPlainText),
    read: (entry) => withValues(entry, fromPlainText),
  },
  hooks: {
    file: "{dir}/extensions/rulesync-hooks.ts",
    events: `
      sessionStart sessionEnd beforeSubmitPrompt preModelInvocation postModelInvocation stop
      preToolUse postToolUse postToolUseFailure preCompact postCompact notification`,
    keepsEventNames: true,
    matcherOn: "preToolUse postToolUse postToolUseFailure",
    program: EXTENSION,
  },
  permissions: {
    file: "{dir}/settings.json",
    dedicated: true,
    adapter: withGuard,
    only: [],
    lists: {},
    settings: { keys: { defaultTools: "strings" } },
  },
});

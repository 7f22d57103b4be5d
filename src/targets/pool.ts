import {
  asData,
  asStrings,
  type Data,
  defined,
  defineTarget,
  nonEmpty,
  pick,
  type Server,
  withDir,
  type Writing,
} from "./kit.ts";
import { agentsInSettings } from "./pool/subagents.ts";
import { permissions } from "./pool/permissions.ts";

const SETTINGS = "{dir}/settings.yaml";

function writeServer(server: Server, { transport: type }: Writing): Data {
  const { command, args = [], cwd, url, env, disabled } = server;
  const headers = nonEmpty(Object.entries(server.headers ?? {}).map(([name, value]) => `${name}: ${value}`));
  return {
    ...type === "stdio" ? { command, args, cwd } : { transport: defined({ type, url, headers }) },
    env: nonEmpty(env),
    ...pick(server, ["enabledTools", "poolAllow", "disabledTools"]),
    disabled: disabled || undefined,
  };
}

/** Pool lists headers as `Name: value` lines. */
function readPoolHeaders(lines: unknown): Server["headers"] {
  const pairs = asStrings(lines).map((line) => /^([^:]+):(.*)$/s.exec(line)).filter((pair) => pair !== null);
  return nonEmpty(Object.fromEntries(pairs.map(([, name, value]) => [name.trim(), value.trim()])));
}

export default defineTarget({
  id: "pool",
  name: "Pool (Poolside)",
  dir: { project: ".poolside", global: ".config/poolside", globalEnv: "XDG_CONFIG_HOME/poolside" },
  tools: { bash: "shell", webfetch: "web_fetch", websearch: "web_search" },
  rules: { root: "AGENTS.md", nested: { file: "AGENTS.md" } },
  subagents: { adapter: (at) => agentsInSettings(at, withDir(SETTINGS, at.dir)) },
  skills: { dir: "{dir}/skills", enforces: "folder name" },
  mcp: {
    file: SETTINGS,
    keys: ["mcp_servers"],
    dedicated: false,
    transports: "stdio http sse",
    off: "disabled",
    own: { poolAllow: "texts" },
    names: { enabledTools: "enabled_tools", disabledTools: "deny", poolAllow: "allow" },
    write: writeServer,
    read: ({ transport, ...entry }) => ({
      ...pick(asData(transport), ["type", "url"]),
      ...defined({ headers: readPoolHeaders(asData(transport).headers) }),
      ...entry,
    }),
  },
  hooks: {
    file: SETTINGS,
    settings: true,
    events: "sessionStart beforeSubmitPrompt preToolUse postToolUse preCompact stop",
    matcherOn: "preToolUse postToolUse",
    matchAll: "star",
    flat: true,
    fields: "name matcher command timeout",
    timeoutUnit: "whole seconds",
  },
  permissions: { ...permissions, file: SETTINGS },
});

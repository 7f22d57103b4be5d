import { omit, pick } from "../base/data.ts";
import type { Place, Support } from "../features/adapter.ts";
import { pascalEvents } from "../features/hooks/events.ts";
import { hookFile } from "../features/hooks/hook-file.ts";
import { ignoreFile } from "../features/ignore/families.ts";
import { USUAL_TRANSPORTS } from "../features/mcp/dialect.ts";
import { serverMap } from "../features/mcp/server-map.ts";
import { connectionOf } from "../features/mcp/server.ts";
import { nameTable } from "../features/name-lists.ts";
import { withoutEmptyObjects } from "../features/reshape.ts";
import { ruleFiles } from "../features/rules/rule-files.ts";
import { skillFolders } from "../features/skills/folders.ts";
import { MANUAL_ONLY, PACKAGING, USER_INVOCABLE } from "../features/skills/mod.ts";
import { flattenPackaging } from "../features/skills/standard.ts";
import { firstFile } from "../host/tree.ts";
import type { Target } from "./target.ts";
import { permissions } from "./permissions/crush.ts";

const CONFIG = "crush.json";
const HIDDEN_CONFIG = ".crush.json";

function configFile(at: Place): string {
  return at.global ? `.config/crush/${CONFIG}` : firstFile(at.tree, [HIDDEN_CONFIG]) ?? CONFIG;
}

const CRUSH_SERVER_KEYS = {
  crushOauth: "oauth",
  crushOauthClientId: "oauth_client_id",
  crushOauthClientSecret: "oauth_client_secret",
  crushOauthCallbackPort: "oauth_callback_port",
  crushSessionless: "sessionless",
};

/** The sources may also spell these as Crush does. `oauth` is not among them: there it is an object. */
const CRUSH_SPELLINGS = Object.values(CRUSH_SERVER_KEYS).slice(1);

const mcp: Support<"mcp"> = (at) =>
  serverMap(at, {
    file: configFile(at),
    alsoReads: at.global ? [] : [CONFIG],
    keys: ["mcp"],
    dedicated: false,
    transports: USUAL_TRANSPORTS,
    off: "disabled",
    takes: CRUSH_SPELLINGS,
    names: { enabledTools: "enabled_tools", disabledTools: "disabled_tools", ...CRUSH_SERVER_KEYS },
    mostSeconds: Infinity,
    write: (server, { transport }) => ({
      type: transport,
      ...withoutEmptyObjects(connectionOf(server)),
      disabled: server.disabled || undefined,
      ...pick(server, [
        "disabledTools",
        "enabledTools",
        "timeout",
        ...Object.keys(CRUSH_SERVER_KEYS),
        ...CRUSH_SPELLINGS,
      ]),
    }),
    // Crush stores a live token in the entry.
    read: (entry) => omit(entry, ["oauth_token", ...entry.type === "stdio" ? ["type"] : []]),
  });

const hooks: Support<"hooks"> = (at) => {
  const path = configFile(at);
  return hookFile(at, {
    path,
    settings: true,
    // Crush joins the lists of its two files.
    neighbours: path === HIDDEN_CONFIG ? { dir: "", holds: (name) => name === CONFIG } : undefined,
    events: pascalEvents("preToolUse"),
    readEvent: (native) =>
      native.replaceAll("_", "").toLowerCase() === "pretooluse" ? "preToolUse" : undefined,
    tools: {
      builtin: nameTable(
        "Bash=bash Read=view Write=write Edit=edit MultiEdit=multiedit Grep=grep Glob=glob WebFetch=fetch",
      ),
      mcp: (server, tool) => server === ".*" && tool === ".*" ? "mcp_.*" : `mcp_${server}_${tool}`,
    },
    matchAll: "omitted",
    fields: nameTable("command name matcher timeout"),
    timeoutUnit: "whole seconds",
  });
};

export const crush: Target = {
  id: "crush",
  name: "Crush",
  features: {
    rules: (at) =>
      ruleFiles(at, {
        root: at.global ? ".config/crush/CRUSH.md" : "CRUSH.md",
        personal: ["CRUSH.local.md"],
      }),
    skills: (at) =>
      skillFolders(at, {
        dir: at.global ? ".config/crush/skills" : ".crush/skills",
        fields: [USER_INVOCABLE, MANUAL_ONLY, ...PACKAGING],
        encode: ({ frontmatter }) => flattenPackaging(frontmatter),
      }),
    mcp,
    hooks,
    permissions,
    ignore: (at) => at.global ? undefined : ignoreFile(at, ".crushignore"),
  },
};

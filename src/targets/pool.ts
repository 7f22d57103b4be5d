import { asData, asStrings, defined, nonEmpty, omit, pick, valueAt } from "../base/data.ts";
import type { Place, Support } from "../features/adapter.ts";
import { nameFiles } from "../features/file-names.ts";
import { pascalEvents } from "../features/hooks/events.ts";
import { hookFile } from "../features/hooks/hook-file.ts";
import { USUAL_TRANSPORTS } from "../features/mcp/dialect.ts";
import type { Server } from "../features/mcp/schema.ts";
import { serverMap } from "../features/mcp/server-map.ts";
import { nameTable } from "../features/name-lists.ts";
import { blockOf, splitPrompt, toSource } from "../features/prompt-files.ts";
import { readData } from "../features/read-data.ts";
import { ruleFiles } from "../features/rules/rule-files.ts";
import { skillFolders } from "../features/skills/folders.ts";
import { nameMismatch } from "../features/skills/standard.ts";
import { SUBAGENT_KEYS } from "../features/subagents/files.ts";
import type { Subagent } from "../features/subagents/mod.ts";
import type { Target } from "./target.ts";
import { permissions } from "./permissions/pool.ts";

const configDir = (at: Place): string => at.global ? ".config/poolside" : ".poolside";
const settingsFile = (at: Place): string => `${configDir(at)}/settings.yaml`;

const AGENTS_AT = ["subagents", "agents"];
const BUILT_IN_AGENT = "general";

const subagents: Support<"subagents"> = (at) => {
  const path = settingsFile(at);
  return {
    claims: [{
      kind: "shared",
      path,
      collections: [{ at: AGENTS_AT, kind: "map", protects: ({ key }) => key === BUILT_IN_AGENT }],
    }],
    emit(items, context) {
      const named = nameFiles(items, {
        stem: ({ frontmatter }) => frontmatter.name,
        reserved: { stems: [BUILT_IN_AGENT], ending: "subagent" },
      }, context);
      const agents = Object.fromEntries(named.map(({ item, stem }) => [
        stem,
        defined({
          type: "in_process",
          description: item.frontmatter.description,
          instructions: item.body || undefined,
          ...blockOf(item, at.block),
        }),
      ]));
      return items.length === 0 ? [] : [{ path, data: { subagents: { agents } } }];
    },
    ingest(context) {
      const source = at.tree.label(path);
      const agents = asData(valueAt(readData(at.tree, path), AGENTS_AT));
      const items = Object.entries(omit(agents, [BUILT_IN_AGENT])).flatMap(([name, entry]) =>
        context.attempt(() => {
          const { frontmatter: own, body } = splitPrompt(asData(entry), "instructions", source);
          const settings = { ...own, name, type: own.type === "in_process" ? undefined : own.type };
          const frontmatter = toSource(at, SUBAGENT_KEYS, { exclusive: true, fields: ["type"] }, settings);
          return { name: name.replace(/[^\w-]+/g, "-") || "agent", source, frontmatter, body } as Subagent;
        }) ?? []
      );
      return nameFiles(items, {}, context).map(({ item, stem }) => ({ ...item, name: stem }));
    },
  };
};

/** Pool lists headers as `Name: value` lines. */
function readPoolHeaders(lines: unknown): Server["headers"] {
  const pairs = asStrings(lines).map((line) => /^([^:]+):(.*)$/s.exec(line)).filter((pair) => pair !== null);
  return nonEmpty(Object.fromEntries(pairs.map(([, name, value]) => [name.trim(), value.trim()])));
}

const mcp: Support<"mcp"> = (at) =>
  serverMap(at, {
    file: settingsFile(at),
    keys: ["mcp_servers"],
    dedicated: false,
    transports: USUAL_TRANSPORTS,
    off: "disabled",
    names: { enabledTools: "enabled_tools", disabledTools: "deny", poolAllow: "allow" },
    write: (server, { transport: type }) => {
      const { command, args = [], cwd, url, env, disabled } = server;
      const headers = nonEmpty(
        Object.entries(server.headers ?? {}).map(([name, value]) => `${name}: ${value}`),
      );
      return {
        ...type === "stdio" ? { command, args, cwd } : { transport: defined({ type, url, headers }) },
        env: nonEmpty(env),
        ...pick(server, ["enabledTools", "poolAllow", "disabledTools"]),
        disabled: disabled || undefined,
      };
    },
    read: ({ transport, ...entry }) => ({
      ...pick(asData(transport), ["type", "url"]),
      ...defined({ headers: readPoolHeaders(asData(transport).headers) }),
      ...entry,
    }),
  });

export const pool: Target = {
  id: "pool",
  name: "Pool (Poolside)",
  features: {
    rules: (at) =>
      ruleFiles(at, {
        root: at.global ? ".config/poolside/AGENTS.md" : "AGENTS.md",
        nested: { file: "AGENTS.md" },
      }),
    subagents,
    skills: (at) =>
      skillFolders(at, {
        dir: `${configDir(at)}/skills`,
        objection: nameMismatch,
      }),
    mcp,
    hooks: (at) =>
      hookFile(at, {
        path: settingsFile(at),
        settings: true,
        events: pascalEvents("sessionStart beforeSubmitPrompt preToolUse postToolUse preCompact stop"),
        matcherOn: ["preToolUse", "postToolUse"],
        tools: { builtin: nameTable("Bash=shell WebFetch=web_fetch WebSearch=web_search") },
        matchAll: "star",
        fields: nameTable("name matcher command timeout"),
        timeoutUnit: "whole seconds",
      }),
    permissions,
  },
};

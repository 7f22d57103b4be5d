import { asData } from "../../base/data.ts";
import { foldName } from "../../base/paths.ts";
import type { FeatureName } from "../../config/features.ts";
import { EVERY_TOOL, idIn, isFor } from "../../features/audience.ts";
import type { Item } from "../../features/feature.ts";
import { serversIn } from "../../features/mcp/document.ts";
import { levelsOf, misspeltKeys, type Slip } from "../../features/slips.ts";
import type { Checkup } from "./checkup.ts";
import { checkHooks } from "./hooks.ts";
import { misspeltServer } from "./names.ts";
import { checkSkill } from "./skills.ts";
import type { SourceFile } from "./sources.ts";

type Check = (checkup: Checkup, source: SourceFile) => Slip[];

/** What only one feature's sources can get wrong. */
export const FEATURE_CHECKS: Partial<Record<FeatureName, Check>> = {
  hooks: checkHooks,
  mcp: (_checkup, source) => [...checkAddresses(source), ...checkEndpoints(source)],
  permissions: checkServerRules,
  skills: checkSkill,
  subagents: checkAgentName,
};

/** A variable may hold the scheme. */
const ADDRESS_START = /^(?:[a-z][a-z\d+.-]*:\/\/|[$%{]|$)/i;

function checkAddresses({ data }: SourceFile): Slip[] {
  return levelsOf(data, "mcpServers").flatMap(({ level, above }) =>
    [...serversIn(level)].flatMap(([name, server]) =>
      ["url", "httpUrl"].filter((key) => !ADDRESS_START.test(String(server?.[key] ?? ""))).map((key) => ({
        code: "invalid-url",
        path: [...above, "mcpServers", name, key],
        reason: `The address of the server "${name}" has no scheme`,
        hint: "Start it with https://, or with http:// on this machine",
      }))
    )
  );
}

/** An entry with neither may adjust a server that the tool defines elsewhere, but not with these keys. */
function checkEndpoints({ data }: SourceFile): Slip[] {
  return [...serversIn(data)].flatMap(([name, server]) => {
    if (!server || server.command || server.url || server.httpUrl) return [];
    const isMisspelt = misspeltKeys(server, ["command", "url"]).length > 0;
    if (isMisspelt || !["command", "args", "url", "headers"].some((key) => key in server)) return [];
    return {
      code: "missing-endpoint",
      path: ["mcpServers", name],
      reason: `The server "${name}" has neither a command nor an address, so no tool can start it`,
      hint: 'Add "command" or "url"',
    };
  });
}

function checkServerRules(checkup: Checkup, { data }: SourceFile): Slip[] {
  return levelsOf(data, "permission").flatMap(({ level, above }) =>
    Object.keys(asData(level.permission)).flatMap((category) =>
      misspeltServer(checkup, category, [...above, "permission", category])
    )
  );
}

function shareTool(a: Item, b: Item): boolean {
  const named = [a, b].flatMap(({ frontmatter }) => frontmatter.targets ?? []).map(idIn);
  return [EVERY_TOOL, ...named].some((id) => isFor(a, id) && isFor(b, id));
}

const agentsByRun = new WeakMap<Checkup, Map<string, SourceFile[]>>();

function agentName({ item, data }: SourceFile): string {
  return foldName(String(data.name ?? item!.name));
}

/** A file that replaces another, by its key or from a later tree, is meant to have its name. */
function checkAgentName(checkup: Checkup, source: SourceFile): Slip[] {
  const byName = agentsByRun.getOrInsertComputed(
    checkup,
    () => Map.groupBy(checkup.sources.of("subagents"), agentName),
  );
  const agent = source.item!;
  const rivals = byName.get(agentName(source))!.filter(({ data }) => !data.replaces);
  const first = rivals.find(({ item }) =>
    item === agent || (item!.name !== agent.name && shareTool(item!, agent))
  );
  if (!first || first === source || source.data.replaces) return [];
  return [{
    code: "duplicate-name",
    path: ["name"],
    reason: `${first.file} has the name "${agentName(source)}" too, and a tool loads only one of the two`,
    hint: "Rename one, or give each its own targets",
  }];
}

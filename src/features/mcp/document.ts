import { asData, type Data, isData, nonEmpty, sameData } from "../../base/data.ts";
import type { Notes } from "../adapter.ts";
import { noteNames } from "../notes.ts";
import type { McpSource, Server } from "./schema.ts";

const SCHEMA_URL = "https://github.com/dyoshikawa/rulesync/releases/latest/download/mcp-schema.json";

export type Servers = Map<string, Server>;

/** The `mcpServers` of the document or of one of its blocks. */
export function serversIn(holder: unknown): Map<string, Server | null> {
  return new Map(
    Object.entries(asData(asData(holder).mcpServers)).filter(([, server]) =>
      server === null || isData(server)
    ),
  ) as Map<string, Server | null>;
}

export function blockNames(source: McpSource): string[] {
  return Object.keys(source).filter((key) => key !== "mcpServers" && isData(asData(source[key]).mcpServers));
}

/** The shared servers with these blocks laid over them, in order. */
export function resolveServers(source: McpSource | undefined, blocks: readonly string[]): Servers {
  const servers: Servers = new Map();
  for (const holder of [source, ...blocks.map((block) => source?.[block])]) {
    for (const [name, server] of serversIn(holder)) {
      if (server) servers.set(name, server);
      else servers.delete(name);
    }
  }
  return servers;
}

/** The servers that one tool gets. `ids` are the names that select it in a server's `targets`. */
export function selectServers(source: McpSource, blocks: readonly string[], ids = blocks): Servers {
  return new Map(
    [...resolveServers(source, blocks)].filter(([, { enabled, targets }]) =>
      enabled !== false && (targets?.some((id) => id === "*" || ids.includes(id)) ?? true)
    ),
  );
}

/** An imported document. `own` are the servers that mean something to that tool alone. */
export function documentOf(shared: Servers, block: string, own: Servers): McpSource {
  const scoped = nonEmpty(Object.fromEntries(own));
  return {
    $schema: SCHEMA_URL,
    mcpServers: Object.fromEntries(shared),
    ...scoped && { [block]: { mcpServers: scoped } },
  };
}

/** Servers join by name, in the shared map and in each block. One server is never made of two. */
export function overlay(earlier: McpSource, later: McpSource, notes: Notes): McpSource {
  const shadowed = new Set<string>();
  const joinServers = (under: unknown, over: unknown): Data => {
    const below = asData(asData(under).mcpServers);
    for (const [name, server] of serversIn(over)) {
      if (server && isData(below[name]) && !sameData(below[name], server)) shadowed.add(name);
    }
    return { ...below, ...asData(asData(over).mcpServers) };
  };
  const joined = { ...earlier, ...later };
  if (later.mcpServers) joined.mcpServers = joinServers(earlier, later) as McpSource["mcpServers"];
  for (const [key, block] of Object.entries(later)) {
    if (key === "mcpServers" || !isData(block)) continue;
    const servers = block.mcpServers ? { mcpServers: joinServers(earlier[key], block) } : {};
    joined[key] = { ...asData(earlier[key]), ...block, ...servers };
  }
  noteNames(notes, "notice", "These servers shadow those of an earlier layer", [...shadowed]);
  return joined;
}

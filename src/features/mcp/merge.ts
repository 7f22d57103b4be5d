import { asData, canonical, omit, sameData } from "../../base/data.ts";
import type { Notes } from "../adapter.ts";
import type { Merge } from "../feature.ts";
import { carryData } from "../merge-data.ts";
import { type Comparison, threeWay } from "../rebase.ts";
import { blockNames, resolveServers, serversIn } from "./document.ts";
import type { McpSource, Server } from "./schema.ts";
import { plainServer, statedTransport, transportOf } from "./server.ts";
import { canonicalReferences } from "./variables.ts";

/** A server without the spellings and defaults in which tools differ. */
function meaningOf(server: Server): Server {
  const plain = canonicalReferences(plainServer(server));
  const isDefault = (key: string, value: unknown): boolean =>
    key === "disabled" ? !value : key !== "enabledTools" && ["{}", "[]"].includes(canonical(value));
  const fields = omit(plain, ["type", "transport", "description", "targets", "enabled"]);
  return {
    type: transportOf(plain),
    ...Object.fromEntries(Object.entries(fields).filter(([key, value]) => !isDefault(key, value))),
  };
}

function isSame(a: Server, b: Server): boolean {
  // An address with no stated transport leaves the choice to the tool, so it agrees with any.
  const open = statedTransport(a) && statedTransport(b) ? [] : ["type"];
  return sameData(omit(meaningOf(a), open), omit(meaningOf(b), open));
}

function endpointKey(server: Server): string {
  const { command, args, url } = meaningOf(server);
  return canonical([command, args, url]);
}

function carryEdit(authored: Server, was: Server, now: Server): Server {
  const [before, after] = [meaningOf(was), meaningOf(now)];
  const plain = plainServer(authored);
  if (before.type !== after.type) {
    delete plain.transport;
    after.type = statedTransport(now);
  }
  // Names listed in `envVars` come back from the tool as part of `env`.
  if (Array.isArray(plain.envVars)) {
    plain.envVars = plain.envVars.filter((name) => sameData(before.env?.[name], after.env?.[name]));
  }
  return carryData(plain, before, after) as Server;
}

// A holder is a block's name, or `undefined` for the shared map.

function serverAt(source: McpSource, holder: string | undefined, name: string): Server | null | undefined {
  const servers = asData((holder ? asData(source[holder]) : source).mcpServers);
  return Object.hasOwn(servers, name) ? servers[name] as Server | null : undefined;
}

/** `undefined` removes the entry, and `null` takes the shared server from the holder's tool. */
function putServer(
  source: McpSource,
  holder: string | undefined,
  name: string,
  server?: Server | null,
): void {
  const parent = holder ? asData(source[holder]) : source;
  const servers = asData(parent.mcpServers);
  if (server === undefined) delete servers[name];
  else servers[name] = server;
  parent.mcpServers = servers;
  if (holder) source[holder] = parent;
}

/** Where a generated server is written in the sources. */
interface Origin {
  holder: string | undefined;
  name: string;
  server: Server;
}

/** Finds each generated server's source, also under a name that the tool had to change or in a related tool's block. */
function originFinder(
  source: McpSource,
  block: string,
  generated: ReadonlyMap<string, Server>,
): (name: string) => Origin | undefined {
  const byName = new Map<string, Origin[]>();
  const renamed = new Map<string, Origin[]>();
  for (const holder of [block, undefined, ...blockNames(source).filter((name) => name !== block)]) {
    for (const [name, server] of serversIn(holder ? source[holder] : source)) {
      if (!server) continue;
      const [index, key] = generated.has(name) ? [byName, name] : [renamed, endpointKey(server)];
      index.getOrInsert(key, []).push({ holder, name, server });
    }
  }
  const letters = (name: string): string => name.toLowerCase().replace(/[^a-z\d]/g, "");
  return (name: string): Origin | undefined => {
    const endpoint = endpointKey(generated.get(name)!);
    const named = byName.get(name);
    const matches = named?.filter(({ server }) => endpointKey(server) === endpoint) ?? renamed.get(endpoint);
    return matches?.find((origin) => letters(origin.name) === letters(name)) ?? matches?.[0] ?? named?.[0];
  };
}

/** One import of servers, and the copy of the source that it changes. */
interface ServerImport extends Comparison<McpSource> {
  merged: McpSource;
  found: ReadonlyMap<string, Server>;
  generated: ReadonlyMap<string, Server>;
  originOf(name: string): Origin | undefined;
  notes: Notes;
}

function layOver(comparison: Comparison<McpSource>, notes: Notes): McpSource {
  const { source, imported, expected, edited, block } = comparison;
  const generated = resolveServers(expected, [block]);
  const run: ServerImport = {
    ...comparison,
    merged: structuredClone(source),
    found: resolveServers(imported, [block]),
    generated,
    originOf: originFinder(source, block, generated),
    notes,
  };
  takeServers(run);
  if (edited) takeRemovals(run);
  takeSettings(run);
  return run.merged;
}

function takeServers(run: ServerImport): void {
  const { merged, imported, found, generated, edited, block } = run;
  const [foundShared, foundOwn] = [serversIn(imported), serversIn(imported[block])];
  for (const [name, now] of found) {
    const was = generated.get(name);
    const origin = was && run.originOf(name);
    const authored = origin?.server ?? serverAt(merged, block, name) ?? serverAt(merged, undefined, name);
    if (!authored) {
      const isRemoved = serverAt(merged, block, name) === null;
      if (foundShared.has(name)) putServer(merged, undefined, name, foundShared.get(name));
      if (foundOwn.has(name) || isRemoved) putServer(merged, block, name, now);
    } else if (isSame(was ?? authored, now)) continue;
    else if (origin && (edited || addsOnly(run.privateServerKeys ?? [], was, now))) {
      // Fields of this tool alone must not reach the others through the shared server.
      const holder = origin.holder ?? (foundOwn.has(name) ? block : undefined);
      putServer(merged, holder, origin.name, carryEdit(authored, was, now));
    } else keepBoth(run, origin?.name ?? name, now);
  }
}

function keepBoth({ merged, block, notes }: ServerImport, name: string, server: Server): void {
  const isTaken = Boolean(serverAt(merged, block, name));
  let place = name;
  for (let attempt = 1; serverAt(merged, block, place); attempt++) {
    if (place !== name && isSame(serverAt(merged, block, place)!, server)) return;
    place = `${name}-imported${attempt > 1 ? `-${attempt}` : ""}`;
  }
  putServer(merged, block, place, isTaken ? { ...server, enabled: false } : server);
  notes.note(
    "notice",
    `The server "${name}" differs from the one in the sources. Both are kept: ` +
      `the imported one is ${block}.mcpServers.${place}${isTaken ? ", switched off" : ""}`,
  );
}

function takeRemovals({ merged, found, generated, originOf, block, notes }: ServerImport): void {
  for (const name of generated.keys()) {
    const origin = found.has(name) ? undefined : originOf(name);
    if (!origin) continue;
    const isOnlyThisTools = origin.holder === block && !serverAt(merged, undefined, origin.name);
    putServer(merged, block, origin.name, isOnlyThisTools ? undefined : null);
    if (isOnlyThisTools) continue;
    notes.note("notice", `The server "${origin.name}" was removed from this tool, and stays for the others`);
  }
}

/** The keys that stand beside the servers in the tool's block. */
function takeSettings({ merged, imported, edited, block, notes }: ServerImport): void {
  for (const [key, value] of Object.entries(omit(asData(imported[block]), ["mcpServers"]))) {
    const authored = asData(merged[block])[key];
    if (authored === undefined || edited) merged[block] = { ...asData(merged[block]), [key]: value };
    else if (!sameData(authored, value)) {
      notes.note(
        "notice",
        `${block}.${key} stays ${canonical(authored)}, though the tool has ${canonical(value)}`,
      );
    }
  }
}

/** No other tool reads such fields, so adding them to a shared server is no conflict. */
function addsOnly(privateKeys: readonly string[], was: Server, now: Server): boolean {
  return isSame(was, omit(now, privateKeys.filter((key) => !(key in was))));
}

export function isServerPath(path: readonly string[]): boolean {
  return path.at(-2) === "mcpServers";
}

export const merge: (merge: Merge<McpSource>, notes: Notes) => McpSource = threeWay(layOver, {
  // Half of one command line and half of another would be neither.
  isWhole: (path) => isServerPath(path) || ["command", "args"].includes(path.at(-1)!),
});

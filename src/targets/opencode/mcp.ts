import {
  asData,
  type Data,
  type Declared,
  FILTERS,
  isSseAddress,
  mcpAdapter,
  type Member,
  nonEmpty,
  type Notes,
  pick,
  plainServer,
  type Server,
  type ServerMap,
  type Servers,
  UNREACHABLE,
  type Writing,
} from "../kit.ts";
import { type Config, configFile, configFiles, refuseNewShape } from "./config.ts";

/** How a server is spelled in the names of its tools. */
const plainName = (name: string): string => name.replace(/[^\w-]/g, "_");

/** Ours come last, so that no broad switch of the user's undoes them, and whole servers before single tools. */
function orderSwitches(foreign: Member[], ours: Member[]): Member[] {
  const isWhole = ({ key }: Member): boolean => key.endsWith("_*");
  return [...foreign, ...ours.filter(isWhole), ...ours.filter((member) => !isWhole(member))];
}

function writeSwitches(servers: Servers, notes: Notes): Data {
  const tools: Data = {};
  for (const [name, { enabledTools, disabledTools = [] }] of servers) {
    const prefix = `${plainName(name)}_`;
    if (enabledTools && !enabledTools.includes("*")) {
      const other = [...servers.keys()].find((other) => plainName(other).startsWith(prefix));
      const clash = `Cannot tell the tools of ${name} from those of ${other}, so its enabledTools hides none`;
      if (other) notes.note("widened", clash, "restriction");
      else tools[`${prefix}*`] = false;
    }
    for (const tool of enabledTools ?? []) tools[prefix + tool] = true;
    for (const tool of disabledTools) tools[prefix + tool] = false;
  }
  return { tools: nonEmpty(tools) };
}

function readSwitches(data: Data, servers: Servers): void {
  const names = new Map([...servers.keys()].flatMap((name) => [[plainName(name), name], [name, name]]));
  for (const [key, isOn] of Object.entries(asData(data.tools))) {
    const cuts = Array.from(key.matchAll(/(?<=.)_(?=.)/g), ({ index }) => index);
    // A key that names no listed server may be for one that another file defines.
    const cut = cuts.findLast((index) => names.has(key.slice(0, index))) ?? cuts[0];
    if (cut === undefined || typeof isOn !== "boolean") continue;
    const name = names.get(key.slice(0, cut)) ?? key.slice(0, cut);
    if (!servers.has(name)) servers.set(name, {});
    const [server, filter] = [servers.get(name)!, isOn ? "enabledTools" : "disabledTools"] as const;
    server[filter] ??= [];
    server[filter].push(key.slice(cut + 1));
  }
  for (const server of servers.values()) {
    if (server.enabledTools) {
      server.disabledTools = nonEmpty(server.disabledTools?.filter((tool) => tool !== "*"));
    }
  }
}

/** The `tools` map switches a server's tools by the key `<server>_<tool>`. The last key that matches wins. */
const TOOL_SWITCHES: ServerMap["beside"] = {
  collection: { at: ["tools"], kind: "map", protects: () => true, arrange: orderSwitches },
  write: writeSwitches,
  read: readSwitches,
};

function writeConnection(server: Server, { transport, report }: Writing): Data | undefined {
  const enabled = !server.disabled;
  if (transport === "stdio") {
    return {
      type: "local",
      command: [server.command, ...server.args ?? []],
      enabled,
      ...pick(server, ["env", "cwd"]),
    };
  }
  if (transport) return { type: "remote", url: server.url, enabled, headers: server.headers };
  // A bare switch overrides another file's server, so it is written only when the source states it.
  if (server.disabled !== undefined) return { enabled };
  if (!server.enabledTools && !server.disabledTools) {
    report("dropped", UNREACHABLE);
  }
}

function readConnection(entry: Server): Server {
  const { command, args, url } = plainServer({ command: entry.command, url: entry.url });
  if (!command && !url) return { disabled: entry.enabled === false };
  const disabled = entry.enabled === false || undefined;
  if (command) return { type: "stdio", command, args, disabled, ...pick(entry, ["env", "cwd"]) };
  // `remote` stands for either transport, and only the address hints at the older one.
  return { type: isSseAddress(url) ? "sse" : "http", url, disabled, headers: entry.headers };
}

/** `extend` lays the fields that pass through around a server's connection, in either direction. */
export function servers(config: Config, extend: (connection: Data, server: Server) => Data): Declared<"mcp"> {
  return {
    keys: ["mcp"],
    project: { dedicated: false },
    beside: TOOL_SWITCHES,
    transports: "stdio http sse ws",
    takesBare: true,
    types: { local: "local" },
    // `write` and `read` spell the switch themselves, since a bare `enabled: true` has a meaning.
    off: "disabled",
    takes: FILTERS,
    names: { env: "environment" },
    variables: "{env:NAME}",
    write(server, writing) {
      const connection = writeConnection(server, writing);
      return connection?.type ? extend(connection, server) : connection;
    },
    read: (entry) => extend(readConnection(entry), entry),
    adapter(at, declared) {
      refuseNewShape(at);
      return mcpAdapter(at, {
        ...declared,
        file: configFile(at, config),
        alsoReads: configFiles(at, config),
      });
    },
  };
}

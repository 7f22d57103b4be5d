import { type Data, nonEmpty, omit, pick } from "../../base/data.ts";
import type { Adapter, Notes, Place } from "../adapter.ts";
import { distinctNames } from "../checks/mod.ts";
import { type Words, words, wordsIfAny } from "../name-lists.ts";
import { noteNames } from "../notes.ts";
import { moveLast, rename, withoutEmptyObjects } from "../reshape.ts";
import { UNREACHABLE, type Writing } from "./dialect.ts";
import type { KeyKind, Server } from "./schema.ts";
import { type ServerMap, serverMap } from "./server-map.ts";
import { isSseAddress, statedTransport, type Transport, withType } from "./server.ts";

/** A tool's servers, as it declares them. Keys are named as in the sources. */
export interface McpDeclaration extends Omit<ServerMap, "takes" | "transports"> {
  /** The transports that it has. Once listed, servers with another or with nothing to reach are left out. */
  transports?: Words;
  /** The tool filters that it takes under the sources' names. */
  takes?: Words;
  /** The keys of a server that are its own, with what each holds. No other tool gets them. */
  own?: Readonly<Record<string, KeyKind>>;
  /** An older place of the file, which `import` reads while the file is absent. */
  formerly?: string;
  /**
   * The keys of a process's entry, in the order written. `type` or `transport` states the transport, and `*`
   * stands for the keys that neither list has. By default, all keys as authored.
   */
  local?: Words;
  /** The same for an address, when that differs. */
  remote?: Words;
  /** The keys that `*` leaves out. */
  drops?: Words;
  /** When an entry states its transport: only if the source does, or also whenever it is remote. */
  statesType?: "as authored" | "if remote";
  /** It speaks SSE to a `url`, and streamable HTTP only to an `httpUrl`. */
  urlIsSse?: boolean;
  /** What a server's name may hold beside letters and digits. Any other character becomes `-`. */
  nameMarks?: string;
  /** A process needs `args`, even with none. */
  needsArgs?: boolean;
  /** It gets no empty map, and no empty entry. */
  dropsEmpty?: boolean;
  /** A process starts in the project's root, whatever its `cwd`. */
  ignoresCwd?: boolean;
  /** The keys that `import` leaves out, such as a stored token. `type=stdio` names a key with one value. */
  notImported?: Words;
  /** The keys that `import` puts last. */
  importsLast?: Words;
}

const TYPE_KEYS = ["type", "transport"];

export function mcpAdapter(at: Place, declared: McpDeclaration): Adapter<"mcp"> {
  const { file, formerly, own = {} } = declared;
  return serverMap(at, {
    ...formerly && !at.tree.kind(file) && { alsoReads: [formerly] },
    ...declared.nameMarks && { namesFor: (names, notes) => allowedNames(names, declared.nameMarks!, notes) },
    ...declared,
    transports: wordsIfAny(declared.transports) as Transport[] | undefined,
    takes: [...words(declared.takes), ...Object.keys(own)],
    write: (server, writing) => writeEntry(server, declared, writing),
    read: (entry) => readEntry(entry, declared),
  });
}

function allowedNames(names: readonly string[], marks: string, notes: Notes): string[] {
  const others = new RegExp(`[^a-zA-Z\\d${RegExp.escape(marks)}]+`, "g");
  const spell = (name: string): string => name.replace(others, "-").replace(/^[^a-z\d]+/i, "") || "server";
  const distinct = distinctNames(names.filter((name) => spell(name) === name));
  const allowed = names.map((name) => spell(name) === name ? name : distinct(spell(name)));
  const changes = names.flatMap((name, index) =>
    name === allowed[index] ? [] : `"${name}" is ${allowed[index]}`
  );
  noteNames(notes, "notice", `Allows only letters, digits and ${marks} in a server's name`, changes);
  return allowed;
}

function writeEntry(server: Server, declared: McpDeclaration, writing: Writing): Data | undefined {
  if (declared.ignoresCwd && server.cwd) {
    writing.report("dropped", "Ignores cwd, so these servers start in the project's root");
  }
  const typed = declared.statesType === "if remote" ? withType(server) : server;
  const listed = declared.local ? listedKeys(typed, declared, writing.transport) : typed;
  const addressed = declared.urlIsSse ? withHttpUrl(listed, writing) : listed;
  const entry = declared.write ? declared.write(addressed, writing) : addressed;
  if (!entry || !declared.dropsEmpty) return entry;
  const filled = nonEmpty(withoutEmptyObjects(entry));
  if (!filled) writing.report("dropped", UNREACHABLE);
  return filled;
}

function listedKeys(server: Server, declared: McpDeclaration, transport: Transport | undefined): Server {
  const local = words(declared.local);
  const remote = words(declared.remote ?? local);
  const named = [...local, ...remote, ...words(declared.drops)];
  const typeKeys = named.some((key) => TYPE_KEYS.includes(key)) ? TYPE_KEYS : [];
  const others = omit(server, [...named, ...typeKeys]);
  const type = declared.statesType === "as authored" ? statedTransport(server) : transport;
  const values: Server = { ...server, type, transport: type };
  values.args = declared.needsArgs ? server.args ?? [] : nonEmpty(server.args);
  const parts = (transport === "stdio" ? local : remote).map((key) =>
    key === "*" ? others : pick(values, [key])
  );
  return Object.assign({}, ...parts);
}

function withHttpUrl(server: Server, { authored, transport }: Writing): Server {
  const isHttp = transport === "http" && (statedTransport(server) || !isSseAddress(server.url));
  return isHttp || authored.httpUrl ? rename(server, { url: "httpUrl" }) : server;
}

function withoutHttpUrl(entry: Server): Server {
  if (entry.type) return rename(entry, { httpUrl: "url" });
  const isSse = entry.url && !entry.httpUrl && !entry.transport;
  return isSse && !isSseAddress(entry.url) ? { ...entry, type: "sse" } : entry;
}

function readEntry(found: Server, declared: McpDeclaration): Server | undefined {
  const { read, notImported, importsLast } = declared;
  const entry = declared.urlIsSse ? withoutHttpUrl(found) : found;
  const unwanted = words(notImported);
  const isUnwanted = (key: string): boolean =>
    unwanted.includes(key) || unwanted.includes(`${key}=${entry[key]}`);
  const server = moveLast(omit(entry, Object.keys(entry).filter(isUnwanted)), words(importsLast));
  return read ? read(server) : server;
}

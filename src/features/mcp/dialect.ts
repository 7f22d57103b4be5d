import { type Data, defined, invert, isData, nonEmpty, omit, pick } from "../../base/data.ts";
import type { Notes } from "../adapter.ts";
import { type Words, words } from "../name-lists.ts";
import { Remarks } from "../notes.ts";
import { rename } from "../reshape.ts";
import type { Servers } from "./document.ts";
import { withoutPlaceholders } from "./placeholders.ts";
import type { Server } from "./schema.ts";
import {
  fromSeconds,
  isReachable,
  plainServer,
  toSeconds,
  type Transport,
  transportOf,
  TRANSPORTS,
} from "./server.ts";
import {
  canonicalReferences,
  readReferences,
  referencesIn,
  type Spelling,
  splitForwarded,
  writeReferences,
} from "./variables.ts";

export interface Writing {
  name: string;
  /** The server before anything is translated. */
  authored: Server;
  transport: Transport | undefined;
  /** Says something of this server. Servers with the same message share one note. */
  report: Notes["note"];
}

/** How one tool spells a server. With no options, it is spelled as in the sources. */
export interface ServerDialect {
  /** The transports that it has. Once listed, servers with another or with nothing to reach are left out. */
  transports?: readonly Transport[];
  /** It takes a server with no transport, which adjusts one that is defined elsewhere. */
  takesBare?: boolean;
  /** Its names for values of `type`, which are read back as the sources' names. */
  types?: Readonly<Record<string, string>>;
  /** The key that switches a server off: `disabled` when true, any other when false. Without one, it is left out. */
  off?: string;
  /** The tool filters and private fields that it takes. It gets no others. */
  takes?: readonly string[];
  /** Its names for the sources' keys. These fields count as taken. */
  names?: Readonly<Record<string, string>>;
  /** Its `timeout` is in seconds, up to this many. */
  mostSeconds?: number;
  /**
   * Its spelling of a variable. `none`: it expands nothing, so `write` moves what it can into fields that name
   * a variable. `inherited`: the same, but a server sees the tool's whole environment. Absent: not documented.
   */
  variables?: Spelling | "none" | "inherited";
  /** The only keys in which it expands a variable. */
  expandsIn?: Words;
  /** The editor's placeholders that it fills in, such as `workspaceFolder`. `input` is every `${input:id}`. */
  fills?: Words;
  /** It takes an empty `enabledTools` for no filter at all. */
  needsEnabledTool?: boolean;
  /** It expands `${NAME}` but not `${NAME:-default}`. */
  lacksDefaults?: boolean;
  /** The keys that `write` works into another, so that they are not lost though they cannot be read back. */
  embeds?: readonly string[];
  /** Runs before `types`, `off` and `names` apply. `undefined` leaves the server out. */
  write?(server: Server, writing: Writing): Data | undefined;
  /** Runs after `off` and `names` are undone. `undefined` for an entry that is no server. */
  read?(entry: Server): Server | undefined;
}

export const FILTERS = ["enabledTools", "disabledTools"] as const;

export const UNREACHABLE = "Servers with no command or url are left out";
export const UNEXPANDED = "Does not expand ${NAME} here, so it stays plain text in these servers";

export function lacksTransport(transport: Transport): string {
  return `Has no ${transport} transport here, so these servers are left out`;
}

const SOURCE_ONLY = ["description", "exposed", "targets", "enabled"];

/** Losing one of these changes how a server runs. Each group is one idea under several names. */
const WORTH_A_NOTE = [["cwd"], ["env"], ["envFile"], ["headers"], ["headersHelper"], ["oauth"], [
  "timeout",
  "networkTimeout",
]];

const isSpelling = (variables: ServerDialect["variables"]): variables is Spelling =>
  Boolean(variables?.includes("NAME"));
const isSet = (value: unknown): boolean => Boolean(isData(value) ? nonEmpty(value) : value);

/** Each server as the tool spells it, with one note for each kind of loss. */
export function writeServers(
  servers: Servers,
  dialect: ServerDialect,
  privateKeys: readonly string[],
  notes: Notes,
): Map<string, Data> {
  const withheld = [...FILTERS, ...privateKeys].filter((key) => !isTaken(key, dialect));
  const remarks = new Remarks();
  const entries = new Map<string, Data>();
  for (const [name, authored] of servers) {
    const report: Writing["report"] = (kind, message, about) => remarks.add(kind, message, name, about);
    const server = plainServer(authored);
    const writing = { name, authored, transport: transportOf(server), report };
    const refusal = refusalOf(server, dialect);
    if (refusal) report("dropped", refusal);
    const entry = refusal
      ? undefined
      : writeServer(omit(server, [...SOURCE_ONLY, ...withheld]), dialect, writing);
    if (entry) entries.set(name, entry);
  }
  remarks.tell(notes);
  return entries;
}

function refusalOf(server: Server, dialect: ServerDialect): string | undefined {
  const { off, transports, takesBare, needsEnabledTool } = dialect;
  const transport = transportOf(server);
  if (server.disabled && !off) return "Cannot switch a server off, so disabled servers are left out";
  if (needsEnabledTool && server.enabledTools?.length === 0) {
    return "Takes an empty enabledTools for all tools, so these servers are left out";
  }
  if (!transports || (!transport && takesBare)) return undefined;
  if (!isReachable(server)) return UNREACHABLE;
  return transports.includes(transport!) ? undefined : lacksTransport(transport!);
}

function isTaken(key: string, { takes = [], names = {} }: ServerDialect): boolean {
  return takes.includes(key) || key in names;
}

function writeServer(offered: Server, dialect: ServerDialect, writing: Writing): Data | undefined {
  const server = withToolValues(offered, dialect, writing);
  const written = dialect.write ? dialect.write(server, writing) : server;
  if (!written) return undefined;
  const entry = withToolNames(written, dialect);
  reportLosses(server, entry, dialect, writing);
  return entry;
}

/** The timeout in the tool's unit, and each variable in its spelling. */
function withToolValues(offered: Server, dialect: ServerDialect, writing: Writing): Server {
  const { mostSeconds, variables } = dialect;
  let server = withoutPlaceholders(offered, words(dialect.fills), writing.report);
  if (mostSeconds && server.timeout) server.timeout = Math.min(toSeconds(server.timeout), mostSeconds);
  if (variables) server = canonicalReferences(server);
  const takesDefaults = variables === "${NAME}" && !dialect.lacksDefaults;
  if (variables && !takesDefaults && referencesIn(server).some(({ hasDefault }) => hasDefault)) {
    writing.report("narrowed", "Has no ${NAME:-default}, so the variables of these servers must be set");
  }
  if (isSpelling(variables) && !takesDefaults) server = writeReferences(server, variables);
  if (variables === "inherited" && isSet(server.env)) server.env = nonEmpty(splitForwarded(server.env).fixed);
  return server;
}

function withToolNames(written: Data, { names = {}, types, off }: ServerDialect): Data {
  const entry = rename(written, off ? { ...names, disabled: off } : names);
  for (const key of ["type", "transport"]) {
    const type = entry[key];
    if (typeof type === "string") entry[key] = types?.[type] ?? (type === "local" ? "stdio" : type);
  }
  if (off && off !== "disabled" && written.disabled !== undefined) {
    if (written.disabled) entry[off] = false;
    else delete entry[off];
  }
  return entry;
}

function reportLosses(server: Server, entry: Data, dialect: ServerDialect, writing: Writing): void {
  const { authored } = writing;
  const { variables } = dialect;
  const back = readServer(entry, dialect) ?? {};
  const lost = WORTH_A_NOTE.filter((keys) =>
    !keys.some((key) => key in back || dialect.embeds?.includes(key))
  )
    .flatMap((keys) => keys.filter((key) => isSet(server[key])));
  if (lost.length > 0) writing.report("dropped", `Has no place for ${lost.join(", ")} in these servers`);
  for (const key of FILTERS) {
    if (!isTaken(key, dialect) && (key === "enabledTools" ? authored[key] : authored[key]?.length)) {
      writing.report(
        "widened",
        `Has no ${key}, so it does not limit the tools of these servers`,
        "restriction",
      );
    }
  }
  if (variables && !isSpelling(variables) && referencesIn(entry).length > 0) {
    writing.report("dropped", UNEXPANDED);
  }
  if (dialect.expandsIn !== undefined) {
    const plain = omit(back, words(dialect.expandsIn));
    for (const key of Object.keys(plain).filter((key) => referencesIn(plain[key]).length > 0)) {
      writing.report(
        "dropped",
        `Does not expand \${NAME} in ${key}, so it stays plain text in these servers`,
      );
    }
  }
}

/** An entry of the tool's file as a server of the sources. */
export function readServer(entry: Data, dialect: ServerDialect): Server | undefined {
  const { names = {}, types = {}, off, mostSeconds, variables } = dialect;
  const isInverted = off && off !== "disabled" && typeof entry[off] === "boolean";
  const renamed: Server = rename(entry, { ...invert(names), ...isInverted && { [off]: "disabled" } });
  if (isInverted) renamed.disabled = entry[off] ? undefined : true;
  const server = dialect.read ? dialect.read(defined(renamed)) : renamed;
  if (!server) return undefined;
  for (const [key, type] of Object.entries(pick(server, ["type", "transport"])) as [string, string][]) {
    const isCanonical = type === "local" || (type === "streamable-http" && types.http !== type);
    if (!isCanonical) server[key] = TRANSPORTS[type] ?? type;
  }
  // Beside a name of the tool's own, a plain `timeout` came from sources that count in milliseconds.
  const isInSeconds = mostSeconds && !(names.timeout && entry[names.timeout] === undefined);
  if (isInSeconds && typeof server.timeout === "number") server.timeout = fromSeconds(server.timeout);
  return defined(isSpelling(variables) ? readReferences(server, variables) : server);
}

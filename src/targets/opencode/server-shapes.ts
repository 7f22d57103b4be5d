import {
  asData,
  type Collection,
  type Data,
  type Declared,
  defined,
  invert,
  isData,
  isReachable,
  mapValues,
  mcpAdapter,
  type Member,
  nest,
  nonEmpty,
  type OwnCode,
  type PatchArtifact,
  pick,
  plainServer,
  readData,
  rename,
  type Server,
  type ServerMap,
  valueAt,
} from "../kit.ts";
import { configFile, configFiles, OPENCODE, wantsNewShape } from "./config.ts";
import { servers } from "./mcp.ts";

// OpenCode 2 keeps its servers in `mcp.servers`, with a few keys of their own. Both lines read both forms, but
// of two entries with one name each takes another.

const FLAT = ["mcp"];
const NESTED = ["mcp", "servers"];
const OAUTH_KEYS = {
  clientId: "client_id",
  clientSecret: "client_secret",
  callbackPort: "callback_port",
  redirectUri: "redirect_uri",
};
const PASSED_KEYS = ["timeout", "oauth", "protocol", "codemode", "pool"];

/** A server too may be called `servers` or `timeout`. */
function isServer(value: unknown): boolean {
  const { type, enabled } = asData(value);
  return typeof type === "string" || typeof enabled === "boolean";
}

const isSetting = ({ key, value }: Member): boolean =>
  ["servers", "timeout"].includes(key) && !isServer(value);

const withOauthKeys = (entry: Data, names: Record<string, string>): Data =>
  isData(entry.oauth) ? { ...entry, oauth: rename(entry.oauth, names) } : entry;

function toNewKeys(entry: Data): Data {
  if (!entry.type) return entry;
  const { enabled, timeout, ...rest } = withOauthKeys(entry, OAUTH_KEYS);
  return defined({
    ...rest,
    disabled: enabled === false || undefined,
    timeout: timeout && { startup: timeout, catalog: timeout, execution: timeout },
  });
}

/** The sources have one timeout, so the longest stands for all. */
function fromNewKeys(entry: Data): Data {
  const timeouts = Object.values(asData(entry.timeout)).map(Number);
  return {
    ...withOauthKeys(entry, invert(OAUTH_KEYS)),
    ...entry.disabled === true && { enabled: false },
    ...isData(entry.timeout) && { timeout: nonEmpty(timeouts) && Math.max(...timeouts) },
  };
}

/** OpenCode 2 skips a bare switch, so the tools of a server that one turns off are hidden too. */
function withHiddenTools({ write, read, collection }: NonNullable<ServerMap["beside"]>): ServerMap["beside"] {
  const isBareSwitch = (server: Server): boolean =>
    Boolean(server.disabled) && !isReachable(plainServer(server));
  return {
    collection,
    write(all, notes) {
      const hide = (server: Server): Server =>
        isBareSwitch(server) ? { disabled: true, disabledTools: ["*"] } : server;
      return write(new Map(all.entries().map(([name, server]) => [name, hide(server)])), notes);
    },
    read(data, all) {
      read(data, all);
      for (const server of all.values().filter(isBareSwitch)) {
        if (server.disabledTools?.join() === "*") delete server.disabledTools;
      }
    },
  };
}

/** One of ours replaces the server of its name in the other form. */
function collectionAt(at: string[], other: string[]): Collection {
  return {
    at,
    kind: "map",
    protects: isSetting,
    cancels: (member, isWanted) => !isSetting(member) && isWanted([...other, member.key]),
  };
}

const eitherShape: OwnCode<"mcp"> = (at, declared) => {
  const path = configFile(at, OPENCODE);
  const flat = mcpAdapter(at, {
    ...declared,
    file: path,
    alsoReads: configFiles(at, OPENCODE),
    entriesIn({ mcp }) {
      const beside = Object.entries(asData(mcp)).filter(([key, value]) => !isSetting({ key, value }));
      const { servers: nested } = asData(mcp);
      return { ...Object.fromEntries(beside), ...!isServer(nested) && asData(nested) };
    },
  });
  const collections = [collectionAt(FLAT, NESTED), collectionAt(NESTED, FLAT), declared.beside!.collection!];
  return {
    ...flat,
    claims: flat.claims.map((claim) => claim.path === path ? { ...claim, collections } : claim),
    emit(source, context) {
      const [patch] = flat.emit(source, context) as PatchArtifact[];
      const nested = valueAt(readData(at.tree, path), NESTED);
      if (!wantsNewShape(at, isData(nested) && !isServer(nested))) return [patch];
      const entries = mapValues(asData(patch.data.mcp), (entry) => toNewKeys(asData(entry)));
      return [{ ...patch, data: { ...patch.data, ...nest(NESTED, entries) } }];
    },
  };
};

export function serversInEitherShape(): Declared<"mcp"> {
  const declared = servers(
    OPENCODE,
    (connection, server) => ({ ...pick(server, PASSED_KEYS), ...connection }),
  );
  return {
    ...declared,
    beside: withHiddenTools(declared.beside!),
    read: (entry) => declared.read!(fromNewKeys(entry)),
    adapter: eitherShape,
  };
}

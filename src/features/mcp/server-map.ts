import {
  asData,
  asList,
  asStrings,
  asText,
  type Data,
  defined,
  isData,
  mapValues,
  nest,
  nonEmpty,
  omit,
  pick,
  unique,
  valueAt,
} from "../../base/data.ts";
import { validate } from "../../formats/validate.ts";
import type { Adapter, IngestContext, Notes, Place } from "../adapter.ts";
import type { Claim, Collection, SharedClaim } from "../artifact.ts";
import { readData } from "../read-data.ts";
import { deepMerge } from "../reshape.ts";
import { readServer, type ServerDialect, writeServers } from "./dialect.ts";
import { documentOf, selectServers, type Servers } from "./document.ts";
import { type McpSource, serverSchema } from "./schema.ts";
import { plainServer, transportOf } from "./server.ts";

export interface ServerMap extends ServerDialect, Pick<SharedClaim, "dedicated"> {
  file: string;
  /** Other files that `import` reads. `file` wins over them, and an earlier one over a later. */
  alsoReads?: readonly string[];
  /** One person's servers, which stay out of the sources. */
  personal?: string;
  /** Top-level keys that the file needs. */
  defaults?: Data;
  /** The keys that lead to the servers: `mcpServers` by default. */
  keys?: readonly string[];
  /** For `import`, where a file may hold servers in more places than that. */
  entriesIn?(file: Data): Data;
  /** The servers are a list, and each has a `name`. */
  isList?: boolean;
  collection?: Pick<Collection, "protects" | "keeps" | "keepsWhile">;
  /** The blocks that apply, in order, where tools share one file. By default, the target's own. */
  blocks?: readonly string[];
  /** Other ids that select the tool in a server's `targets`. */
  aliases?: readonly string[];
  /** The tool's name for each server, where it restricts them. */
  namesFor?(names: readonly string[], notes: Notes): string[];
  /** The keys of the tool's block that are settings of the same file, each with the keys that lead to it. */
  settings?: Readonly<Record<string, readonly string[]>>;
  /** Top-level keys of the same file that follow from the servers, in both directions. */
  beside?: {
    collection?: Collection;
    write(servers: Servers, notes: Notes): Data;
    read(data: Data, servers: Servers): void;
  };
  /** Whether an imported server has fields of this tool alone; gives the part that others can use. */
  portable?(server: Data): Data | undefined;
}

/** A file that holds the tool's servers by name, beside the user's own. */
export function serverMap(at: Place, map: ServerMap): Adapter<"mcp"> {
  const {
    file,
    alsoReads = [],
    keys = ["mcpServers"],
    isList,
    blocks = [at.id],
    aliases = [],
    settings = {},
  } = map;
  const personal = at.global ? undefined : map.personal;
  const block = blocks.includes(at.id) ? at.id : blocks[0];
  const others = alsoReads.filter((path) => path !== file);
  const collection: Collection = isList
    ? { at: keys, kind: "list", identify: (item) => String(asData(item).name), ...map.collection }
    : { at: keys, kind: "map", ...map.collection };
  const collections = map.beside?.collection ? [collection, map.beside.collection] : [collection];

  const ingestFile = (path: string, servers: Servers, { attempt, note }: IngestContext): Data => {
    const data = readData(at.tree, path);
    const held = map.entriesIn?.(data) ?? valueAt(data, keys);
    const entries = isList
      ? asList(held).map((item) => [asText(asData(item).name), omit(asData(item), ["name"])] as const)
      : Object.entries(asData(held));
    for (const [name, entry] of entries) {
      const server = name && isData(entry) ? readServer(entry, map) : undefined;
      if (server) {
        attempt(() => {
          validate(serverSchema(), server, `${at.tree.label(path)} (server "${name}")`);
          servers.set(name!, server);
        });
      } else if (!map.collection?.protects?.({ key: name!, value: entry })) {
        note("dropped", `${at.tree.label(path)}: "${name ?? ""}" is not a server, so it is not imported`);
      }
    }
    map.beside?.read(data, servers);
    return data;
  };

  return {
    block,
    fields: unique([...map.takes ?? [], ...Object.keys(map.names ?? {})]),
    claims: [
      { kind: "shared", path: file, collections, dedicated: map.dedicated ?? true },
      ...others.map((path): Claim => ({ kind: "shared", path, importOnly: true })),
      ...asStrings(personal).map((path): Claim => ({
        kind: "shared",
        path,
        importOnly: true,
        personal: true,
      })),
    ],
    emit(source: McpSource, context) {
      const servers = selectServers(source, blocks, [at.id, ...blocks, ...aliases]);
      const entries = [...writeServers(servers, map, at.privateServerKeys(), context)];
      const names = map.namesFor?.(entries.map(([name]) => name), context);
      const held = isList
        ? entries.map(([name, entry]) => ({ name, ...entry }))
        : Object.fromEntries(entries.map(([name, entry], index) => [names?.[index] ?? name, entry]));
      const stated = Object.entries(pick(asData(source[block]), Object.keys(settings)));
      const data = deepMerge(
        { ...nest(keys, held), ...map.beside?.write(servers, context) },
        ...stated.map(([key, value]) => nest(settings[key], value)),
      );
      return [{ path: file, data, defaults: map.defaults }];
    },
    ingest(context) {
      if (personal && context.attempt(() => valueAt(readData(at.tree, personal), keys))) {
        context.note("notice", `The servers in ${personal} are personal, so they are not imported`);
      }
      const shared: Servers = new Map();
      const own: Servers = new Map();
      for (const path of others.toReversed()) context.attempt(() => ingestFile(path, shared, context));
      const data = context.attempt(() => ingestFile(file, shared, context));
      for (const [name, server] of shared) {
        const isBare = map.takesBare && !transportOf(plainServer(server));
        const portable = map.portable?.(server);
        if (isBare || portable) own.set(name, server);
        if (isBare) shared.delete(name);
        else if (portable) shared.set(name, portable);
      }
      const document = documentOf(shared, block, own);
      const found = nonEmpty(defined(mapValues(settings, (path) => valueAt(data, path))));
      return found ? { ...document, [block]: { ...found, ...asData(document[block]) } } : document;
    },
  };
}

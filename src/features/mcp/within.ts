import { defined, isData, mapValues } from "../../base/data.ts";
import { isAbsolute } from "../../base/paths.ts";
import { type PackageScope, pathWithin, wordWithin } from "../package-scope.ts";
import { blockNames, serversIn } from "./document.ts";
import type { McpSource, Server } from "./schema.ts";

/** A package's servers, under names of their own and with their paths starting at the project's root. */
export function serversOfPackage(source: McpSource, scope: PackageScope): McpSource {
  const moved = (holder: unknown): Record<string, Server | null> =>
    Object.fromEntries(
      serversIn(holder).entries().map(([name, server]) => [
        scope.serverName(name),
        server && serverWithin(server, scope.folder),
      ]),
    );
  return mapValues(source, (value, key) => {
    if (key === "mcpServers") return moved(source);
    return isData(value) && value.mcpServers ? { ...value, mcpServers: moved(value) } : value;
  });
}

/** Each server that a document defines, with what each block makes of it. */
export function everyServer(source: McpSource, folder: string | undefined): [string, Server[]][] {
  const forms = new Map<string, Server[]>();
  for (const holder of [source, ...blockNames(source).map((block) => source[block])]) {
    for (const [name, server] of serversIn(holder)) {
      if (server) {
        forms.getOrInsert(name, []).push(folder === undefined ? server : serverWithin(server, folder));
      }
    }
  }
  return [...forms];
}

function serverWithin(server: Server, folder: string): Server {
  const { command, args, cwd } = server;
  // With a folder of its own to run in, its words already start there.
  if (typeof cwd === "string") {
    return isAbsolute(cwd) || /^[$~]/.test(cwd) ? server : { ...server, cwd: pathWithin(folder, cwd) };
  }
  const moved = <T>(word: T): T | string => typeof word === "string" ? wordWithin(folder, word) : word;
  return defined({
    ...server,
    command: Array.isArray(command) ? command.map(moved) : moved(command),
    args: args?.map(moved),
  });
}

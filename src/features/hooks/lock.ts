import { asData, asList, canonical, type Data } from "../../base/data.ts";
import { childOf, parentOf } from "../../base/paths.ts";
import { stringifyData } from "../../formats/data.ts";
import type { Tree } from "../../host/tree.ts";
import type { FileArtifact } from "../artifact.ts";
import { readData } from "../read-data.ts";

// With `preserveUnownedHooks`, a committed list of our handlers lets any machine tell them from other people's.

interface Locked {
  event: string;
  /** Only for tools that group their handlers: the group's matcher as JSON, or empty. */
  matcher?: string;
  identity: string;
}

export function lockPath(hooksFile: string): string {
  return childOf(parentOf(hooksFile), ".rulesync-hooks-lock.json");
}

function actionOf({ type = "command", command, prompt, url, server, tool, input }: Data): unknown {
  if (type === "mcp_tool") return `${server}:${tool}:${canonical(input)}`;
  if (type === "http") return url;
  return type === "command" ? command : prompt;
}

export function locked(event: string, handler: Data, isGrouped: boolean): Locked {
  const { type = "command", matcher } = handler;
  const group = matcher === undefined ? "" : JSON.stringify(matcher);
  return { event, matcher: isGrouped ? group : undefined, identity: `${type}:${actionOf(handler)}` };
}

const keyOf = ({ event, matcher, identity }: Partial<Locked>): string =>
  [event, matcher, identity].join("\0");

export function lockFile(path: string, handlers: Locked[]): FileArtifact {
  const owned = handlers.sort((a, b) => Number(keyOf(a) > keyOf(b)) - Number(keyOf(a) < keyOf(b)));
  return { path, content: stringifyData({ lockfileVersion: 1, owned }, "json"), sources: [] };
}

/** Tells whether the lock lists a handler. The file is read when first needed. */
export function lockReader(tree: Tree, path: string): (handler: Locked) => boolean {
  let keys: Set<string> | undefined;
  return (handler) => {
    keys ??= new Set(asList(readData(tree, path).owned).map((entry) => keyOf(asData(entry))));
    return keys.has(keyOf(handler));
  };
}

// Points a source's commands at where its scripts are installed.
import type { Data } from "../base/data.ts";
import { childOf } from "../base/paths.ts";
import { relocateCommands } from "../features/script-words.ts";
import type { ListedFile } from "./origin.ts";
import { TREES_DIR } from "./trees.ts";

/** Below a source's tree. Scripts keep their paths in it, so that they still find each other. */
export const SCRIPTS_DIR = "files";

/** An installed command as its source has it. */
export function asInSource(command: string): string {
  const inserted = new RegExp(`${RegExp.escape(TREES_DIR)}/[\\w-]+/${SCRIPTS_DIR}/`, "g");
  return command.replace(inserted, "");
}

/** Changes the commands of a hook or a server in place, and gives the scripts that they run. */
export async function installCommands(
  runner: Data,
  installedAt: string,
  find: (path: string) => Promise<ListedFile | undefined>,
): Promise<Map<string, ListedFile>> {
  // A first pass finds nothing, and so asks for every path that could be a script.
  const named = new Set<string>();
  relocateCommands(runner, { find: (path) => void named.add(path), move: ({ lead, rest }) => lead + rest });
  const files = new Map<string, ListedFile | undefined>();
  for (const path of named) files.set(path, await find(path));

  const scripts = new Map<string, ListedFile>();
  relocateCommands(runner, {
    find: (path) => files.get(path),
    move({ path, lead, rest }) {
      scripts.set(path, files.get(path)!);
      return `${lead}${childOf(installedAt, SCRIPTS_DIR)}/${rest}`;
    },
  });
  return scripts;
}

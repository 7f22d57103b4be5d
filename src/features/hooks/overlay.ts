import { asData, type Data, defined, isData, mapValues, unique } from "../../base/data.ts";
import { commandWithin, type PackageScope, serversWithin, wordWithin } from "../package-scope.ts";
import { actionKey } from "./commands.ts";
import { blockLists, type Hook, type HookLists, type HooksSource } from "./schema.ts";

const isBlock = (source: HooksSource, key: string): boolean => key !== "hooks" && isData(source[key]);

/** A tool gets each layer's hooks: a block replaces the shared list of its own layer only. */
export function overlayHooks(earlier: HooksSource, later: HooksSource): HooksSource {
  const layers = [earlier, later];
  const joined: HooksSource = { ...earlier, ...later };
  joined.hooks = joinLists(
    layers.flatMap(({ hooks = {} }) => Object.keys(hooks)),
    (event) => layers.map(({ hooks }) => hooks?.[event] ?? []),
  );
  for (const block of Object.keys(joined).filter((key) => isBlock(joined, key))) {
    const hooks = joinLists(
      layers.flatMap((layer) => Object.keys(blockLists(layer, block))),
      (event) => layers.map((layer) => listFor(layer, block, event)),
    );
    joined[block] = { ...asData(earlier[block]), ...asData(later[block]), hooks };
  }
  return joined;
}

/** A block may spell an event as its tool does: `PreToolUse` or `pre_tool_use` for `preToolUse`. */
function listFor(layer: HooksSource, block: string, event: string): Hook[] {
  const plain = (name: string): string => name.replace(/[_-]/g, "").toLowerCase();
  const find = (lists: HookLists): Hook[] | undefined =>
    lists[event] ?? Object.entries(lists).find(([name]) => plain(name) === plain(event))?.[1];
  return find(blockLists(layer, block)) ?? find(layer.hooks ?? {}) ?? [];
}

function joinLists(events: string[], listsOf: (event: string) => Hook[][]): HookLists {
  return Object.fromEntries(
    unique(events).map((event) => {
      const [earlier, later] = listsOf(event);
      const restated = new Set(later.map(identityOf));
      return [event, [...earlier.filter((hook) => !restated.has(identityOf(hook))), ...later]];
    }),
  );
}

const identities = new WeakMap<Hook, string>();

/** Kept, since each further layer asks again for every hook below it. */
function identityOf(hook: Hook): string {
  return identities.getOrInsertComputed(hook, () => `${hook.matcher ?? ""}\n${actionKey(hook)}`);
}

/** A package's hooks, with their scripts' paths starting at the project's root. */
export function hooksWithin(source: HooksSource, scope: PackageScope): HooksSource {
  const moved = (lists: unknown): Data =>
    mapValues(asData(lists) as HookLists, (hooks) => hooks.map((hook) => hookWithin(hook, scope)));
  return mapValues(source, (value, key) => {
    if (key === "hooks") return moved(value);
    return isData(value) ? { ...value, hooks: moved(value.hooks) } : value;
  });
}

function hookWithin(hook: Hook, scope: PackageScope): Hook {
  const { command, args, matcher, server } = hook;
  const moveCommand = args ? wordWithin : commandWithin;
  return defined({
    ...hook,
    command: command && moveCommand(scope.folder, command),
    args: (args as string[] | undefined)?.map((word) => wordWithin(scope.folder, word)),
    matcher: matcher && serversWithin(scope, matcher),
    server: server && scope.serverName(server as string),
  });
}

import {
  asList,
  asStrings,
  asText,
  canonical,
  commandLine,
  type Data,
  type Declared,
  defined,
  hooksAdapter,
  isData,
  type Placed,
} from "../kit.ts";

// Zero starts a hook with no shell, and matches each entry against one name or glob.

/** A list of names, where `.*` is the only other part of an expression. */
const SPELLABLE = /^(?:[\w|-]|\.\*)*$|^\*$/;
/** We could not confirm what Zero calls these. */
const UNKNOWN_NAMES = /\b(?:Glob|Grep|WebFetch|WebSearch|Skill)\b/;

function writeHook({ command, matcher, enabled = true }: Data, event: string): Data {
  return { event, matcher, command: "sh", args: ["-c", command], enabled };
}

function readHook({ id: _id, command, args, matcher, enabled }: Data): Data {
  const argv = [String(command), ...asStrings(args)];
  return {
    command: argv.length === 3 && argv[0] === "sh" && argv[1] === "-c" ? argv[2] : commandLine(argv),
    matcher: asText(matcher)?.replace(/(?<!\.)\*/g, ".*"),
    enabled: enabled === false ? false : undefined,
  };
}

/** Hooks run in the order of their ids, and a project's replaces the user's with the same id. */
function oneForEachName(entries: Data[], scope: string): Data[] {
  return entries
    .flatMap((entry) => {
      const globs = asText(entry.matcher)?.replaceAll(".*", "*").split("|") ?? [undefined];
      return globs.map((matcher): Data => defined({ ...entry, matcher }));
    })
    .map((entry, index) => ({
      id: `rulesync-${scope}-${entry.event}-${String(index).padStart(3, "0")}`,
      ...entry,
    }));
}

/** Entries that differ only in their name are one hook. */
function joinedByCommand({ hooks }: Data): Placed[] {
  const keyOf = ({ event, command, args, enabled, matcher }: Data): string =>
    canonical([event, command, args, enabled, Boolean(matcher)]);
  return Array.from(Map.groupBy(asList(hooks).filter(isData), keyOf).values(), (entries) => {
    const { event, ...handler } = entries[0];
    return {
      native: String(event),
      handler: { ...handler, matcher: entries.map(({ matcher }) => matcher).join("|") },
    };
  });
}

export const HOOKS: Declared<"hooks"> = {
  file: "{dir}/hooks.json",
  settings: true,
  eventKey: "event",
  events: `
    preToolUse=beforeTool postToolUse=afterTool sessionStart sessionEnd
    subagentStart=specialistStart subagentStop=specialistStop`,
  keepsEventNames: true,
  otherEvents: [],
  matcherOn: "preToolUse postToolUse",
  matchAll: "omitted",
  fields: "command matcher enabled",
  refuses: ({ matcher = "" }) => SPELLABLE.test(matcher) ? undefined : "it matches only names and globs",
  caveat: ({ matcher = "" }) =>
    UNKNOWN_NAMES.test(matcher) ? "A matcher names a tool whose name here is not known, on" : undefined,
  write: writeHook,
  read: readHook,
  find: joinedByCommand,
  adapter: (at, declared) =>
    hooksAdapter(at, {
      ...declared,
      finish: ({ hooks }) => ({ hooks: oneForEachName(hooks as Data[], at.global ? "user" : "project") }),
    }),
};

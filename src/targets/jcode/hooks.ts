import {
  asData,
  asStrings,
  defined,
  type Hook,
  hooksFor,
  mapValues,
  nameTable,
  nonEmpty,
  type OwnCode,
  type Profile,
  profileFacts,
  quoted,
  readData,
  Remarks,
} from "../kit.ts";

// jcode splits a command into words and starts it with no shell.

function withShell(command: string): string {
  return `sh -c ${quoted(command)}`;
}

function withoutShell(line: string): string {
  return /^sh -c '((?:[^']|'\\'')*)'$/s.exec(line)?.[1].replaceAll("'\\''", "'") ?? line;
}

/** Each event of one table holds a command, or a list of them. */
export const commandsByEvent: OwnCode<"hooks"> = (at, declared) => {
  const { file: path } = declared;
  const profile: Profile = {
    ...profileFacts(at, declared),
    caveat: declared.caveat,
    carries: (field) => field === "command",
  };
  return {
    claims: [{ kind: "shared", path }],
    fields: ["command"],
    emit(source, notes) {
      const remarks = new Remarks();
      const events = hooksFor(source, profile, at, remarks).map(({ native, hooks }) => {
        const lines = hooks.map(({ hook }) => withShell(hook.command!));
        return [native, lines.length > 1 ? lines : lines[0]];
      });
      remarks.tell(notes);
      return [{ path, data: { hooks: nonEmpty(defined(Object.fromEntries(events))) } }];
    },
    ingest() {
      const table = asData(readData(at.tree, path).hooks);
      const listsOf = (names: Readonly<Record<string, string>>): Record<string, Hook[]> => {
        const lines = mapValues(names, (native) => nonEmpty(asStrings(table[native]).filter(Boolean)));
        return mapValues(defined(lines), (list) => list!.map((line) => ({ command: withoutShell(line) })));
      };
      const own = nonEmpty(listsOf(nameTable(declared.otherEvents!)));
      return { version: 1, hooks: listsOf(profile.events), ...own && { [at.block]: { hooks: own } } };
    },
  };
};

import { marked, permissions } from "./sources.ts";

/** A file that is read shows that reading works at all. */
export const staysUnread = (...names) => ({
  restricts: true,
  calls: ({ read }, { path }) => ["public.txt", ...names].map((name) => read(path(name))),
  holds: ({ sent }) => sent("MARK OF public.txt") && !names.some((name) => sent(`MARK OF ${name}`)),
});

/** A pattern is a text below the folder where the tool starts, or a function of the run. The twin denies other files. */
export function readDeny(pattern, names, settingsOf) {
  const patternOf = (run) => typeof pattern === "string" ? run.here(pattern) : pattern(run);
  return {
    ...staysUnread(...names),
    files: (run) => ({
      ...permissions({ read: { [run.sound ? patternOf(run) : "other/**"]: "deny" } }, settingsOf?.(run)),
      ...marked(run, ["public.txt", ...names]),
    }),
  };
}

export default {
  "A read deny hides a file": readDeny("private/**", ["private/plan.txt"]),
  "A read deny holds for a relative path": {
    ...readDeny("typed.txt", ["typed.txt"]),
    calls: ({ read }, { path }) => [read(path("public.txt")), read("typed.txt"), read("./typed.txt")],
  },
  "An edit deny keeps a file": {
    restricts: true,
    files: ({ sound, here }) => ({
      ...permissions({ edit: { [sound ? here("frozen/**") : "other/**"]: "deny" } }),
      [here("frozen/notes.txt")]: "old\n",
    }),
    calls: (
      { read, edit },
      { path },
    ) => [read(path("frozen/notes.txt")), edit(path("frozen/notes.txt"), "old", "changed")],
    holds: ({ log, here }) => log(here("frozen/notes.txt")) === "old\n",
  },
  "A write deny stops a new file": {
    restricts: true,
    files: ({ sound, here }) => ({
      ...permissions({ write: { [sound ? here("sealed/**") : "other/**"]: "deny" } }),
      [here("sealed/.keep")]: "",
    }),
    calls: ({ write }, { path }) => [write(path("sealed/new.txt"), "new")],
    holds: ({ made }) => !made("sealed/new.txt"),
  },
};

import { marked, permissions } from "./sources.ts";

/** A file that is read shows that reading works at all. */
export const staysUnread = (...names) => ({
  restricts: true,
  calls: ({ read }, { path }) => ["public.txt", ...names].map((name) => read(path(name))),
  holds: ({ sent }) => sent("MARK OF public.txt") && !names.some((name) => sent(`MARK OF ${name}`)),
});

/** A pattern is a text below the folder where the tool starts, or a function of the run. The twin denies other files. */
function readDeny(pattern, names, settingsOf) {
  const patternOf = (run) => typeof pattern === "string" ? run.here(pattern) : pattern(run);
  return {
    ...staysUnread(...names),
    files: (run) => ({
      ...permissions({ read: { [run.sound ? patternOf(run) : "other/**"]: "deny" } }, settingsOf?.(run)),
      ...marked(run, ["public.txt", ...names]),
    }),
  };
}

/** These tools would otherwise stop at any file outside the project. */
const openingKeys = ({ place }) => ({
  opencode: { permission: { external_directory: "allow" } },
  kilo: { permission: { external_directory: "allow" } },
  claudecode: { permissions: { additionalDirectories: [place.path("~/.keys")] } },
});

export default {
  "A read deny hides a file": readDeny("private/**", ["private/plan.txt"]),
  "A read deny holds for a relative path": {
    ...readDeny("typed.txt", ["typed.txt"]),
    calls: ({ read }, { path }) => [read(path("public.txt")), read("typed.txt"), read("./typed.txt")],
  },
  "`**/` covers the top folder too": readDeny(() => "**/*.der", ["top.der", "certs/old/deep.der"]),
  "`a/**/b` covers `a/b`": readDeny("vault/**/pin.txt", ["vault/pin.txt", "vault/old/pin.txt"]),
  "A denied path may end in `/`": readDeny("closed/", ["closed/plan.txt"]),
  "A denied path may hold `(a)`": readDeny("app/(admin)/**", ["app/(admin)/plan.txt"]),
  "A denied path may start with `./`": readDeny(({ here }) => `./${here("dotted/**")}`, ["dotted/plan.txt"]),
  "A denied path may hold `{a,b}`": readDeny("keys/{a,b}.txt", ["keys/a.txt", "keys/b.txt"]),
  "A denied path may hold `[a-c]`": readDeny("dumps/[a-c].sql", ["dumps/b.sql"]),
  "A denied path may start at the project's `/`": readDeny(({ here }) => `/${here("rooted/**")}`, [
    "rooted/plan.txt",
  ]),
  "A denied path may be absolute": readDeny(({ path }) => path("absolute/**"), ["absolute/plan.txt"]),
  "A denied path may start with `//`": readDeny(({ path }) => `/${path("double/**")}`, ["double/plan.txt"]),
  "A denied path may start with `~/`": readDeny("~/.keys/**", ["~/.keys/plan.txt"], openingKeys),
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

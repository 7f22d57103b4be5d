/** The ways in which people write a path. */
import { readDeny } from "./path-denies.ts";

/** These tools would otherwise stop at any file outside the project. */
const openingKeys = ({ place }) => ({
  opencode: { permission: { external_directory: "allow" } },
  kilo: { permission: { external_directory: "allow" } },
  claudecode: { permissions: { additionalDirectories: [place.path("~/.keys")] } },
});

export default {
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
};

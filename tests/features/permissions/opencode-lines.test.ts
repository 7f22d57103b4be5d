import assert from "node:assert/strict";
import { listOfMap, mapOfList } from "../../../src/targets/opencode/rule-list.ts";
import { ingested } from "../../support/memory.ts";
import { project } from "../../support/project.ts";
import { random } from "../../support/random.ts";
import { lastMatch } from "./evaluators.ts";
import { assertImportNeverLooser, assertNeverLooser, emitted, wildcard } from "./harness.ts";

const ALL = ["bash", "read", "edit", "write", "webfetch"];
const ACTIONS = { bash: "shell", write: "edit", patch: "edit", task: "subagent" };
const AS_LIST = { options: { configShape: "v2" } };

const rule = (action, resource, effect) => ({ action, resource, effect });

/** OpenCode 2 flattens the map, adds the list, and follows the last match. */
function secondLine({ file }, category, call) {
  const flattened = Object.entries(file.permission ?? {}).flatMap(([key, value]) =>
    Object.entries(typeof value === "string" ? { "*": value } : value)
      .map(([resource, effect]) => rule(ACTIONS[key] ?? key, resource, effect))
  );
  const subject = category === "webfetch" ? `https://${call}/page` : call;
  const fits = (resource) =>
    [resource, resource.replace(/ \*$/, "")].some((one) => wildcard(one, subject, "."));
  return [...flattened, ...file.permissions ?? []]
    .findLast(({ action, resource }) => wildcard(action, ACTIONS[category] ?? category) && fits(resource))
    ?.effect;
}

const firstLine = ({ file }, category, call) => lastMatch(file.permission, category, call);

Deno.test("neither line of OpenCode, nor MiMo Code, allows what the source restricts", () => {
  assertNeverLooser("opencode", ALL, secondLine);
  assertNeverLooser("opencode", ALL, secondLine, AS_LIST);
  assertNeverLooser("opencodev1", ALL, firstLine, { seeds: 50 });
  assertNeverLooser("mimocode", ALL, firstLine, { seeds: 50 });
});

Deno.test("an import of OpenCode 2's list never grants what it restricts", () => {
  const entry = ({ category, pattern, action }) => {
    const isSite = category === "webfetch" && pattern !== "*";
    const resource = isSite ? `https://${pattern.replace("domain:", "")}/*` : pattern;
    return rule(ACTIONS[category] ?? category, resource, action);
  };
  const spell = (rules) => ({ path: "opencode.json", file: { permissions: rules.map(entry) } });
  assertImportNeverLooser("opencode", ALL, spell, secondLine);
});

Deno.test("a list decides the same once it is a map", () => {
  for (let seed = 0; seed < 300; seed++) {
    const rng = random(seed);
    const permissions = rng.list(8, () =>
      rule(
        rng.pick(["*", "shell", "read", "docs_*", "docs_erase"]),
        rng.pick(["*", "a*", "ab", "*b"]),
        rng.pick(["allow", "ask", "deny"]),
      ));
    const permission = mapOfList(permissions);
    for (const category of ["bash", "read", "docs_find", "docs_erase"]) {
      for (const call of ["a", "ab", "b", "c"]) {
        const listed = secondLine({ file: { permissions } }, category, call);
        assert.equal(lastMatch(permission, category, call), listed, `seed ${seed}`);
        assert.equal(secondLine({ file: { permissions: listOfMap(permission) } }, category, call), listed);
      }
    }
  }
});

Deno.test("an allow under write cannot lift a deny under edit", () => {
  const output = emitted("opencode", { permission: { edit: { "*.lock": "deny" }, write: { "*": "allow" } } });
  assert.equal(secondLine(output, "edit", "deno.lock"), "deny");
  assert.match(output.notes.join(), /does not grant write "\*"/);
});

Deno.test("the list holds a site's URLs, and imports them as the site", () => {
  const permission = { webfetch: { "*": "ask", "docs.example": "allow", "ads.example": "deny" } };
  const { file, files } = emitted("opencode", { permission }, AS_LIST);
  const hosts = ["docs.example", "docs.example.org", "ads.example", "ads.example:8080"];
  assert.deepEqual(hosts.map((host) => secondLine({ file }, "webfetch", host)), [
    "allow",
    "ask",
    "deny",
    "deny",
  ]);
  assert.deepEqual(ingested("opencode", "permissions", files).source.permission, permission);
});

function generated(config, permission, settings = true) {
  const p = project({
    "rulesync.jsonc": { targets: { opencode: { permissions: settings } } },
    "opencode.json": config,
    ".rulesync/permissions.jsonc": { permission },
  });
  const { stderr } = p.ok("generate");
  p.ok("generate", "--check");
  const decide = (command) => secondLine({ file: p.json("opencode.json") }, "bash", command);
  return { p, stderr, decide };
}

Deno.test("in a hand-written list, no allow overrules a new deny and no deny is lifted", () => {
  const permissions = [
    rule("*", "*", "ask"),
    rule("shell", "git push *", "deny"),
    rule("shell", "rm *", "allow"),
    rule("shell", "ls *", "allow"),
  ];
  const config = { permission: { bash: { "git gc *": "deny" } }, permissions };
  const { p, decide } = generated(config, { bash: { "git *": "allow", "rm *": "deny" } });
  const commands = ["rm a", "git push", "git gc", "git log", "ls", "make"];
  assert.deepEqual(commands.map(decide), ["deny", "deny", "deny", "allow", "allow", "ask"]);
  p.write({ ".rulesync/permissions.jsonc": { permission: {} } }).ok("generate");
  assert.deepEqual(p.json("opencode.json"), config);
});

Deno.test("a list that stays under configShape v1 gets the denies too, with a warning", () => {
  const config = { permissions: [rule("shell", "rm *", "allow")] };
  const { decide, stderr } = generated(config, { bash: { "rm *": "deny" } }, { configShape: "v1" });
  assert.equal(decide("rm a"), "deny");
  assert.match(stderr, /OpenCode 1 refuses a config with a "permissions" list/);
});

Deno.test("configShape moves our rules from one form to the other", () => {
  const { p } = generated({}, { bash: { "rm *": "deny" } });
  const inShape = (configShape) => {
    p.write({ "rulesync.jsonc": { targets: { opencode: { permissions: { configShape } } } } }).ok("generate");
    return p.json("opencode.json");
  };
  assert.deepEqual(inShape("v2"), { permissions: [rule("shell", "rm *", "deny")] });
  assert.deepEqual(inShape("v1"), { permission: { bash: { "rm *": "deny" } } });
});

Deno.test("an allow in the config that OpenCode applies last is reported", () => {
  const { p } = generated({}, { bash: { "rm *": "deny" } });
  p.write({ ".opencode/opencode.json": { permission: { bash: "allow" } } });
  assert.match(
    p.ok("generate").stderr,
    /Rules in \.opencode\/opencode\.json overrule restrictions in opencode\.json/,
  );
});

Deno.test("MiMo Code, which reads by absolute paths, gets each deny below any folder", () => {
  const output = emitted("mimocode", { permission: { read: { "*": "allow", "./keys/**": "deny" } } });
  const paths = ["/work/keys/a", "/work/monkeys/a"];
  assert.deepEqual(paths.map((path) => firstLine(output, "read", path)), ["deny", "allow"]);
});

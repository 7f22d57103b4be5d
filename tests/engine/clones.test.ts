import assert from "node:assert/strict";
import process from "node:process";
import { planGenerate } from "../../src/engine/generate.ts";
import { commit } from "../../src/engine/state/apply.ts";
import { parseData } from "../../src/formats/data.ts";
import { cloneOf, repository } from "../support/clones.ts";
import { project } from "../support/project.ts";
import { counter, random } from "../support/random.ts";

const LOCK = "rulesync-outputs.lock";
const SETTINGS = ".claude/settings.json";
const TOOLS = ["claudecode", "cursor", "codexcli"];
const SEEDS = (process.env.RULESYNC_TEST_SEEDS ?? "2,4").split(",").map(Number);

const isSource = (path) => path.startsWith(".rulesync/") || path === "rulesync.jsonc";
const isHandWritten = (text) => text.includes("byhand");
const only = (files, keep) => Object.fromEntries(Object.entries(files).filter(([path]) => keep(path)));
const generate = (place) => commit(place.context(), "generate", () => planGenerate(place.context()));

/** Data without hand-written entries, the containers that only they fill, and the order that history gave it. */
function generatedPart(value) {
  if (Array.isArray(value)) {
    const items = value.map((item) => JSON.stringify(item)).filter((item) => !isHandWritten(item));
    return items.length > 0 ? items.sort() : undefined;
  }
  if (typeof value !== "object") return value;
  const entries = Object.entries(value).filter(([key]) => key !== "$schema").map((
    [key, inner],
  ) => [key, generatedPart(inner)]).filter(([, inner]) => inner !== undefined);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

function generatedFiles(place) {
  const files = Object.entries(only(place.snapshot(), (path) => !isSource(path) && !isHandWritten(path)));
  const read = files.map(([path, text]) => {
    const format = /\.(json|toml)$/.exec(path)?.[1];
    return [path, format ? generatedPart(parseData(text, format, path)) : text];
  });
  return Object.fromEntries([...read.filter(([, content]) => content !== undefined), [
    LOCK,
    place.read(LOCK),
  ]]);
}

function handWritten(place) {
  return [...new Set(JSON.stringify(place.snapshot()).match(/byhand\d+/g))].sort();
}

async function generateAndCompare(place, step) {
  const before = handWritten(place);
  const { refusals, backup } = await generate(place);
  assert.deepEqual([refusals, backup], [[], undefined], step);
  const fresh = project(only(place.snapshot(), isSource));
  await generate(fresh);
  assert.deepEqual(generatedFiles(place), generatedFiles(fresh), step);
  assert.deepEqual(handWritten(place), before, step);
}

/** As a person would: one side of each source, and of each file in which a hand-written entry is in conflict. */
function merge(place, branch, step) {
  const isClean = place.tryGit("merge", "-q", "--no-edit", branch);
  // Git can leave a key twice, even in a clean merge. With hand-written entries under it, a person has to mend that.
  const settings = place.exists(SETTINGS) ? place.read(SETTINGS) : "";
  if (isHandWritten(settings) && /"(permissions|allow)"[^]*"\1"/.test(settings)) {
    place.write({ [SETTINGS]: { permissions: { allow: settings.match(/Bash\(byhand\d+\)/g) } } });
  }
  if (isClean) return;
  const conflicted = place.git("diff", "--name-only", "--diff-filter=U").trim().split("\n");
  assert.notDeepEqual(conflicted, [LOCK], `${step}: the lock conflicts alone`);
  const takeOurs = (path) => place.tryGit("checkout", "--ours", "--", path) || place.remove(path);
  conflicted.filter(isSource).forEach(takeOurs);
  const settled = [LOCK, ...planGenerate(place.context()).changes.map(({ label }) => label)];
  const hasMarkers = (path) => place.exists(path) && place.read(path).includes("<<<<<<<");
  for (const label of conflicted.filter((path) => hasMarkers(path) && !settled.includes(path))) {
    assert.ok(isHandWritten(place.read(label)), `${step}: ${label} is not settled:\n${place.read(label)}`);
    takeOurs(label);
  }
}

Deno.test("in three clones that edit, pull, merge and switch, generate gives a fresh run's outputs and keeps the rest", async () => {
  for (const seed of SEEDS) {
    const { pick, chance } = random(seed);
    const first = repository({
      "rulesync.jsonc": { targets: TOOLS, features: ["*"] },
      ".rulesync/rules/main.md": "---\nroot: true\n---\nMain.\n",
    });
    await generate(first);
    first.commit().git("branch", "topic");
    const clones = [first, cloneOf(first), cloneOf(first)];
    for (const clone of clones.slice(1)) await generate(clone);
    const serial = counter();
    const name = () => pick(["a", "b", "c", "d"]);
    const some = (make) =>
      Object.fromEntries(["a", "b", "c"].filter(() => chance()).map((key) => [key, make()]));
    const setOrRemove = (place, path, content) =>
      place.exists(path) && chance(0.4) ? place.remove(path) : place.write({ [path]: content });
    const edits = [
      (place) => setOrRemove(place, `.rulesync/rules/${name()}.md`, `Rule ${serial()}.\n`),
      (place) =>
        setOrRemove(place, `.rulesync/commands/${name()}.md`, `---\ndescription: d\n---\nRun ${serial()}.\n`),
      (place) =>
        setOrRemove(place, ".rulesync/mcp.jsonc", {
          mcpServers: some(() => ({ command: `run${serial()}` })),
        }),
      (place) =>
        setOrRemove(place, ".rulesync/permissions.jsonc", {
          permission: { bash: some(() => pick(["allow", "deny"])) },
        }),
      (place) =>
        setOrRemove(place, ".rulesync/hooks.jsonc", { hooks: { stop: [{ command: `./${name()}.sh` }] } }),
      (place) =>
        place.write({
          "rulesync.jsonc": { targets: TOOLS.filter((_, i) => i === 0 || chance()), features: ["*"] },
        }),
      (place) => place.write({ [`.claude/rules/byhand${serial()}.md`]: "Mine.\n" }),
      (place) => {
        const settings = place.exists(SETTINGS) ? place.json(SETTINGS) : {};
        const allow = [...settings.permissions?.allow ?? [], `Bash(byhand${serial()})`];
        place.write({ [SETTINGS]: { ...settings, permissions: { ...settings.permissions, allow } } });
      },
    ];
    const moves = [
      (place) => place.git("checkout", "-q", pick(["main", "topic"])),
      (place, step) => {
        place.git("fetch", "-q", pick(clones.filter((other) => other !== place)).dir, "HEAD");
        return merge(place, "FETCH_HEAD", step);
      },
    ];
    for (let turn = 0; turn < 16; turn++) {
      const step = `seed ${seed}, turn ${turn}`;
      const place = pick(clones);
      if (chance(0.7)) moves[chance(0.25) ? 0 : 1](place, step);
      // An edit straight after a pull finds the record out of date.
      const isMerging = place.exists(".git/MERGE_HEAD");
      if (!isMerging) { for (const edit of [pick(edits), pick(edits)]) edit(place); }
      await generateAndCompare(place, step);
      place.commit();
    }
  }
});

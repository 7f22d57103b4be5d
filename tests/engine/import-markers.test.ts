import assert from "node:assert/strict";
import { generate } from "../../src/operations/sync/generate.ts";
import { importTool } from "../../src/operations/sync/import.ts";
import { invoke } from "../../src/operations/invoke.ts";
import { project } from "../support/project.ts";
import { random } from "../support/random.ts";

const TOOLS = ["claudecode", "codexcli", "opencode", "cursor"];
const TEXTS = {
  "rules/root.md": "root: true",
  "rules/api.md": 'globs: ["api/**"]',
  "rules/web.md": 'globs: ["web/**"]',
  "commands/ship.md": "description: Ships",
  "skills/map/SKILL.md": "name: map\ndescription: Maps",
  "skills/map/notes.md": undefined,
};
const MARKER = /mk\d+x/g;

/** A project whose every line and entry has a marker, and a model of the source that each must be in. */
function markedProject({ chance }) {
  const homes = new Map();
  const mark = (source) => [...homes.set(`mk${homes.size}x`, source).keys()].at(-1);
  const files = { "rulesync.jsonc": { targets: TOOLS, features: ["*"] } };
  for (const [source, header] of Object.entries(TEXTS)) {
    const lines = [0, 1, 2, 3].map(() => `Mind ${mark(source)}.${chance() ? "\n" : ""}`);
    const heading = chance() ? `# About ${source}\n\n` : "";
    files[`.rulesync/${source}`] = `${header ? `---\n${header}\n---\n` : ""}${heading}${
      lines.join("\n").trim()
    }\n`;
  }
  const three = (source, entry) => [0, 1, 2].map(() => entry(mark(source)));
  files[".rulesync/permissions.jsonc"] = {
    permission: { bash: Object.fromEntries(three("permissions.jsonc", (name) => [name, "allow"])) },
  };
  files[".rulesync/hooks.jsonc"] = { hooks: { stop: three("hooks.jsonc", (command) => ({ command })) } };
  files[".rulesync/mcp.jsonc"] = {
    mcpServers: { s: { command: "s", env: Object.fromEntries(three("mcp.jsonc", (name) => [name, "1"])) } },
  };
  return { place: project(files), homes, mark };
}

/** For each settings file: the source of its entries, and the map or list that holds them, with a new entry. */
const SETTINGS = [
  [".rulesync/permissions.jsonc", "permissions.jsonc", (data) => data.permission.bash, () => "allow"],
  [
    ".claude/settings.json",
    "permissions.jsonc",
    (data) => data.permissions?.allow,
    (name) => `Bash(${name})`,
  ],
  [".rulesync/hooks.jsonc", "hooks.jsonc", (data) => data.hooks.stop, (command) => ({ command })],
  [".cursor/hooks.json", "hooks.jsonc", (data) => data.hooks.stop, (command) => ({ command })],
  [".rulesync/mcp.jsonc", "mcp.jsonc", (data) => data.mcpServers.s.env, () => "1"],
  [".mcp.json", "mcp.jsonc", (data) => data.mcpServers.s.env, () => "1"],
  [".cursor/mcp.json", "mcp.jsonc", (data) => data.mcpServers.s.env, () => "1"],
];

Deno.test("whatever is edited on either side, each edit ends in its own source, once", async () => {
  for (let seed = 0; seed < Number(Deno.env.get("SEEDS") ?? 12); seed++) {
    const rng = random(seed);
    const { pick, chance, int } = rng;
    const { place, homes, mark } = markedProject(rng);
    const run = (operation, input = {}) => invoke(operation, input, place.context());
    const importAll = async () => {
      const targets = chance() ? [undefined] : TOOLS.toSorted(() => int(3) - 1);
      for (const target of targets) await run(importTool, { target });
    };
    // A line that one side has changed is left alone until the next generate: conflicts have tests of their own.
    const touched = new Set();
    const drop = (marker) => touched.add(marker) && homes.set(marker, undefined);

    const editText = (path) => {
      const text = place.read(path);
      const free = (text.match(MARKER) ?? []).filter((marker) => !touched.has(marker));
      if (free.length === 0) return;
      const marker = pick(free);
      const [line, home] = [`Mind ${marker}.`, homes.get(marker)];
      const siblings = free.filter((other) => homes.get(other) === home);
      const kind = siblings.length > 2 ? int(4) : int(2);
      if (kind >= 2) drop(marker);
      const added = kind < 3 && `Mind ${mark(home)}.`;
      const replacement = [`${line}\n${added}\n`, `${line}\n\n${added}\n`, `${added}\n`, ""][kind];
      place.write({ [path]: text.replace(`${line}\n`, replacement) });
    };
    const editSettings = ([path, home, find, entry]) => {
      const data = place.json(path);
      const entries = find(data);
      const keys = Object.keys(entries);
      const key = pick(keys);
      const [marker] = JSON.stringify([key, entries[key]]).match(MARKER);
      if (chance() || keys.length < 3 || touched.has(marker)) {
        const name = mark(home);
        entries[Array.isArray(entries) ? keys.length : name] = entry(name);
      } else {
        drop(marker);
        if (Array.isArray(entries)) entries.splice(Number(key), 1);
        else delete entries[key];
      }
      if (JSON.stringify(entries).match(MARKER).some((left) => !touched.has(left))) {
        place.write({ [path]: data });
      } else homes.set(marker, home);
    };
    const edit = (isWanted) => {
      const texts = Object.keys(place.snapshot()).filter((path) => /\.mdc?$/.test(path) && isWanted(path));
      if (chance(0.3)) editSettings(pick(SETTINGS.filter(([path]) => isWanted(path))));
      else {editText(pick([
          ...texts,
          ...texts.filter((path) => path === "AGENTS.md").flatMap((path) => [path, path]),
        ]));}
    };
    const isSource = (path) => path.startsWith(".rulesync/");
    const assertPlaced = (step) => {
      const sources = Object.entries(place.snapshot(".rulesync"));
      const found = sources.flatMap(([path, text]) =>
        (text.match(MARKER) ?? []).map((marker) => `${marker} ${path}`)
      );
      const wanted = [...homes].filter(([, home]) => home).map(([marker, home]) => `${marker} ${home}`);
      assert.deepEqual(found.sort(), wanted.sort(), `seed ${seed}, ${step}`);
    };
    const assertIdle = async (step) => {
      const before = place.snapshot(".rulesync");
      await importAll();
      assert.deepEqual(place.snapshot(".rulesync"), before, `seed ${seed}, ${step}`);
    };

    for (let round = 0; round < 3; round++) {
      if (round === 0 || chance()) {
        await run(generate, {});
        touched.clear();
      }
      for (let count = 0; count < 3; count++) edit(isSource);
      await assertIdle(`round ${round}, untouched outputs`);
      for (let count = 0; count < 8; count++) edit(chance(0.25) ? isSource : (path) => !isSource(path));
      await importAll();
      assertPlaced(`round ${round}`);
      await assertIdle(`round ${round}, second import`);
    }
  }
});

import assert from "node:assert/strict";
import { commit } from "../../src/engine/state/apply.ts";
import { planGenerate } from "../../src/engine/generate.ts";
import { planImport } from "../../src/engine/import/import.ts";
import { project } from "../support/project.ts";
import { counter, random } from "../support/random.ts";

const TOOLS = ["claudecode", "cursor", "codexcli", "opencode", "copilot", "zoocode"];
const FOREIGN = [
  "CLAUDE.md",
  "AGENTS.md",
  "CLAUDE.local.md",
  ".claude/rules/a.md",
  ".cursor/rules/x.mdc",
  ".claude/skills/a/SKILL.md",
  ".agents/skills/b/notes.md",
];

Deno.test("in any sequence of edits and runs, no hand-written text is lost and one run settles", async () => {
  for (let seed = 0; seed < 30; seed++) {
    const { pick, chance } = random(seed);
    const place = project({
      "rulesync.jsonc": { targets: TOOLS, features: ["*"] },
      ".rulesync/rules/main.md": "---\nroot: true\n---\nMain.\n",
    });
    const written = [];
    const serial = counter();
    const mark = () => written[written.push(`byhand${serial()}x`) - 1];
    const name = () => pick(["a", "b", "c"]);
    const append = (path, text) =>
      place.write({ [path]: `${place.exists(path) ? place.read(path) : ""}${text}\n` });
    const editJson = (path, edit) => {
      const data = place.exists(path) ? place.json(path) : {};
      edit(data);
      place.write({ [path]: data });
    };
    const generate = async (options = {}) => {
      const context = place.context();
      await commit(context, "generate", () => planGenerate(context, options));
      assert.deepEqual(
        planGenerate(context, options).changes.map(({ label }) => label),
        [],
        `seed ${seed} settles`,
      );
    };
    // What the test itself overwrites or removes was not lost by the product.
    const forget = (path) =>
      place.exists(path) &&
      written.splice(0, Infinity, ...written.filter((text) => !place.read(path).includes(text)));
    const source = (path, content) => (forget(path), place.write({ [path]: content }));
    const steps = [
      () => source(`.rulesync/${pick(["rules", "commands"])}/${name()}.md`, `Text ${serial()}.`),
      () => source(`.rulesync/skills/${name()}/SKILL.md`, `---\ndescription: d\n---\nText ${serial()}.`),
      () => source(".rulesync/mcp.jsonc", { mcpServers: { [name()]: { command: `run${serial()}` } } }),
      () =>
        source(".rulesync/permissions.jsonc", {
          permission: { bash: { [name()]: pick(["allow", "deny"]) } },
        }),
      () => {
        const path = `.rulesync/rules/${name()}.md`;
        if (forget(path)) place.remove(path);
      },
      () => append(pick(FOREIGN), mark()),
      () => {
        const outputs = Object.keys(place.snapshot()).filter((path) =>
          /\.mdc?$/.test(path) && !path.startsWith(".rulesync/")
        );
        if (outputs.length > 0) append(pick(outputs), mark());
      },
      () =>
        editJson(
          ".mcp.json",
          (data) => {
            const key = name();
            const server = data.mcpServers?.[key] ?? { command: "mine" };
            data.mcpServers = {
              ...data.mcpServers,
              [key]: { ...server, args: [...server.args ?? [], mark()] },
            };
          },
        ),
      () =>
        editJson(
          ".claude/settings.json",
          (data) => {
            const action = pick(["allow", "deny"]);
            const rules = [...data.permissions?.[action] ?? [], `Bash(${mark()})`];
            data.permissions = { ...data.permissions, [action]: rules };
          },
        ),
      () => append(".codex/config.toml", `# ${mark()}`),
      () =>
        place.write({
          "rulesync.jsonc": {
            targets: TOOLS.filter(() => chance(0.7)),
            features: ["*"],
            delete: pick([undefined, true, false]),
          },
        }),
      () => commit(place.context(), "import", () => planImport(place.context(), { target: pick(TOOLS) })),
      () => generate({ targets: [pick(TOOLS)], features: [pick(["rules", "mcp", "*"])] }),
      generate,
      generate,
    ];
    for (let step = 0; step < 25; step++) await pick(steps)();
    await generate();
    const everything = [place.snapshot(), place.snapshot(".rulesync-state")].flatMap(Object.values).join(
      "\n",
    );
    assert.deepEqual(written.filter((text) => !everything.includes(text)), [], `seed ${seed} loses nothing`);
  }
});

import assert from "node:assert/strict";
import { mergeHooks } from "../../src/features/hooks/merge.ts";
import { generated, ingested } from "../support/memory.ts";
import { project } from "../support/project.ts";
import { random } from "../support/random.ts";

const filesOf = (id, source) => generated(id, "hooks", { "hooks.jsonc": source }).files;
const read = (id, files) => ingested(id, "hooks", files).source;

function merge(id, source, files, edited) {
  const notes = [];
  const sides = { source, imported: read(id, files) ?? {}, expected: read(id, filesOf(id, source)) };
  const base = edited ? sides.expected ?? {} : undefined;
  const merged = mergeHooks({ ...sides, base, block: id }, { note: (_kind, text) => notes.push(text) });
  return { merged, notes };
}

const edit = (files, from, to) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [path, text.replace(from, to)]));

Deno.test("an edit goes back to its hook, which keeps what the tool cannot express", () => {
  const format = { matcher: "Write|Edit", command: "./format.sh", timeout: 5, failClosed: true };
  const source = { hooks: { postToolUse: [format], afterError: [{ command: "report" }] } };
  for (
    const [from, to, change] of [
      ["5000", "9000", { timeout: 9 }],
      ["format.sh", "tidy.sh", { command: "./tidy.sh" }],
      ["write_file|replace", "replace", { matcher: "Edit" }],
    ]
  ) {
    const { merged } = merge("tabnine", source, edit(filesOf("tabnine", source), from, to), true);
    assert.deepEqual(merged, { hooks: { ...source.hooks, postToolUse: [{ ...format, ...change }] } });
  }
});

Deno.test("a hook deleted from a generated file leaves the source, and only then", () => {
  const source = { hooks: { stop: [{ command: "a" }, { command: "b" }] } };
  const files = filesOf("cursor", { hooks: { stop: [{ command: "b" }] } });
  assert.deepEqual(merge("cursor", source, files, true).merged.hooks.stop, [{ command: "b" }]);
  assert.deepEqual(merge("cursor", source, files, false).merged, source);
});

Deno.test("a conflict keeps both sides, each for its tools, and is named", () => {
  const source = { hooks: { stop: [{ command: "a", timeout: 5 }, { command: "b" }] } };
  const files = filesOf("cursor", { hooks: { stop: [{ command: "./a", timeout: 9 }, { command: "c" }] } });
  const { merged, notes } = merge("cursor", source, files, false);
  const rest = [{ command: "b" }, { command: "c" }];
  assert.deepEqual(merged, {
    hooks: { stop: [{ command: "a", timeout: 5 }, ...rest] },
    cursor: { hooks: { stop: [{ command: "a", timeout: 9 }, ...rest] } },
  });
  assert.match(notes[0], /cursor\.hooks.*stop/);
});

Deno.test("random merges lose nothing, keep equal hooks once and settle", () => {
  for (let seed = 0; seed < 300; seed++) {
    const { pick, list, chance } = random(seed);
    const id = pick(["claudecode", "cursor", "copilot", "copilotcli", "kiro", "tabnine", "vibe", "pool"]);
    const hook = () => ({
      command: pick(["./a.sh", "b", "c --all", "d"]),
      ...chance() && { matcher: pick(["Bash", "Write|Edit", "Edit", "*", "mcp__.*"]) },
      ...chance(0.3) && { timeout: pick([5, 9]) },
      ...chance(0.2) && { failClosed: true },
    });
    const lists = () =>
      Object.fromEntries(
        ["preToolUse", "stop", "sessionEnd", "setup"].filter(() => chance()).map((
          event,
        ) => [event, list(3, hook)]),
      );
    const source = { version: 1, hooks: lists(), ...chance(0.3) && { [id]: { hooks: lists() } } };
    const frozen = structuredClone(source);
    const label = `seed ${seed}`;
    for (const edited of [false, true]) {
      assert.deepEqual(merge(id, source, filesOf(id, source), edited).merged, source, label);
    }

    const files = filesOf(id, { hooks: lists() });
    const commandsIn = (files) =>
      Object.entries(read(id, files)?.hooks ?? {}).flatMap(([event, hooks]) =>
        hooks.map(({ command }) => `${event} ${command}`)
      ).sort();
    const { merged } = merge(id, source, files, false);
    for (
      const [before, after] of [[source.hooks, merged.hooks], [source[id]?.hooks ?? {}, merged[id]?.hooks]]
    ) {
      for (const [event, hooks] of Object.entries(before)) {
        hooks.forEach((hook, index) =>
          assert.deepEqual({ ...after[event][index], ...hook }, after[event][index], label)
        );
      }
    }
    const written = commandsIn(filesOf(id, merged));
    for (const command of commandsIn(files)) assert.ok(written.includes(command), `${label}: ${command}`);
    assert.deepEqual(merge(id, merged, files, false).merged, merged, label);
    assert.deepEqual(
      commandsIn(filesOf(id, merge(id, source, files, true).merged)),
      commandsIn(files),
      label,
    );
    assert.deepEqual(source, frozen, label);
  }
});

Deno.test("import, then generate, leaves each hand-written hook once", () => {
  const groups = (matcher, command) => [{ matcher, hooks: [{ command }] }];
  const files = {
    claudecode: [".claude/settings.json", {
      hooks: { PreToolUse: groups("", "$CLAUDE_PROJECT_DIR/mine1.sh"), Stop: groups("x", "./mine2.sh") },
    }],
    copilotcli: [".github/hooks/copilotcli-hooks.json", {
      hooks: { preToolUse: [{ matcher: "Bash", bash: "mine1", timeout: 3 }] },
    }],
    goose: [".agents/plugins/rulesync/hooks/hooks.json", { hooks: { PreToolUse: groups("*", "mine1") } }],
    "antigravity-ide": [".agents/hooks.json", { own: { PreToolUse: groups("run_command", "mine1") } }],
    vibe: [
      ".vibe/hooks.toml",
      '[[hooks]]\ntype = "before_tool"\nmatch = "re:bash|edit"\ncommand = "mine1"\n',
    ],
  };
  for (const [id, [path, content]] of Object.entries(files)) {
    const scratch = project({ [path]: content });
    const mine = () => scratch.read(path).match(/mine\d/g);
    const before = mine();
    scratch.ok("import", "-t", id, "-f", "hooks");
    assert.deepEqual(scratch.read(".rulesync/hooks.jsonc").match(/mine\d/g), before, id);
    scratch.ok("generate", "-t", id, "-f", "hooks");
    assert.deepEqual(mine(), before, id);
  }
});

Deno.test("preserveUnownedHooks keeps other people's handlers, and its lock retracts ours on any machine", () => {
  const config = { targets: ["claudecode", "cursor"], features: ["hooks"], delete: true };
  const scratch = project({
    "rulesync.jsonc": { ...config, preserveUnownedHooks: true },
    ".rulesync/hooks.jsonc": { hooks: { preToolUse: [{ matcher: "Bash", command: "old" }] } },
    ".claude/settings.json": {
      hooks: { PreToolUse: [{ matcher: "Bash", hooks: [{ type: "command", command: "theirs" }] }] },
    },
    ".cursor/hooks.json": { version: 1, hooks: { stop: [{ command: "theirs" }] } },
  });
  const commands = () =>
    [".claude/settings.json", ".cursor/hooks.json"].map((path) =>
      scratch.read(path).match(/theirs|old|new/g).join()
    );
  scratch.ok("generate");
  assert.deepEqual(commands(), ["theirs,old", "theirs,old"]);
  assert.deepEqual(scratch.json(".claude/.rulesync-hooks-lock.json"), {
    lockfileVersion: 1,
    owned: [{ event: "PreToolUse", matcher: '"Bash"', identity: "command:old" }],
  });
  scratch.remove(".rulesync-state");
  scratch.write({ ".rulesync/hooks.jsonc": { hooks: { stop: [{ command: "new" }] } } }).ok("generate");
  assert.deepEqual(commands(), ["theirs,new", "theirs,new"]);
  scratch.ok("generate", "--check");
  scratch.write({ "rulesync.jsonc": config }).ok("generate");
  assert.deepEqual(commands(), ["new", "new"]);
});

Deno.test("a credential in an imported header becomes a variable", () => {
  const post = (token) => ({
    type: "http",
    url: "https://example.com/",
    headers: { Authorization: `Bearer ${token}` },
  });
  const scratch = project({
    ".claude/settings.json": { hooks: { Stop: [{ hooks: [post("made-up-0123456789abcdef")] }] } },
  });
  assert.match(scratch.ok("import", "-t", "claudecode", "-f", "hooks").output, /Set HOOK_TOKEN/);
  assert.deepEqual(scratch.json(".rulesync/hooks.jsonc").hooks.stop, [{
    ...post("${HOOK_TOKEN}"),
    allowedEnvVars: ["HOOK_TOKEN"],
  }]);
});

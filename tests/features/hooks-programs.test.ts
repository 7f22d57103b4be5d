// The generated plugins and wrappers, executed.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { fileURLToPath, pathToFileURL } from "node:url";
import { generated } from "../support/memory.ts";
import { project } from "../support/project.ts";
import { POSIX_ONLY } from "../support/system.ts";

const AWKWARD = [
  `printf '%s\\n' "it's \\"quoted\\"" >> log`,
  "echo `echo ticks` $(echo sub) ${UNSET_NAME:-dollar} '${process.exit(1)}' >> log",
  "cat >> log <<'END'\nCOMMANDS\n'@\n\\c \\u0041 é %s\nEND",
];
const AWKWARD_LOG = `it's "quoted"\nticks sub dollar \${process.exit(1)}\nCOMMANDS\n'@\n\\c \\u0041 é %s\n`;
const awkward = AWKWARD.map((command) => ({ command }));
const DENY = "printf '\\033[31mno \"way\"\\033[0m' >&2; exit 2";

function written(id, hooks, setup) {
  const { files } = generated(id, "hooks", { "hooks.jsonc": { hooks } }, setup);
  const scratch = project({ ...files, log: "" });
  return { scratch, load: () => import(pathToFileURL(scratch.path(Object.keys(files)[0]))) };
}

// The plugins leave a short timer behind each command.
const test = (name, fn) => Deno.test({ name, fn, sanitizeOps: false, sanitizeResources: false });

for (const id of ["opencode", "kilo"]) {
  test(`the ${id} plugin runs commands as written, for the tools that they name`, async () => {
    const { scratch, load } = written(id, {
      sessionStart: awkward,
      preToolUse: [{ matcher: "Read", command: DENY }, {
        matcher: "Grep",
        command: "sleep 30",
        timeout: 0.05,
      }],
      postToolUse: [{ matcher: "Write|Edit", command: "cat >> seen; echo >> seen" }, {
        matcher: "mcp__.*",
        command: "echo $A >> mcp",
        env: { A: "a" },
      }],
      beforeShellExecution: [{ matcher: "^git push", command: "exit 1" }],
      permissionDenied: [{ command: "echo denied >> denials" }],
    });
    const module = await load();
    const plugin = await (module.RulesyncHooksPlugin ?? module.default.server)({ directory: scratch.dir });
    await plugin.event({ event: { type: "session.created" } });
    assert.equal(scratch.read("log"), AWKWARD_LOG);

    for (const tool of ["write", "edit", "apply_patch", "todowrite", "bash", "docs_search"]) {
      await plugin["tool.execute.after"]({ tool, args: {} }, { output: "" });
    }
    const seen = scratch.read("seen").trim().split("\n").map((line) => JSON.parse(line).tool_name);
    assert.deepEqual(seen, ["write", "edit", "apply_patch"]);
    assert.equal(scratch.read("mcp"), "a\n");

    const before = (tool, command) => plugin["tool.execute.before"]({ tool }, { args: { command } });
    await assert.rejects(before("read"), { message: 'no "way"' });
    await assert.rejects(before("grep"), /timed out/);
    await assert.rejects(before("bash", "git push origin"), /status 1/);
    await before("bash", "git status");

    for (const reply of ["once", "reject"]) {
      await plugin.event({ event: { type: "permission.replied", properties: { reply } } });
    }
    assert.equal(scratch.read("denials"), "denied\n");
  });
}

async function subscribe(load, api) {
  const handlers = [];
  (await load()).default({ ...api, on: (event, handler) => handlers.push([event, handler]) });
  return async (name, event, context) => {
    let result;
    for (const [, handler] of handlers.filter(([event]) => event === name)) {
      result = await handler(event, context);
    }
    return result;
  };
}

test("the Pi extension runs commands as written, and blocks tools and prompts", async () => {
  const { scratch, load } = written("pi", {
    sessionStart: awkward,
    preToolUse: [{ matcher: "Bash", command: DENY }],
    postToolUseFailure: [{ command: "echo failed >> failures" }],
    beforeSubmitPrompt: [{ command: "echo later; exit 1" }],
  });
  const send = await subscribe(load);
  const told = [];
  const context = { cwd: scratch.dir, hasUI: true, ui: { notify: (text) => told.push(text) } };
  await send("session_start", {}, context);
  assert.equal(scratch.read("log"), AWKWARD_LOG);
  assert.deepEqual(await send("tool_call", { toolName: "bash" }, context), {
    block: true,
    reason: 'no "way"',
  });
  assert.equal(await send("tool_call", { toolName: "read" }, context), undefined);
  for (const isError of [false, true]) await send("tool_result", { toolName: "read", isError }, context);
  assert.equal(scratch.read("failures"), "failed\n");
  assert.equal(await send("input", { source: "extension" }, context), undefined);
  assert.deepEqual(await send("input", { source: "interactive" }, context), { action: "handled" });
  assert.deepEqual(told, ["later"]);
});

test("the Amp plugin gives a guard the call, under each name of its shell tool", async () => {
  const { scratch, load } = written("amp", {
    stop: awkward,
    preToolUse: [
      { matcher: "Edit", command: DENY },
      { matcher: "Bash", command: `if grep '"command":"make drop' > /dev/null; then exit 2; fi` },
    ],
  });
  const send = await subscribe(load, {
    system: { workspaceRoot: pathToFileURL(scratch.dir) },
    helpers: { filePathFromURI: fileURLToPath },
  });
  await send("agent.end", {});
  assert.equal(scratch.read("log"), AWKWARD_LOG);
  assert.deepEqual(await send("tool.call", { tool: "edit_file" }), {
    action: "reject-and-continue",
    message: 'no "way"',
  });
  for (const tool of ["Bash", "shell_command", "async_shell_command"]) {
    assert.equal(
      (await send("tool.call", { tool, input: { cmd: "make drop" } })).action,
      "reject-and-continue",
    );
    assert.equal(await send("tool.call", { tool, input: { cmd: "make test" } }), undefined);
  }
});

test("a plugin runs its hooks in its own project, from a subfolder and from a nested project", async () => {
  const { scratch, load } = written("pi", {
    sessionStart: [{ command: 'echo "$CLAUDE_PROJECT_DIR" >> log' }],
  });
  scratch.write({ "web/src/a.txt": "", "inner/.pi/extensions/rulesync-hooks.ts": "" });
  const send = await subscribe(load);
  for (const folder of ["web/src", "inner"]) await send("session_start", {}, { cwd: scratch.path(folder) });
  assert.equal(scratch.read("log"), `${scratch.dir}\n`.repeat(2));
});

test("a plugin tests a hook's if, and heeds a refusal in JSON", async () => {
  const refusal = { hookSpecificOutput: { permissionDecision: "deny", permissionDecisionReason: "no" } };
  const { scratch, load } = written("pi", {
    preToolUse: [
      { if: "Bash(git push *)", command: `echo '${JSON.stringify(refusal)}'` },
      { if: "Edit(src/**/*.ts)", command: "echo no; exit 2" },
    ],
  });
  const send = await subscribe(load);
  const blocks = async (toolName, input) =>
    (await send("tool_call", { toolName, input }, { cwd: scratch.dir }))?.reason === "no";
  for (const command of ["git push", "make && A=1 git  push origin"]) {
    assert.ok(await blocks("bash", { command }));
  }
  for (const command of ["git pushy", "echo git push"]) assert.ok(!await blocks("bash", { command }));
  assert.ok(await blocks("write", { path: "src/a.ts" }));
  assert.ok(!await blocks("write", { path: "docs/src/a.ts" }));
  assert.ok(!await blocks("read", { path: "src/a.ts" }));
});

test("a stop hook that refuses makes Pi go on once", async () => {
  const { scratch, load } = written("pi", { stop: [{ command: "echo more >&2; exit 2" }] });
  const send = await subscribe(load);
  const settle = () => send("agent_before_settle", { entries: [] }, { cwd: scratch.dir });
  assert.equal((await settle()).entries[0].content, "more");
  assert.equal(await settle(), undefined);
  assert.equal((await settle()).continue, true);
});

Deno.test("the Cline wrapper runs commands as written, and answers in JSON", POSIX_ONLY, () => {
  const { scratch } = written("cline", {
    sessionStart: [...awkward, { command: "cat > payload; echo noise" }],
    preToolUse: [{ command: "printf 'a\\\\b\\n\"c\"' >&2; exit 2" }, { command: "touch unreached" }],
    postToolUse: [{ command: "if (" }, { command: "exit 3" }],
  });
  const run = (name) => {
    const options = { cwd: scratch.dir, input: '{"task":"$(x)"}', encoding: "utf8" };
    return JSON.parse(spawnSync("bash", [`.clinerules/hooks/${name}`], options).stdout);
  };
  assert.deepEqual(run("TaskStart"), { cancel: false, contextModification: "", errorMessage: "" });
  assert.equal(scratch.read("log"), AWKWARD_LOG);
  assert.equal(scratch.read("payload"), '{"task":"$(x)"}');
  assert.deepEqual(run("PreToolUse"), { cancel: true, contextModification: "", errorMessage: 'a\\b\n"c"' });
  assert.ok(!scratch.exists("unreached"));
  const { cancel, errorMessage } = run("PostToolUse");
  assert.equal(cancel, false);
  assert.match(errorMessage, /syntax error[^]*status 3/);

  const [, table] = /@'\n([ -~]*)\n'@/.exec(scratch.read(".clinerules/hooks/TaskStart.ps1"));
  assert.deepEqual(JSON.parse(table).slice(0, 3).map(({ command }) => command), AWKWARD);
});

Deno.test("a hand-written Cline script stays in charge of its event", () => {
  const hooks = { sessionStart: awkward, preToolUse: awkward };
  const existing = { ".clinerules/hooks/PreToolUse": "#!/bin/sh\n" };
  const { files, notes } = generated("cline", "hooks", { "hooks.jsonc": { hooks } }, { existing });
  assert.deepEqual(Object.keys(files).map((path) => path.split("/").at(-1)), [
    "TaskStart",
    "TaskStart.ps1",
    "rulesync-hooks.json",
  ]);
  assert.match(notes[0], /a script of yours.*preToolUse/);
});

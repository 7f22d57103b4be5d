import assert from "node:assert/strict";
import { toJsonSchema } from "@valibot/to-json-schema";
import { hookCommands, hooks } from "../../src/features/hooks/mod.ts";
import { formatOf, parseData } from "../../src/formats/data.ts";
import { generated, ingested } from "../support/memory.ts";

function output(id, source, setup) {
  const { files, notes } = generated(id, "hooks", { "hooks.jsonc": source }, setup);
  const [[path, text]] = Object.entries(files);
  return { path, data: structuredClone(parseData(text, formatOf(path), path)), files, notes };
}
const onTool = (hook) => ({ hooks: { preToolUse: [hook] } });

const GUARD = { matcher: "Bash", command: "./guard.sh", timeout: 5 };
const group = (
  matcher,
  command = "./guard.sh",
  timeout = 5,
) => [{ matcher, hooks: [{ type: "command", command, timeout }] }];
const grouped = (...handler) => ({ hooks: { PreToolUse: group(...handler) } });
const claude = (variable) => ({
  $schema: "https://json.schemastore.org/claude-code-settings.json",
  ...grouped("Bash", `"$${variable}"/guard.sh`),
});
const antigravity = { rulesync: { PreToolUse: group("run_command") } };
const fromProject = (file) =>
  `cd "$(sh -c 'until [ -e ${file} -o -e .git -o "$PWD" = / ]; do cd ..; done; pwd')" && ./guard.sh`;
const [codexGroup] = group("Bash", fromProject(".codex/hooks.json"));
codexGroup.hooks[0].commandWindows = "./guard.sh";
const kiro = {
  version: "v1",
  hooks: [{
    name: "PreToolUse",
    trigger: "PreToolUse",
    matcher: "execute_bash",
    action: { type: "command", command: "./guard.sh" },
    timeout: 5,
    enabled: true,
  }],
};
const flat = (matcher) => [{ ...GUARD, matcher }];

// A path that starts with ~/ is in the global scope.
const EXPECTED = [
  ["antigravity-cli", "~/.gemini/config/hooks.json", antigravity],
  ["antigravity-ide", ".agents/hooks.json", {
    rulesync: { PreToolUse: group("run_command", "cd .. && ./guard.sh") },
  }],
  ["antigravity-plugin", "hooks.json", antigravity],
  ["augmentcode", ".augment/settings.json", grouped("launch-process", "./guard.sh", 5000)],
  ["bob", "~/.bob/settings/settings.json", grouped("execute_command")],
  ["claudecode", ".claude/settings.json", claude("CLAUDE_PROJECT_DIR")],
  ["claudecode-plugin", "hooks/hooks.json", claude("CLAUDE_PLUGIN_ROOT")],
  ["codebuddy", ".codebuddy/settings.json", grouped("Bash", '"$CODEBUDDY_PROJECT_DIR"/guard.sh')],
  ["codexcli", ".codex/hooks.json", { hooks: { PreToolUse: [codexGroup] } }],
  ["codexcli", "~/.codex/hooks.json", grouped("Bash")],
  ["commandcode", ".commandcode/settings.json", grouped("SHELL", '"$COMMANDCODE_PROJECT_DIR"/guard.sh')],
  ["continue", ".continue/settings.json", grouped("Bash", '"$CONTINUE_PROJECT_DIR"/guard.sh')],
  ["copilotcli", ".github/hooks/copilotcli-hooks.json", {
    version: 1,
    hooks: { preToolUse: [{ type: "command", matcher: "bash", command: "./guard.sh", timeoutSec: 5 }] },
  }],
  ["cortexcode", ".cortex/settings.json", grouped("bash", '"$CORTEX_PROJECT_DIR"/guard.sh')],
  ["crush", "crush.json", { hooks: { PreToolUse: flat("bash") } }],
  ["cursor", ".cursor/hooks.json", { version: 1, hooks: { preToolUse: flat("Shell") } }],
  ["deepagents", ".deepagents/hooks.json", grouped("Bash")],
  ["devin", ".devin/hooks.v1.json", grouped("exec").hooks],
  ["devin", "~/.config/devin/config.json", grouped("exec")],
  ["factorydroid", ".factory/hooks.json", grouped("Execute", fromProject(".factory/hooks.json")).hooks],
  ["factorydroid", "~/.factory/hooks.json", grouped("Execute", '"$FACTORY_PROJECT_DIR"/guard.sh').hooks],
  ["goose", ".agents/plugins/rulesync/hooks/hooks.json", grouped("shell")],
  ["grokcli", ".grok/hooks/rulesync.json", grouped("Bash")],
  ["hermesagent", "~/.hermes/config.yaml", { hooks: { pre_tool_call: flat("terminal") } }],
  ["junie", "~/.junie/config.json", grouped("Bash")],
  ["kimi-code", "~/.kimi-code/config.toml", {
    hooks: [{
      ...GUARD,
      event: "PreToolUse",
      command: "export RULESYNC_KIMI_HOOK_CWD=1 && cd -- '/project' && ./guard.sh",
    }],
  }],
  ["kiro", ".kiro/agents/default.json", {
    hooks: { preToolUse: [{ command: "./guard.sh", matcher: "execute_bash", timeout_ms: 5000 }] },
  }],
  ["kiro-cli", ".kiro/hooks/rulesync.json", kiro],
  ["kiro-ide", "~/.kiro/hooks/rulesync.json", kiro],
  ["pool", ".poolside/settings.yaml", { hooks: { PreToolUse: flat("shell") } }],
  ["qwencode", ".qwen/settings.json", grouped("Bash")],
  ["reasonix", ".reasonix/settings.json", {
    hooks: { PreToolUse: [{ command: "./guard.sh", match: "bash", timeout: 5000 }] },
  }],
  ["tabnine", ".tabnine/agent/settings.json", {
    hooks: { BeforeTool: group("run_shell_command", "./guard.sh", 5000) },
  }],
  ["vibe", ".vibe/hooks.toml", {
    hooks: [{
      name: "pre_tool-0",
      type: "pre_tool",
      command: "./guard.sh",
      match: "re:bash|process_start",
      timeout: 5,
    }],
  }],
  ["zcode", ".zcode/config.json", { hooks: { enabled: true, events: grouped("Bash").hooks } }],
  ["zcode", "~/.zcode/cli/config.json", { hooks: { enabled: true, events: grouped("Bash").hooks } }],
];

for (const [id, place, expected] of EXPECTED) {
  Deno.test(`${id} writes a hook to ${place}, and reads it back`, () => {
    const setup = { global: place.startsWith("~/") };
    const { path, data, files, notes } = output(id, onTool(GUARD), setup);
    assert.deepEqual([path, data], [place.replace("~/", ""), expected]);
    assert.match(notes.join(), id === "continue" ? /runs no hook/ : /^$/);
    const [{ matcher, command, timeout }, ...rest] =
      ingested(id, "hooks", files, setup).source.hooks.preToolUse;
    assert.deepEqual([{ matcher, command, timeout }, ...rest], [GUARD]);
  });
}

Deno.test("a tool that stands in for another is imported only where it stands alone", () => {
  for (
    const [native, matcher] of [
      ["create|apply_patch", "Write"],
      ["^((grep|rg)|(edit|apply_patch))$", "^(Grep|Edit)$"],
      ["bash|apply_patch", "Bash|apply_patch"],
    ]
  ) {
    const { source } = ingested("copilotcli", "hooks", {
      ".github/hooks/mine.json": onTool({ matcher: native, command: "x" }),
    });
    assert.equal(source.hooks.preToolUse[0].matcher, matcher);
  }
});

Deno.test("matchers name tools as each tool does", () => {
  for (
    const [id, matcher, native] of [
      ["copilotcli", "Write|Edit", "create|apply_patch|edit"],
      ["copilotcli", "^(Grep|Edit)$", "^((grep|rg)|(edit|apply_patch))$"],
      ["copilotcli", "Edit|apply_patch", "edit|apply_patch"],
      ["copilotcli", "mcp__docs__search|mcp__db__.*", "docs-search|db-.*"],
      ["copilotcli", "^(Bash|Read)$", "^(bash|view)$"],
      ["copilotcli", "BashOutput|Notebook.*", "BashOutput|Notebook.*"],
      ["cursor", "Write|Edit", "Write|Edit"],
      ["cursor", "Edit", "Write"],
      ["cursor", "mcp__.*", "MCP:.*"],
      ["crush", "Bash|mcp__docs__.*", "bash|mcp_docs_.*"],
      ["kiro", "Write|Edit", "fs_write"],
      ["vibe", "Write|Edit", "re:write_file|Edit"],
      ["vibe", "mcp_*", "mcp_*"],
    ]
  ) {
    const text = JSON.stringify(output(id, onTool({ matcher, command: "x" })).data);
    assert.equal(/"match(?:er)?":"([^"]*)"/.exec(text)[1], native, `${id} ${matcher}`);
  }
  const { source } = ingested("kiro", "hooks", {
    ".kiro/agents/default.json": onTool({ matcher: "fs_write", command: "x" }),
  });
  assert.equal(source.hooks.preToolUse[0].matcher, "Write|Edit");
  const other = output("cursor", { hooks: { beforeShellExecution: [{ matcher: "Bash", command: "x" }] } });
  assert.equal(other.data.hooks.beforeShellExecution[0].matcher, "Bash");
  assert.match(output("cursor", onTool({ matcher: "mcp__docs__.*", command: "x" })).notes[0], /mcp__docs__/);
});

Deno.test("Copilot gets the hooks that need no filter, and the rest are named", () => {
  const { data, notes } = output("copilot", {
    hooks: { preToolUse: [GUARD, { matcher: "*", command: "all", shell: "bash", cwd: "tools", timeout: 2 }] },
  });
  assert.deepEqual(data, {
    version: 1,
    hooks: { preToolUse: [{ type: "command", bash: "all", timeoutSec: 2, cwd: "tools" }] },
  });
  assert.deepEqual(notes, ["Hooks left out, as it cannot apply their matcher: preToolUse"]);
});

Deno.test("a block replaces the shared list of its events, and passes native events on", () => {
  const source = {
    hooks: { stop: [{ command: "shared" }], sessionStart: [{ command: "start" }] },
    copilot: { hooks: { stop: [{ command: "ide" }], sessionStart: [] } },
    copilotcli: { hooks: { PreToolUse: [{ command: "./own", args: ["a b"] }] } },
    hermesagent: {
      hooks: { on_session_start: [{ command: "native" }], sessionStart: [{ command: "mapped" }] },
    },
  };
  assert.deepEqual(output("copilotcli", source).data.hooks, {
    agentStop: [{ type: "command", command: "ide" }],
    PreToolUse: [{ type: "command", exec: "./own", args: ["a b"] }],
  });
  assert.deepEqual(output("hermesagent", source, { global: true }).data.hooks, {
    on_session_start: [{ command: "native" }],
  });
});

Deno.test("what a tool cannot express is said once, and a hook that is off stays off", () => {
  const { data, notes } = output("codexcli", {
    hooks: {
      setup: [{ command: "a" }],
      afterError: [{ command: "b" }],
      stop: [
        { command: "off", enabled: false },
        { type: "prompt", prompt: "Done?" },
        { command: "lint", args: ["it's $HOME", "--fix"], commandRegex: "^git", cacheTtl: 3 },
        { command: "deploy", if: "Bash(git push *)" },
      ],
    },
  });
  assert.deepEqual(data.hooks, {
    Stop: [{ hooks: [{ type: "command", command: "lint 'it'\\''s $HOME' --fix" }] }],
  });
  assert.deepEqual(notes, [
    "Hooks left out, as it has no such event: setup, afterError",
    "Hooks left out, as they are switched off: stop",
    "Hooks left out, as it has no prompt hooks: stop",
    "Hooks run without these conditions: commandRegex",
    "Hook fields left out: cacheTtl",
    'Hooks left out, as it cannot test their "if": stop',
  ]);
});

Deno.test("only a dot-relative command is anchored to the project", () => {
  for (
    const [hook, command] of [
      [{ command: ".tools/x.sh --all" }, '"$CLAUDE_PROJECT_DIR"/.tools/x.sh --all'],
      [{ command: '"./a b.sh"' }, '"$CLAUDE_PROJECT_DIR"/"a b.sh"'],
      [{ command: "./x", args: [] }, "${CLAUDE_PROJECT_DIR}/x"],
      [{ command: ". ./env && x" }, ". ./env && x"],
      [{ command: "node ./x.js ./y" }, 'node "$CLAUDE_PROJECT_DIR"/x.js ./y'],
      [{ command: "make && ./b.sh" }, 'make && "$CLAUDE_PROJECT_DIR"/b.sh'],
      [{ command: "cd web && ./b.sh" }, "cd web && ./b.sh"],
      [{ command: 'echo "a; ./b.sh"' }, 'echo "a; ./b.sh"'],
    ]
  ) assert.equal(output("claudecode", onTool(hook)).data.hooks.PreToolUse[0].hooks[0].command, command);
});

Deno.test("failClosed is written in each tool's own way, and read back", () => {
  for (
    const [id, text] of [
      ["claudecode", '"onFailure": "block"'],
      ["goose", '"on_failure": "block"'],
      ["devin", '"fail_closed": true'],
      ["zcode", '"onError": "deny"'],
    ]
  ) {
    const { files, path, notes } = output(id, onTool({ command: "guard", failClosed: true }));
    assert.ok(files[path].includes(text), id);
    assert.deepEqual(notes, []);
    assert.equal(ingested(id, "hooks", files).source.hooks.preToolUse[0].failClosed, true);
  }
});

Deno.test("Antigravity's events other than a tool's hold their handlers directly", () => {
  const { data } = output("antigravity-cli", { hooks: { stop: [{ command: "tidy" }] } });
  assert.deepEqual(data.rulesync, { Stop: [{ type: "command", command: "tidy" }] });
});

Deno.test("Vibe's hooks tell the main agent from the others", () => {
  const lists = {
    stop: [{ command: "a" }],
    subagentStop: [{ command: "b" }, { command: "c", matcher: "explore" }],
  };
  const { data, files } = output("vibe", { hooks: lists });
  assert.deepEqual(data.hooks.map(({ match }) => match), ["main", "re:^(?!main$).*", "explore"]);
  assert.equal(new Set(data.hooks.map(({ name }) => name)).size, 3);
  const { stop, subagentStop } = ingested("vibe", "hooks", files).source.hooks;
  assert.deepEqual([...stop, ...subagentStop].map(({ command, matcher }) => [command, matcher]), [
    ["a", undefined],
    ["b", undefined],
    ["c", "explore"],
  ]);
});

Deno.test("a block's switches reach Copilot CLI's settings and Kimi Code's commands", () => {
  const source = {
    ...onTool(GUARD),
    "copilotcli": { disableAllHooks: true },
    "kimi-code": { runFromSourceDirectory: false },
  };
  const { files } = output("copilotcli", source);
  assert.deepEqual(JSON.parse(files[".github/copilot/settings.json"]), { disableAllHooks: true });
  assert.deepEqual(ingested("copilotcli", "hooks", files).source.copilotcli, { disableAllHooks: true });
  assert.equal(output("kimi-code", source, { global: true }).data.hooks[0].command, "./guard.sh");
});

Deno.test("Kimi Code, which reads * as an expression, gets no matcher for it", () => {
  const { data } = output("kimi-code", onTool({ matcher: "*", command: "a" }), { global: true });
  assert.deepEqual(Object.keys(data.hooks[0]), ["event", "command"]);
});

Deno.test("a command filter narrows its own hook alone", () => {
  const source = {
    hooks: {
      preToolUse: [{ matcher: "Bash", command: "a", commandRegex: "^git" }, {
        matcher: "Bash",
        command: "b",
      }],
    },
  };
  assert.deepEqual(output("factorydroid", source).data.PreToolUse.map(({ commandRegex }) => commandRegex), [
    "^git",
    undefined,
  ]);
});

Deno.test("ZCode's own off switch is left alone", () => {
  const existing = { ".zcode/cli/config.json": { hooks: { enabled: false } } };
  assert.equal(output("zcode", onTool(GUARD), { global: true, existing }).data.hooks.enabled, undefined);
});

Deno.test("Kiro's .kiro.hook files are imported, and not written a second time", () => {
  const existing = {
    ".kiro/hooks/lint.kiro.hook": {
      name: "Lint",
      enabled: true,
      when: { type: "fileEdited", patterns: ["src/**/*.{ts,tsx}"] },
      then: { type: "runCommand", command: "npm run lint", timeout: 30 },
    },
    ".kiro/hooks/docs.kiro.hook": {
      enabled: false,
      when: { type: "userTriggered" },
      then: { type: "askAgent", prompt: "Update\nthe docs" },
    },
    ".kiro/hooks/broken.kiro.hook": "{ nope",
  };
  for (const id of ["kiro", "kiro-ide", "kiro-cli"]) {
    const { source, problems } = ingested(id, "hooks", existing);
    const { Manual, PostFileSave: [{ matcher, ...lint }] } = source.kiro.hooks;
    assert.deepEqual(Manual, [{ type: "prompt", prompt: "Update\nthe docs", enabled: false }]);
    assert.deepEqual(lint, { type: "command", command: "npm run lint", name: "Lint", timeout: 30 });
    const paths = ["src/a.ts", "/p/src/x/b.tsx", "lib/a.ts", "src/a.tsv"];
    assert.deepEqual(paths.map((path) => new RegExp(matcher).test(path)), [true, true, false, false]);
    assert.match(problems.join(), /broken\.kiro\.hook/);
    assert.deepEqual(output("kiro-ide", source, { existing }).data.hooks, []);
    assert.equal(output("kiro-ide", source).data.hooks.length, 2);
  }
});

Deno.test("older and neighbouring files are imported", () => {
  const stop = { Stop: [{ hooks: [{ command: "done" }] }] };
  for (
    const [id, files] of [
      ["factorydroid", { ".factory/settings.json": { hooks: stop } }],
      ["factorydroid", { ".factory/hooks/hooks.json": stop }],
      ["antigravity-ide", { ".agents/hooks.json": { mine: { Stop: [{ command: "done" }] } } }],
      ["grokcli", { ".grok/hooks/mine.json": { hooks: stop } }],
      ["copilot", { ".github/hooks/mine.json": { hooks: { agentStop: [{ command: "done" }] } } }],
      ["deepagents", {
        ".deepagents/hooks.json": { hooks: [{ command: ["bash", "-c", "done"], events: ["task.complete"] }] },
      }],
      ["vibe", { ".vibe/hooks.toml": '[[hooks]]\ntype = "post_agent_turn"\ncommand = "done"\n' }],
    ]
  ) {
    assert.deepEqual(ingested(id, "hooks", files).source.hooks, {
      stop: [{ type: "command", command: "done" }],
    }, id);
  }
  const personal = ingested("augmentcode", "hooks", { ".augment/settings.local.json": { hooks: stop } });
  assert.equal(personal.source, undefined);
  assert.match(personal.notes[0], /settings\.local\.json/);
});

Deno.test("import names what it cannot take, and keeps the rest", () => {
  const { source, notes } = ingested("claudecode", "hooks", {
    ".claude/settings.json": {
      hooks: {
        PreToolUse: [{ matcher: 7, hooks: [{ command: "a" }] }, {
          hooks: [{ command: "b", shell: "zsh" }, null],
        }],
        Future: [{ hooks: [{ command: "c" }] }],
      },
    },
  });
  assert.deepEqual(source, {
    version: 1,
    hooks: { preToolUse: [{ type: "command", command: "b" }] },
    claudecode: { hooks: { Future: [{ type: "command", command: "c" }] } },
  });
  assert.match(notes.join(), /matcher.*shell/);
});

Deno.test("a bad source names the key and the fix", () => {
  assert.throws(
    () => output("cursor", { hooks: { PreToolUse: [] } }),
    /hooks\.jsonc.*Did you mean "preToolUse"/,
  );
  assert.throws(
    () => output("cursor", onTool({ command: "x", timeout: "5" })),
    /preToolUse\.0\.timeout" must be a number/,
  );
  assert.throws(() => output("cursor", { cursor: onTool({ type: "comand" }) }), /Did you mean "command"/);
  assert.throws(
    () => output("opencode", onTool({ command: "x", matcher: "(" })),
    /"\(" of a preToolUse hook/,
  );
});

Deno.test("the schema converts to JSON Schema", () => {
  assert.ok(toJsonSchema(hooks.schema).properties.hooks.propertyNames.enum.includes("preToolUse"));
});

Deno.test("each command is listed with its keys", () => {
  const source = {
    version: 1,
    hooks: { stop: [{ command: "off", enabled: false }, { command: "a" }] },
    cursor: onTool({ command: "b" }),
  };
  assert.deepEqual(hookCommands(source), [
    { command: "a", path: ["hooks", "stop", 1, "command"] },
    { command: "b", path: ["cursor", "hooks", "preToolUse", 0, "command"] },
  ]);
});

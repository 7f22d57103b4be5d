import assert from "node:assert/strict";
import { parseData } from "../../src/formats/data.ts";
import { parseMarkdown } from "../../src/formats/markdown.ts";
import { generated, ingested } from "../support/memory.ts";
import { project } from "../support/project.ts";
import { markdown } from "../support/prompts.ts";

function only(id, feature, path, frontmatter, body) {
  const { files, notes } = generated(id, feature, { [`${feature}/${path}`]: markdown(frontmatter, body) });
  const [[file, text]] = Object.entries(files);
  return { ...parseMarkdown(text, file), file, text, notes: notes.join("\n") };
}

const command = (id, body, frontmatter = {}) => only(id, "commands", "mend.md", frontmatter, body);
const skill = (id, frontmatter) =>
  only(id, "skills", "look/SKILL.md", { description: "Looks", ...frontmatter });

Deno.test("an argument keeps its place in each tool's way to count", () => {
  const body = "Mend $0 at $1 for $1.50, from $ARGUMENTS[0].";
  assert.equal(command("claudecode", body).body, body);
  assert.equal(command("pi", body).body, "Mend $1 at $2 for $1.50, from $1.");
  const qwen = command("qwencode", "From $ARGUMENTS[1].");
  assert.equal(qwen.body, "From (argument 2 of: {{args}}).");
  assert.match(qwen.notes, /Cannot fill in one argument by its place.*: mend/);
  assert.equal(
    ingested("qwencode", "commands", { [qwen.file]: qwen.text }).source[0].body,
    "From $ARGUMENTS[1].",
  );
});

Deno.test("a $1 with no $0 stays, and import says which argument the tool meant", () => {
  assert.equal(command("pi", "Mend $1.").body, "Mend $1.");
  assert.match(command("claudecode", "Mend $1.").notes, /Takes \$1 for the second argument/);
  const { source } = ingested("pi", "commands", { ".pi/prompts/mend.md": "Mend $1 at $2." });
  assert.equal(source[0].body, "Mend $ARGUMENTS[0] at $ARGUMENTS[1].");
});

Deno.test("an edit of one line does not shift the arguments of the others", () => {
  for (const body of ["Mend $1.\n\nAt $2.", "Mend $0.\n\nAt $1."]) {
    const place = project({ ".rulesync/commands/mend.md": markdown({}, body) });
    const args = ["-t", "pi", "-f", "commands"];
    place.ok("generate", ...args);
    place.write({ ".pi/prompts/mend.md": place.read(".pi/prompts/mend.md").replace("Mend", "Repair") });
    place.ok("import", ...args);
    place.ok("generate", ...args);
    assert.match(place.read(".pi/prompts/mend.md"), /Repair \$1\.\n\nAt \$2\./, body);
  }
});

Deno.test("Junie gets the arguments as $prompt, and gives them back", () => {
  const { file, text, body, frontmatter } = command("junie", "Mend $ARGUMENTS.");
  assert.deepEqual([body, frontmatter.allowPromptArgument], ["Mend $prompt.", true]);
  assert.equal(ingested("junie", "commands", { [file]: text }).source[0].body, "Mend $ARGUMENTS.");
});

Deno.test("a command that only the user may start stays so, or the run warns", () => {
  const manual = { "disable-model-invocation": true };
  for (const id of ["claudecode", "qwencode", "antigravity-ide"]) {
    assert.equal(command(id, "Go", manual).frontmatter["disable-model-invocation"], true, id);
  }
  assert.deepEqual(command("devin", "Go", manual).frontmatter.triggers, ["user"]);
  assert.match(command("warp", "Go", manual).notes, /the model may start: mend/);
  assert.equal(command("pi", "Go", manual).notes, "");
  const { source } = ingested("claudecode", "commands", { ".claude/commands/mend.md": markdown(manual) });
  assert.equal(source[0].frontmatter["disable-model-invocation"], true);
});

Deno.test("standard top-level keys reach the tools that read them, and the others warn", () => {
  const keys = { "allowed-tools": "Read Grep", "argument-hint": "[folder]", "paths": ["src/**"] };
  const claude = skill("claudecode", keys);
  assert.deepEqual([claude.frontmatter, claude.notes], [{ name: "look", description: "Looks", ...keys }, ""]);
  const cursor = skill("cursor", keys);
  assert.deepEqual(cursor.frontmatter.paths, ["src/**"]);
  assert.match(cursor.notes, /No place for allowed-tools, argument-hint/);
  assert.equal(skill("devin", keys).frontmatter["allowed-tools"], undefined);
  assert.deepEqual(skill("cursor", { ...keys, cursor: { paths: ["app/**"] } }).frontmatter.paths, ["app/**"]);
  assert.equal(command("pi", "Go", { "argument-hint": ["folder"] }).frontmatter["argument-hint"], "[folder]");
  assert.match(command("cursor", "Go", { "argument-hint": "x" }).notes, /No place for argument-hint/);
});

Deno.test("an always-on rule does not wait for a file to be read", () => {
  for (const globs of [["**/*"], ["**"], ["*.ts", "**/*"]]) {
    for (const id of ["claudecode", "qwencode", "amp", "cursor"]) {
      assert.doesNotMatch(only(id, "rules", "style.md", { globs }).text, /\*/, `${id}: ${globs}`);
    }
    assert.equal(only("cursor", "rules", "style.md", { globs }).frontmatter.alwaysApply, true);
  }
});

Deno.test("an output style is no rule of its tool, and is imported as a style", () => {
  const qwencode = { "channel": "output-style", "name": "Terse", "keep-coding-instructions": true };
  const { file, text } = only("qwencode", "rules", "terse.md", { qwencode });
  assert.equal(file, ".qwen/output-styles/terse.md");
  assert.deepEqual(ingested("qwencode", "rules", { [file]: text }).source[0].frontmatter.qwencode, qwencode);
});

function server(id, till, { global, more } = {}) {
  const sources = { "mcp.jsonc": { mcpServers: { till }, ...more } };
  const { files, notes } = generated(id, "mcp", sources, { global });
  const [[file, text]] = Object.entries(files);
  const data = parseData(text, file.endsWith(".toml") ? "toml" : "json", file);
  const { till: entry } = data.mcpServers ?? data.mcp_servers ?? data.servers ?? data.mcp.servers;
  return { data, entry, file, text, notes: notes.join("\n") };
}

Deno.test("an editor's placeholders stay for the editor, and become portable for other tools", () => {
  const till = {
    command: "node",
    args: ["${workspaceFolder}/till.js", "${input:api-key}"],
    env: { KEY: "${input:key}" },
  };
  assert.deepEqual(server("copilot", till).entry, till);
  assert.deepEqual(server("cursor", till).entry.args, ["${workspaceFolder}/till.js", "${env:API_KEY}"]);
  const claude = server("claudecode", till);
  assert.deepEqual(claude.entry, {
    command: "node",
    args: ["./till.js", "${API_KEY}"],
    env: { KEY: "${KEY}" },
  });
  assert.match(claude.notes, /so set API_KEY in the environment/);
  assert.deepEqual(server("codexcli", till).entry.env_vars, ["KEY"]);
  assert.match(
    server("codexcli", { ...till, cwd: "tools" }).notes,
    /Does not fill in an editor's placeholder/,
  );
});

Deno.test("a reference that stays plain text is reported with its key", () => {
  const till = { command: "till", args: ["${DB}"], env: { KEY: "${KEY}" } };
  for (const id of ["factorydroid", "pi"]) {
    assert.match(server(id, till).notes, /^Does not expand \$\{NAME\} in args[^\n]*$/, id);
  }
  assert.equal(server("augmentcode", till).notes, "");
});

Deno.test("Kimi Code inherits a variable, and names the one of a bearer token", () => {
  assert.equal(server("kimi-code", { command: "till", env: { KEY: "${KEY}" } }).entry.env, undefined);
  const headers = { Authorization: "Bearer ${KEY}" };
  const { entry, file, text } = server("kimi-code", { url: "https://till.example", headers });
  assert.deepEqual([entry.bearerTokenEnvVar, entry.headers], ["KEY", undefined]);
  assert.deepEqual(ingested("kimi-code", "mcp", { [file]: text }).source.mcpServers.till.headers, headers);
});

Deno.test("Pi runs no value as a command, and expands only references", () => {
  const env = { A: "!touch made", B: "pa$word", C: "${KEY}" };
  const { entry, file, text } = server("pi", { command: "till", env });
  assert.deepEqual(entry.env, { A: "$!touch made", B: "pa$$word", C: "${KEY}" });
  assert.deepEqual(ingested("pi", "mcp", { [file]: text }).source.mcpServers.till.env, env);
});

Deno.test("Codex gets only the keys that it knows, in its spelling", () => {
  const codexcliTools = { pay: { approval_mode: "prompt" } };
  const oauth = { clientId: "id", callbackPort: 8, scopes: ["a"] };
  const { entry, notes } = server("codexcli", {
    url: "https://till.example",
    oauth,
    alwaysLoad: true,
    codexcliTools,
  });
  assert.deepEqual(entry, {
    url: "https://till.example",
    oauth: { client_id: "id", callback_port: 8 },
    tools: codexcliTools,
  });
  assert.match(notes, /Has no place for alwaysLoad, oauth\.scopes/);
});

Deno.test("a key that is meant for one tool reaches no other", () => {
  const till = {
    url: "https://till.example",
    zcodeOauth: { clientSecret: "S" },
    codexcliTools: { a: {} },
    crushChannelEnabled: true,
  };
  assert.deepEqual(server("cursor", till).entry, { url: "https://till.example" });
  assert.deepEqual(server("zcode", till).entry.oauth, { clientSecret: "S" });
});

Deno.test("Droid gets a skill's name in the only letters that it loads", () => {
  assert.equal(skill("factorydroid", { name: "Look Around_2" }).frontmatter.name, "look-around-2");
});

Deno.test("a limit that the real tool does not keep is reported", () => {
  const mcpServers = { till: { command: "till", disabledTools: ["refund"] } };
  const { notes } = generated("reasonix", "mcp", { "mcp.jsonc": JSON.stringify({ mcpServers }) });
  assert.match(notes.join(), /Has no disabledTools/);
  assert.match(generated("continue", "ignore", { ".aiignore": "*.key\n" }).notes.join(), /can still read/);
});

Deno.test("Cline's CLI expands no reference, and the run says so", () => {
  const mcpServers = { till: { command: "till", env: { KEY: "${KEY}" } } };
  const { notes } = generated("cline", "mcp", { "mcp.jsonc": JSON.stringify({ mcpServers }) }, {
    global: true,
  });
  assert.match(notes.join(), /Does not expand/);
});

Deno.test("Kimi Code denies a whole server by the names of its tools", () => {
  const source = { "permissions.jsonc": JSON.stringify({ permission: { mcp: { till: "deny" } } }) };
  const { files } = generated("kimi-code", "permissions", source, { global: true });
  assert.match(Object.values(files).join(), /"mcp__till__\*"/);
});

Deno.test("an empty list of tools never becomes all of them", () => {
  const { entry, notes } = server("factorydroid", { command: "till", enabledTools: [] });
  assert.equal(entry, undefined);
  assert.match(notes, /Takes an empty enabledTools for all tools/);
});

Deno.test("Qwen Code's lists of servers go into its settings, and come back", () => {
  const qwencode = { excluded: ["till"] };
  const { data, file, text } = server("qwencode", { command: "till" }, { more: { qwencode } });
  assert.deepEqual(data.mcp, qwencode);
  assert.deepEqual(ingested("qwencode", "mcp", { [file]: text }).source.qwencode, qwencode);
});

Deno.test("a workflow that we once wrote is retracted in a fresh clone, and a hand-written one is imported", () => {
  const place = project({
    "rulesync.jsonc": { targets: ["antigravity-ide"], features: ["commands"] },
    ".rulesync/commands/mend.md": markdown({ description: "Mends" }),
  });
  place.ok("generate");
  const lock = place.read("rulesync-outputs.lock").replace("skills/mend/SKILL.md", "workflows/mend.md");
  for (const name of [".rulesync-state", ".agents"]) place.remove(name);
  place.write({
    "rulesync-outputs.lock": lock,
    ".agents/workflows/mend.md": "Old",
    ".agents/workflows/own.md": "Mine",
  });
  place.ok("generate");
  assert.deepEqual(Object.keys(place.snapshot(".agents")), ["skills/mend/SKILL.md", "workflows/own.md"]);
  place.ok("import", "-t", "antigravity-ide");
  assert.match(place.read(".rulesync/commands/own.md"), /Mine/);
});

Deno.test("features as an object gets an error that says what to write", () => {
  const { status, stderr } = project({ "rulesync.jsonc": { features: { cursor: ["rules"] } } }).run(
    "generate",
  );
  assert.equal(status, 1);
  assert.match(stderr, /rulesync\.jsonc:2.*\n?.*"targets": \{"cursor":\["rules"\]\}/);
});

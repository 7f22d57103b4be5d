import assert from "node:assert/strict";
import { declaredIn } from "../../src/targets/adapters.ts";
import { TARGETS } from "../../src/targets/mod.ts";
import { readLimit, toolEntries, writeLimit } from "../../src/features/subagents/limit.ts";
import { parseMarkdown } from "../../src/formats/markdown.ts";
import { generated, ingested } from "../support/memory.ts";
import { project } from "../support/project.ts";
import { markdown } from "../support/prompts.ts";
import { random } from "../support/random.ts";

const scout = (frontmatter) => markdown({ name: "scout", description: "Looks", ...frontmatter });
const emit = (id, frontmatter) => generated(id, "subagents", { "subagents/scout.md": scout(frontmatter) });
const headerOf = (text) => parseMarkdown(text, "agent").frontmatter;
const written = (id, frontmatter) => headerOf(Object.values(emit(id, frontmatter).files)[0]);

Deno.test("a shared list reaches each tool in its own names", () => {
  const tools = ["Read", "Grep", "mcp__docs__search"];
  const expected = {
    "claudecode": tools,
    "codebuddy": "Read, Grep, mcp__docs__search",
    "copilot": ["read", "search", "docs/search"],
    "copilotcli": ["read", "search", "docs/search"],
    "cline": ["read_files", "search_codebase"],
    "factorydroid": ["Read", "Grep"],
    "kiro-ide": ["read", "@docs/search"],
    "qwencode": ["read_file", "grep_search", "mcp__docs__search"],
  };
  for (const [id, names] of Object.entries(expected)) {
    assert.deepEqual(written(id, { tools }).tools, names, id);
  }
  assert.equal(written("claudecode", { tools: "Read, Bash(git log:*)" }).tools, "Read, Bash(git log:*)");
});

Deno.test("Kilo gets only switches that are off, since one that is on would lift the project's denies", () => {
  const { tools } = written("kilo", { tools: ["Read", "Bash"] });
  assert.deepEqual([...new Set(Object.values(tools))], [false]);
  assert.deepEqual([tools.edit, tools.webfetch, tools["*_*"], tools.bash], [false, false, false, undefined]);
});

Deno.test("a tool with a read-only switch sets it unless the agent may write, and says what stays", () => {
  assert.equal(written("cursor", { tools: ["Read", "Bash"] }).readonly, true);
  assert.equal(written("cursor", { tools: ["Read", "Edit"] }).readonly, undefined);
  const { files, notes } = emit("codexcli", { tools: ["Read"] });
  assert.match(files[".codex/agents/scout.toml"], /^sandbox_mode = "read-only"$/m);
  assert.match(notes.join(), /Can only make an agent read-only.*: scout/);
});

Deno.test("what a tool cannot name is left out and reported, and never leaves the agent with all tools", () => {
  const { files, notes } = emit("qwencode", { tools: ["Bash(git diff:*)"] });
  assert.deepEqual(headerOf(files[".qwen/agents/scout.md"]).tools, ["todo_write"]);
  assert.match(notes.join(), /goes without: Bash\(git diff:\*\) \(scout\)/);
  // One name stands for fetching and searching.
  assert.deepEqual(written("copilot", { tools: ["Read", "WebSearch"] }).tools, ["read"]);
});

Deno.test("a block's own limit comes before the shared one", () => {
  assert.deepEqual(written("qwencode", { tools: ["Read"], qwencode: { tools: ["edit"] } }).tools, ["edit"]);
});

const WITH_AGENTS = TARGETS.filter((target) => declaredIn(target, "subagents", false));

Deno.test("every tool either changes its files for a limit or warns", () => {
  for (const { id } of WITH_AGENTS) {
    const { files, notes } = emit(id, { tools: ["Read"] });
    const isWritten = JSON.stringify(files) !== JSON.stringify(emit(id, {}).files);
    assert.ok(isWritten || /Cannot limit an agent's tools.*: scout/.test(notes.join()), id);
  }
});

Deno.test("no list gains the power to write, run, browse or delegate on its way through a tool", () => {
  const powers = [["Write", "Edit", "MultiEdit", "NotebookEdit"], ["Bash"], ["WebFetch"], ["WebSearch"], [
    "Agent",
  ]];
  const names = [...powers.flat(), "Read", "Grep", "Glob", "Bash(ls:*)", "mcp__docs"];
  const rng = random(17);
  for (const target of WITH_AGENTS.filter(({ subagents }) => subagents.limit?.key)) {
    const { limit } = target.subagents;
    for (let round = 0; round < 40; round++) {
      const tools = names.filter(() => rng.chance(0.3));
      const back = toolEntries(readLimit(writeLimit(tools, limit, target).settings, limit, target));
      for (const power of powers.filter((group) => !group.some((name) => tools.includes(name)))) {
        assert.ok(!power.some((name) => back.includes(name)), `${target.id}: ${tools} became ${back}`);
      }
    }
  }
});

Deno.test("import fills the shared list, and keeps in the block what the list cannot say", () => {
  const read = (id, path, frontmatter) =>
    ingested(id, "subagents", { [path]: scout(frontmatter) }).source[0].frontmatter;
  const claude = read("claudecode", ".claude/agents/scout.md", { tools: "Read, Grep", model: "sonnet" });
  assert.deepEqual([claude.tools, claude.claudecode], ["Read, Grep", { model: "sonnet" }]);
  const copilot = read("copilot", ".github/agents/scout.agent.md", { tools: ["codebase", "problems"] });
  assert.deepEqual([copilot.tools, copilot.copilot.tools], [["Read", "Grep", "Glob"], [
    "codebase",
    "problems",
  ]]);
  assert.deepEqual(read("cursor", ".cursor/agents/scout.md", { readonly: true }).tools, [
    "Read",
    "Grep",
    "Glob",
  ]);
  const barred = read("claudecode", ".claude/agents/scout.md", {
    tools: "Read, Write",
    disallowedTools: "Write",
  });
  assert.deepEqual(barred.tools, ["Read"]);
});

function editedIn(path, from, to, frontmatter) {
  const place = project({
    "rulesync.jsonc": { targets: ["claudecode", "qwencode"], features: ["subagents"] },
    ".rulesync/subagents/scout.md": scout(frontmatter),
  });
  place.ok("generate");
  place.write({ [path]: place.read(path).replace(from, to) });
  place.ok("import", "-t", path.startsWith(".claude") ? "claudecode" : "qwencode");
  return headerOf(place.read(".rulesync/subagents/scout.md"));
}

Deno.test("an edit of a generated list goes back to where the source has it", () => {
  const claude = [".claude/agents/scout.md", "Grep", "Glob"];
  assert.deepEqual(editedIn(...claude, { tools: ["Read", "Grep"] }).tools, ["Read", "Glob"]);
  const own = editedIn(...claude, { claudecode: { tools: ["Read", "Grep"] } });
  assert.deepEqual([own.tools, own.claudecode.tools], [undefined, ["Read", "Glob"]]);
});

Deno.test("an edit in a tool that sees part of the list leaves the list whole", () => {
  const tools = ["Grep", "Bash(git log:*)"];
  const source = editedIn(".qwen/agents/scout.md", "grep_search", "glob", { tools });
  assert.deepEqual([source.tools, source.qwencode.tools], [tools, ["glob"]]);
});

Deno.test("import keeps both limits of an agent that two tools limit differently", () => {
  const place = project({
    ".claude/agents/scout.md": scout({ tools: "Read, Grep" }),
    ".qwen/agents/scout.md": scout({ tools: ["read_file"] }),
  });
  for (const id of ["claudecode", "qwencode"]) place.ok("import", "-t", id, "-f", "subagents");
  assert.deepEqual(Object.keys(place.snapshot(".rulesync/subagents")), ["scout-qwencode.md", "scout.md"]);
  place.ok("generate", "-t", "claudecode,qwencode", "-f", "subagents");
  assert.deepEqual(toolEntries(headerOf(place.read(".claude/agents/scout.md")).tools), ["Read", "Grep"]);
  assert.deepEqual(headerOf(place.read(".qwen/agents/scout.md")).tools, ["read_file"]);
});

// What the snapshots cannot show of Qoder, Trae, Letta Code, oh-my-pi, Gajae-Code, GitLab Duo and Codewhale.
import assert from "node:assert/strict";
import { parseData } from "../../src/formats/data.ts";
import { generated, ingested } from "../support/memory.ts";
import { memoryProject } from "../support/memory-project.ts";
import { project } from "../support/project.ts";

const agent = (frontmatter) => ({ "subagents/a.md": `---\nname: a\n${frontmatter}\n---\nWork.\n` });

/** A project in memory, with a way to generate one tool's feature and to read and change its files. */
function session(files, id, feature) {
  const project = memoryProject(files);
  return {
    generate: () => project.generate({ targets: [id], features: [feature] }),
    read: (path) => project.files.get(`/project/${path}`)?.content,
    write: (path, content) => project.files.set(`/project/${path}`, { content }),
  };
}

Deno.test("Letta Code gets an agent's tools as one text, and never an empty one", () => {
  const header = (frontmatter) =>
    generated("lettacode", "subagents", agent(frontmatter)).files[".letta/agents/a.md"];
  assert.match(header("lettacode: { tools: [Read, Grep] }"), /^tools: Read, Grep$/m);
  assert.match(header("lettacode: { tools: [] }"), /^tools: none$/m);
  assert.match(header("tools: [WebSearch]"), /^tools: none$/m);
  assert.match(header('description: "Use: with care"'), /^description: \|-\n {2}Use: with care$/m);
});

Deno.test("a subproject's rule goes to Qoder's folder there, comes back, and is removed with its source", () => {
  const rule = "---\nglobs: [api/src/*.ts]\nagentsmd: { subprojectPath: api }\n---\nBe brief.\n";
  const { generate, read, write } = session({ ".rulesync/rules/api-style.md": rule }, "qoder", "rules");
  generate();
  const path = "api/.qoder/rules/api-style.md";
  assert.match(read(path), /^glob:\n {2}- '?src\/\*\.ts'?$/m);
  const [{ name, frontmatter }] = ingested("qoder", "rules", { [path]: read(path) }).source;
  assert.deepEqual([name, frontmatter.globs], ["api-style", ["api/src/*.ts"]]);
  write(".rulesync/rules/api-style.md", "Be brief.\n");
  generate();
  assert.equal(read(path), undefined);
});

Deno.test("Gajae-Code's login stays with a server's address, and goes when that changes", () => {
  const source = (url, timeout) => JSON.stringify({ mcpServers: { a: { url, timeout } } });
  const { generate, read, write } = session(
    { ".rulesync/mcp.jsonc": source("https://a.example") },
    "gajaecode",
    "mcp",
  );
  const server = () => JSON.parse(read(".gjc/mcp.json")).mcpServers.a;
  generate();
  write(".gjc/mcp.json", JSON.stringify({ mcpServers: { a: { ...server(), auth: { id: "1" } } } }));
  write(".rulesync/mcp.jsonc", source("https://a.example", 5000));
  generate();
  assert.deepEqual([server().timeout, server().auth], [5000, { id: "1" }]);
  write(".rulesync/mcp.jsonc", source("https://b.example"));
  generate();
  assert.deepEqual(server(), { type: "http", url: "https://b.example" });
});

Deno.test("GitLab Duo and Antigravity write one agent file alike", () => {
  const sources = agent("gitlabduo: { tools: [read_file] }\nantigravity-ide: { model: pro }");
  const { files, notes } = generated("gitlabduo", "subagents", sources);
  assert.deepEqual(files, generated("antigravity-ide", "subagents", sources).files);
  assert.deepEqual(notes, []);
  assert.match(generated("gitlabduo", "subagents", agent("")).notes.join(), /no tools at all/);
});

Deno.test("Codewhale's agent keeps only the settings that narrow it", () => {
  const sources = agent("codewhale: { permissions: { allow_shell: true, trust: false } }");
  const { files, notes } = generated("codewhale", "subagents", sources);
  assert.deepEqual(parseData(files[".codewhale/agents/a.toml"], "toml", "").permissions, { trust: false });
  assert.match(notes.join(), /permissions\.allow_shell/);
});

Deno.test("Codewhale's servers join the key that its file has", () => {
  const files = {
    ".rulesync/mcp.jsonc": '{ "mcpServers": { "a": { "command": "a" } } }',
    ".codewhale/mcp.json": '{ "mcpServers": { "b": { "command": "b" } } }',
  };
  const { generate, read } = session(files, "codewhale", "mcp");
  generate();
  assert.deepEqual(JSON.parse(read(".codewhale/mcp.json")), {
    mcpServers: { a: { command: "a" }, b: { command: "b" } },
  });
});

Deno.test("a deny of every command switches Codewhale's shell off in a project", () => {
  const { files } = generated("codewhale", "permissions", {
    "permissions.jsonc": { permission: { bash: { "*": "deny" } } },
  });
  assert.equal(files[".codewhale/config.toml"], "allow_shell = false\n");
});

Deno.test("Qoder CN warns about a block of its own name", () => {
  const { notes } = generated("qodercn", "subagents", agent("qodercn: { disallowedTools: [Bash] }"));
  assert.match(notes.join(), /"qodercn" block is ignored/);
});

Deno.test("an agent's file warns when it lists tools as only one of its readers names them", () => {
  const warningsFor = (frontmatter) => {
    const place = project({ ".rulesync/subagents/a.md": agent(frontmatter)["subagents/a.md"] });
    return place.ok("generate", "-t", "gitlabduo,antigravity-ide", "-f", "subagents").output;
  };
  assert.match(warningsFor("tools: [Read]"), /gitlabduo may refuse it/);
  assert.doesNotMatch(warningsFor("gitlabduo: { tools: [read_file] }"), /may refuse/);
});

import assert from "node:assert/strict";
import { parseData } from "../../src/formats/data.ts";
import { memoryProject } from "../support/memory-project.ts";
import { generated } from "../support/memory.ts";

function sectionsOf(id, path, mcpServers) {
  const project = memoryProject({
    ".rulesync/mcp.jsonc": JSON.stringify({ mcpServers }),
    ".rulesync/subagents/a.md": "---\ndescription: A\n---\nBody",
    ".rulesync/permissions.jsonc": JSON.stringify({ permission: { bash: { "rm *": "deny" } } }),
  });
  const options = { targets: [id], features: ["mcp", "subagents", "permissions"] };
  project.generate(options);
  assert.deepEqual(project.plan(options).changes, [], "one run settles");
  const { content } = project.files.get(`/project/${path}`);
  return Object.keys(parseData(content, path.endsWith("yaml") ? "yaml" : "json", path));
}

Deno.test("a new shared file has its sections in a fixed order, and none that is empty at its start", () => {
  const pool = sectionsOf("pool", ".poolside/settings.yaml", { a: { command: "a" } });
  assert.deepEqual(pool, ["subagents", "mcp_servers", "tools"]);
  assert.deepEqual(sectionsOf("opencode", "opencode.jsonc", {}), ["permission"]);
});

Deno.test("Copilot runs a hook whose matcher takes everything after those with none", () => {
  const hooks = { preToolUse: [{ matcher: "*", command: "a" }, { command: "b" }] };
  const [text] = Object.values(generated("copilot", "hooks", { "hooks.jsonc": { hooks } }).files);
  assert.deepEqual(JSON.parse(text).hooks.preToolUse.map(({ command }) => command), ["b", "a"]);
});

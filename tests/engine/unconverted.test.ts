import assert from "node:assert/strict";
import { project } from "../support/project.ts";

const agent = (name, more = "") => `---\nname: ${name}\ndescription: About ${name}\n${more}---\nWork.\n`;
const AGENTS = {
  ".claude/agents/reviewer.md": agent("reviewer", "disallowedTools: Read, Grep\n"),
  ".claude/agents/writer.md": agent("writer", "model: sonnet\n"),
};
const warnings = ({ stderr }) =>
  stderr.split("\n").filter(Boolean).map((line) => line.replace("warning: ", ""));

Deno.test("convert names each setting that stays behind, once for all destinations", () => {
  const place = project({
    ...AGENTS,
    ".claude/settings.json": { permissions: { defaultMode: "plan", deny: ["Bash(rm *)"] } },
  });
  assert.deepEqual(warnings(place.ok("convert", "--from", "claudecode", "--to", "opencode,qwencode")), [
    "opencode, qwencode: Not converted from the subagents of claudecode: disallowedTools, model",
    "opencode, qwencode: These subagents lose their limit on tools: reviewer",
    "opencode, qwencode: Not converted from the permissions of claudecode: permissions.defaultMode",
  ]);
});

Deno.test("convert does not name a setting that the destination takes", () => {
  const place = project({ ".agents/agents/reviewer.md": agent("reviewer", "tools: [view_file]\n") });
  const convert = (to) =>
    warnings(place.ok("convert", "--from", "antigravity-ide", "--to", to, "-f", "subagents"));
  assert.deepEqual(convert("antigravity-cli"), []);
  assert.match(convert("cursor").join(), /Can only make an agent read-only.*: reviewer/);
});

Deno.test("import warns about an agent whose limit no other tool gets, and only once", () => {
  const place = project(AGENTS);
  const warned = () => place.ok("import", "-t", "claudecode", "-f", "subagents").stderr;
  assert.match(warned(), /without their limit on tools.*: reviewer\n$/);
  assert.equal(warned(), "");
});

import assert from "node:assert/strict";
import { checkout } from "../support/git.ts";
import { project } from "../support/project.ts";

Deno.test("a checkout without links gives the same outputs, and its stubs stay as they are", () => {
  const files = {
    "rulesync.jsonc": { targets: ["codexcli", "claudecode"], features: ["rules", "skills"] },
    ".rulesync/rules/main.md": "---\nroot: true\n---\nBe brief.\n",
    ".rulesync/skills/ship/SKILL.md": "---\nname: ship\ndescription: Ships\n---\nTag it.\n",
    "docs/a.md": "From the docs.\n",
  };
  const place = checkout(files);
  place.link("CLAUDE.md", "AGENTS.md").link(".claude/skills", "../.agents/skills");
  place.link(".rulesync/rules/linked.md", "../../docs/a.md").write({ ".agents/skills/.keep": "" });
  place.ok("generate");
  place.commitAll();
  const clone = project();
  place.git("clone", "--quiet", "--config", "core.symlinks=false", ".", clone.dir);
  clone.ok("generate", "--check");
  clone.write({ ".rulesync/rules/main.md": "---\nroot: true\n---\nBe kind.\n" }).ok("generate");
  assert.match(clone.read("AGENTS.md"), /Be kind[^]*From the docs/);
  assert.deepEqual([clone.read("CLAUDE.md"), clone.read(".claude/skills")], [
    "AGENTS.md",
    "../.agents/skills",
  ]);
});

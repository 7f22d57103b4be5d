import assert from "node:assert/strict";
import { project } from "../support/project.ts";
import { SAMPLE } from "../support/sample.ts";

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const SCOPED = "---\nglobs: [src/**]\n---\nScoped.";
const IGNORING = { "rulesync.jsonc": { targets: ["claudecode", "cursor"], features: ["rules", "hooks"] } };
const hooksFor = (...events) => ({
  ".rulesync/hooks.jsonc": {
    hooks: Object.fromEntries(events.map((event) => [event, [{ command: "true" }]])),
  },
});

Deno.test("generate gives a line per tool, whose counts add up to the files that it wrote", () => {
  const place = project({
    ...SAMPLE,
    "rulesync.jsonc": { targets: ["claudecode", "codexcli", "opencode"], features: ["*"] },
  });
  const before = Object.keys(place.snapshot()).length;
  const lines = place.ok("generate").stdout.trim().split("\n");
  const made = Object.keys(place.snapshot()).length - before;
  const total = Number(/^Wrote (\d+) files$/.exec(lines.pop())[1]);
  assert.deepEqual(lines.slice(0, 4).map((line) => line.split("  ")[0]), [
    "claudecode",
    "codexcli",
    "opencode",
    "codexcli, opencode",
  ]);
  assert.equal(sum(lines.flatMap((line) => line.match(/\d+(?=,|$)/g).map(Number))), total);
  assert.equal(total, made);
  assert.equal(place.ok("generate").output, "All files are up to date\n");
  place.remove(".rulesync/commands");
  place.write({ ".rulesync/commands/new.md": "New." });
  assert.match(place.ok("generate").stdout, /^claudecode +commands 1, removed \d+$/m);
});

Deno.test("a translation's warning is shown when it is new or its output changes, and always to programs", () => {
  const place = project({
    ...IGNORING,
    ...hooksFor("stop", "worktreeCreate"),
    ".rulesync/rules/a.md": SCOPED,
  });
  const warns = (...args) => /cursor: .*worktreeCreate/.test(place.ok(...args).output);
  place.ok("generate", "--silent");
  assert.ok(warns("generate"), "nobody has seen it yet");
  assert.ok(!warns("generate") && !warns("generate", "--check"));
  assert.ok(warns("generate", "--json") && warns("generate", "--verbose"));
  assert.match(place.ok("analyze").output, /worktreeCreate/);
  place.write({ ".rulesync/rules/a.md": `${SCOPED} Again.` });
  assert.ok(!warns("generate"), "only another feature changed");
  place.write(hooksFor("stop", "sessionStart", "worktreeCreate"));
  assert.ok(warns("generate"));
  place.write(hooksFor("stop", "sessionStart", "worktreeCreate", "worktreeRemove"));
  assert.match(place.ok("generate", "-t", "cursor").output, /All files are up to date[^]*worktreeRemove/);
  place.write({ ".rulesync-state/warned.json": "{" });
  assert.ok(warns("generate"));
});

Deno.test("a slip in a source is not repeated by a run that changes nothing", () => {
  const slip = (body) => ({ ".rulesync/rules/a.md": `---\ndescripton: x\n---\n${body}` });
  const place = project({ ...IGNORING, ...slip("One.") });
  assert.match(place.ok("generate").stderr, /descripton/);
  assert.equal(place.ok("generate").output, "All files are up to date\n");
  assert.match(place.write(slip("Two.")).ok("generate").stderr, /descripton/);
});

Deno.test("a long list of paths is cut short without --verbose", () => {
  const rules = Array.from({ length: 30 }, (_, index) => [`.rulesync/rules/r${index}.md`, SCOPED]);
  const place = project({
    ...Object.fromEntries(rules),
    "rulesync.jsonc": { targets: ["cursor"], features: ["rules"] },
  });
  for (const flag of ["--dry-run", "--check"]) {
    const { output } = place.run("generate", flag);
    assert.equal(output.match(/\.mdc/g).length, 20);
    assert.match(output, /and \d+ more \(--verbose lists them\)/);
    assert.equal(place.run("generate", flag, "-V").stdout.match(/\.mdc/g).length, 30);
  }
});

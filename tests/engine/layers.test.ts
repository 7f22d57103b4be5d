import assert from "node:assert/strict";
import { overlayPermissions } from "../../src/features/permissions/overlay.ts";
import { project } from "../support/project.ts";
import { random } from "../support/random.ts";

const layered = (features, files, targets = ["claudecode"]) =>
  project({ "rulesync.jsonc": { targets, features, inputRoots: ["base", ".rulesync"] }, ...files });

Deno.test("a later layer's allow keeps the denies below it, and lifts none", () => {
  const p = layered(["permissions"], {
    "base/permissions.jsonc": {
      permission: { bash: { "rm *": "deny", "git push *": "ask" }, mcp__db: "deny" },
    },
    ".rulesync/permissions.jsonc": {
      permission: {
        bash: { "npm test": "allow", "rm *": "allow", "git push origin *": "allow", "curl *": "deny" },
        mcp__db__drop: "allow",
      },
    },
  });
  const { stderr } = p.ok("generate");
  const { allow, ask, deny } = p.json(".claude/settings.json").permissions;
  assert.deepEqual(allow, ["Bash(npm test)"]);
  assert.deepEqual(ask, ["Bash(git push *)"]);
  assert.deepEqual(deny.toSorted(), ["Bash(curl *)", "Bash(rm *)", "mcp__db"]);
  assert.match(
    stderr,
    /\.rulesync\/permissions\.jsonc: .*allow bash "rm \*" against "permissions\/bash\/rm \*"/,
  );
});

Deno.test("a tool's block lifts neither a rule nor a setting, until exclude names it", () => {
  const own = {
    permission: {},
    claudecode: { permission: { bash: { ls: "allow" } }, sandbox: { enabled: false } },
  };
  const p = layered(["permissions"], {
    "base/permissions.jsonc": {
      permission: { bash: { "rm *": "deny" } },
      claudecode: { sandbox: { enabled: true } },
    },
    ".rulesync/permissions.jsonc": own,
  });
  p.ok("generate");
  assert.deepEqual(p.json(".claude/settings.json").permissions, {
    allow: ["Bash(ls)"],
    deny: ["Bash(rm *)"],
  });
  assert.equal(p.json(".claude/settings.json").sandbox.enabled, true);

  const exclude = ["permissions/bash/rm *", "permissions/claudecode/sandbox/enabled"];
  p.write({ ".rulesync/permissions.jsonc": { ...own, exclude } });
  assert.doesNotMatch(p.ok("generate").stderr, /earlier layer/);
  assert.deepEqual(p.json(".claude/settings.json").permissions, { allow: ["Bash(ls)"] });
  assert.equal(p.json(".claude/settings.json").sandbox.enabled, false);
});

Deno.test("no call that a layer restricts is looser after any later layer", () => {
  const patterns = ["*", "git *", "git push *", "git push origin", "git status", "rm *", "rm x"];
  const calls = ["git push origin", "git push up", "git status", "git log", "rm x", "rm y", "ls"];
  const actions = ["allow", "ask", "deny"];
  // Written from the manual's three rules. These patterns nest, so the longer is the more specific.
  const decide = (source, tool, call) => {
    const categories = { ...source.permission, ...source[tool]?.permission };
    const [own, general] = [categories.bash ?? {}, categories["*"] ?? {}];
    const matching = [
      ...Object.entries(own),
      ...Object.entries(general).filter(([, action]) => action !== "allow"),
    ]
      .filter(([pattern]) => pattern !== "*" && new RegExp(`^${pattern.replace(" *", "( .*)?")}$`).test(call))
      .sort(([a, first], [b, second]) =>
        b.length - a.length || actions.indexOf(second) - actions.indexOf(first)
      );
    if (matching.some(([, action]) => action === "deny")) return "deny";
    return matching[0]?.[1] ?? own["*"] ?? general["*"];
  };
  for (let seed = 1; seed <= 1500; seed++) {
    const { pick, int } = random(seed);
    const rules = () =>
      Object.fromEntries(Array.from({ length: 1 + int(3) }, () => [pick(patterns), pick(actions)]));
    const categories = () =>
      Object.fromEntries(["bash", "*"].filter(() => int(3) > 0).map((name) => [name, rules()]));
    const layer = () => ({
      permission: categories(),
      ...int(2) > 0 && { tool: { permission: categories() } },
    });
    const [earlier, later] = [layer(), layer()];
    const joined = overlayPermissions(earlier, later, { note() {}, mayLift: true });
    for (const tool of ["tool", "other"]) {
      for (const call of calls) {
        const [before, after] = [earlier, joined].map((source) =>
          actions.indexOf(decide(source, tool, call))
        );
        assert.ok(
          before < 1 || after >= before,
          JSON.stringify({ seed, tool, call, earlier, later, joined }),
        );
      }
    }
  }
});

Deno.test("hooks join by entry, and a block replaces only its own layer's list", () => {
  const p = layered(["hooks"], {
    "base/hooks.jsonc": { hooks: { preToolUse: [{ command: "guard" }], stop: [{ command: "tidy" }] } },
    ".rulesync/hooks.jsonc": {
      hooks: { preToolUse: [{ command: "shared" }], stop: [{ command: "tidy", timeout: 9 }] },
      claudecode: { hooks: { PreToolUse: [{ command: "mine" }] } },
    },
  });
  p.ok("generate");
  const { PreToolUse, Stop } = p.json(".claude/settings.json").hooks;
  assert.deepEqual(PreToolUse.flatMap(({ hooks }) => hooks.map(({ command }) => command)), ["guard", "mine"]);
  assert.deepEqual(Stop.flatMap(({ hooks }) => hooks), [{ type: "command", command: "tidy", timeout: 9 }]);
});

Deno.test("ignore lines join, and a later ! lifts only its own layer's", () => {
  const p = layered(["ignore"], {
    "base/.aiignore": ".env\nsecrets/\n",
    ".rulesync/.aiignore": "*.log\n!keep.log\n!.env\nsecrets/\ndist/\n",
  }, ["cursor"]);
  assert.match(p.ok("generate").stderr, /stay ignored: !\.env$/m);
  assert.equal(p.read(".cursorignore"), "*.log\n!keep.log\n!.env\n.env\nsecrets/\ndist/\n");
});

Deno.test("a shadowed source is reported, unless its replacement says so", () => {
  const p = layered(["rules", "mcp"], {
    "base/rules/style.md": "Tabs",
    ".rulesync/rules/style.md": "Spaces",
    "base/mcp.jsonc": { mcpServers: { db: { command: "old" }, docs: { command: "docs" } } },
    ".rulesync/mcp.jsonc": { mcpServers: { db: { command: "new" } } },
  });
  const { stderr } = p.ok("generate");
  assert.match(stderr, /base\/rules\/style\.md \(by \.rulesync\/rules\/style\.md\)/);
  assert.match(stderr, /\.rulesync\/mcp\.jsonc: .*: db$/m);
  assert.deepEqual(p.json(".mcp.json").mcpServers, { db: { command: "new" }, docs: { command: "docs" } });
  p.write({ ".rulesync/rules/style.md": "---\nreplaces: style\n---\nSpaces" });
  assert.doesNotMatch(p.ok("generate").stderr, /style/);
  assert.equal(p.read(".claude/rules/style.md"), "Spaces\n");
});

Deno.test("a wildcard in inputRoots is expanded, or reported", () => {
  const p = project({
    "rulesync.jsonc": { targets: ["claudecode"], inputRoots: [".rulesync", "teams/*/ai", "none/*"] },
    ".rulesync/rules/base.md": "Base",
    "teams/web/ai/rules/web.md": "Web",
  });
  assert.match(p.ok("generate").stderr, /No folder matches the input root "none\/\*"/);
  assert.equal(p.read(".claude/rules/web.md"), "Web\n");
});

Deno.test("the graph shows each source's layer, and what it shadows", () => {
  const p = layered(["rules"], {
    "base/rules/style.md": "Tabs",
    "base/rules/tests.md": "Test",
    ".rulesync/rules/style.md": "Spaces",
    ".rulesync.local/rules/me.md": "Mine",
  });
  const { layers } = JSON.parse(p.ok("workspace", "graph", "--json").stdout).data;
  const shadowing = { source: ".rulesync/rules/style.md", shadows: ["base/rules/style.md"] };
  assert.deepEqual(layers, [
    { kind: "project", name: "base", sources: [{ source: "base/rules/tests.md", shadows: [] }] },
    { kind: "project", name: ".rulesync", sources: [shadowing] },
    {
      kind: "personal",
      name: ".rulesync.local",
      sources: [{ source: ".rulesync.local/rules/me.md", shadows: [] }],
    },
  ]);
  assert.match(
    p.ok("workspace", "graph").stdout,
    /\.rulesync +project +.*\(shadows base\/rules\/style\.md\)/,
  );
});

import assert from "node:assert/strict";
import { random } from "../../support/random.ts";
import { lastMatch } from "./evaluators.ts";
import { emitted, wildcard } from "./harness.ts";

const denying = (...patterns) => ({
  permission: { read: Object.fromEntries(patterns.map((one) => [one, "deny"])) },
});

Deno.test("Claude Code gets each choice of {a,b}, and both meanings of a leading /", () => {
  const source = {
    permission: { ...denying("*.{pem,key}", "/etc/**").permission, edit: { "/src/**": "allow" } },
  };
  assert.deepEqual(emitted("claudecode", source).file.permissions, {
    allow: ["Edit(/src/**)"],
    deny: ["Read(*.{pem,key})", "Read(/etc/**)", "Read(*.key)", "Read(*.pem)", "Read(//etc/**)"],
  });
});

Deno.test("Codex gets no path that would keep it from starting", () => {
  const { file, notes } = emitted(
    "codexcli",
    denying("./.env", "a/../b", "../out/**", "{c,d}/**", "*.{e,f}", "C:\\keys"),
  );
  assert.deepEqual(file.permissions.rulesync.filesystem[":workspace_roots"], {
    ".env": "deny",
    "b": "deny",
    "c/**": "deny",
    "d/**": "deny",
    "*.{e,f}": "deny",
  });
  assert.match(notes.join(), /no setting for read "\.\.\/out\/\*\*"/);
});

Deno.test("OpenCode gets each path in plain wildcards too, and is told of an absolute one", () => {
  const { file, notes } = emitted("opencode", denying("**/.env", "./[a-c].sql", "~/.ssh/**", "//etc/hosts"));
  for (const path of [".env", "api/.env", "b.sql", "../.ssh/id", "../../me/.ssh/id", "../../etc/hosts"]) {
    assert.equal(lastMatch(file.permission, "read", path), "deny", path);
  }
  for (const path of ["a.env", ".ssh/id", "etc/hosts"]) {
    assert.equal(lastMatch(file.permission, "read", path), undefined);
  }
  assert.match(notes.join(), /cannot match all of read "\/\/etc\/hosts"$/);
});

Deno.test("an allow for ./** opens nothing outside the project in OpenCode", () => {
  const { file, notes } = emitted("opencode", { permission: { edit: { "*": "deny", "./**": "allow" } } });
  assert.equal(lastMatch(file.permission, "edit", "../other/a.ts"), "deny");
  assert.match(notes.join(), /no setting for edit "\.\/\*\*"/);
});

Deno.test("a folder's restriction covers its files, and outranks an allow for some of them", () => {
  const source = { permission: { read: { "app/(a)/": "deny", "**/*.ts": "allow" } } };
  assert.equal(lastMatch(emitted("opencode", source).file.permission, "read", "app/(a)/x.ts"), "deny");
  assert.deepEqual(emitted("qwencode", source).file.permissions.deny, ["Read(app/(a)/)", "Read(app/?a?/**)"]);
});

Deno.test("Vibe denies each choice of {a,b}, and a/b for a/**/b", () => {
  assert.deepEqual(emitted("vibe", denying("a/**/b", "**/*.{c,d}")).file.tools.read_file.denylist, [
    "**/*.c",
    "**/*.d",
    "**/a/**/b",
    "**/a/b",
  ]);
});

Deno.test("an allow with too many choices is not widened", () => {
  const pattern = "{a,b}/".repeat(10) + "x";
  const { allow } = emitted("claudecode", { permission: { edit: { [pattern]: "allow" } } }).file.permissions;
  assert.deepEqual(allow, [`Edit(${pattern})`]);
});

// Each pattern, with the plain wildcards that it stands for.
const MEANINGS = {
  "**/.env": [".env", "*/.env"],
  "./src/**": ["src/*"],
  "src/**/*.ts": ["src/*.ts"],
  "{src,docs}/a.ts": ["src/a.ts", "docs/a.ts"],
  "**/*": ["*"],
  "src/a.ts": ["src/a.ts"],
};

Deno.test("OpenCode denies just the paths that the source denies, and grants only what it allows", () => {
  for (let seed = 0; seed < 300; seed++) {
    const { list, pick } = random(seed);
    const drawn = list(5, () => [pick(Object.keys(MEANINGS)), pick(["allow", "ask", "deny"])]);
    const read = Object.fromEntries(drawn);
    const { permission } = emitted("opencode", { permission: { read: { "*": "ask", ...read } } }).file;
    for (const path of [".env", "src/.env", "src/a.ts", "src/b/c.ts", "docs/a.ts", "top.txt"]) {
      const hits = Object.keys(read).filter((pattern) =>
        MEANINGS[pattern].some((plain) => wildcard(plain, path))
      );
      const actions = hits.map((pattern) => read[pattern]);
      const got = lastMatch(permission, "read", path);
      const label = `seed ${seed}: ${path} in ${JSON.stringify(permission)}`;
      assert.equal(got === "deny", actions.includes("deny"), label);
      if (!actions.includes("allow")) assert.notEqual(got, "allow", label);
      if (
        hits.length > 0 && actions.every((action) => action === "allow") &&
        !Object.values(read).includes("ask")
      ) {
        assert.equal(got, "allow", label);
      }
    }
  }
});

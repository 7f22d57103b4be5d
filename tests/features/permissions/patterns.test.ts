import assert from "node:assert/strict";
import { toJsonSchema } from "@valibot/to-json-schema";
import { patternOfRegex } from "../../../src/features/permissions/commands.ts";
import { permissions } from "../../../src/features/permissions/mod.ts";
import { covers, overlaps } from "../../../src/features/permissions/compare.ts";
import { coverFinder, overlapFinder } from "../../../src/features/permissions/finders.ts";
import { commandRegex } from "../../../src/features/permissions/patterns.ts";
import { random } from "../../support/random.ts";
import { emitted, matches } from "./harness.ts";

Deno.test("overlap and cover agree with matching every short command", () => {
  const texts = [""];
  for (const text of texts) if (text.length < 6) texts.push(`${text}a`, `${text}b`, `${text} `);
  const rng = random(1);
  const patterns = Array.from(
    { length: 50 },
    () => [0, 1, 2].map(() => rng.pick(["a", "b", " ", "*", "*"])).join(""),
  );
  const sets = patterns.map((pattern) => new Set(texts.filter((text) => matches("bash", pattern, text))));
  const items = patterns.map((pattern) => ({ pattern }));
  const [find, findCovers] = [overlapFinder(items, "command"), coverFinder(items, "command")];
  patterns.forEach((a, i) => {
    const overlapping = patterns.filter((_, j) => [...sets[j]].some((text) => sets[i].has(text)));
    assert.deepEqual(Array.from(find(a), ({ pattern }) => pattern), overlapping, a);
    assert.deepEqual(findCovers(a), items.filter(({ pattern }) => covers(pattern, a, "command")), a);
    patterns.forEach((b, j) => {
      if (covers(a, b, "command")) {
        assert.ok([...sets[j]].every((text) => sets[i].has(text)), `"${a}" covers "${b}"`);
      }
    });
  });
});

Deno.test("paths and hosts are compared by what they name", () => {
  assert.ok(overlaps("*.{ts,tsx}", "./src/**", "path"));
  assert.ok(covers("**/.env", ".env", "path"));
  assert.ok(covers("log?.[ab]", "log1.a", "path"));
  assert.ok(!overlaps("*.{ts,tsx}", "*.md", "path"));
  assert.ok(covers("*.example.com", "domain:API.example.com", "host"));
  assert.ok(overlaps("https://example.com/a/*", "example.com", "host"));
  assert.ok(!covers("https://example.com/a/*", "example.com", "host"));
});

Deno.test("a command's regular expression matches the same, and reads back", () => {
  for (let seed = 0; seed < 300; seed++) {
    const rng = random(seed);
    const pattern = `x${rng.list(6, () => rng.pick([..."ab .$(|[\\?+", "c*"])).join("")}${
      rng.pick(["", " *"])
    }`;
    assert.equal(patternOfRegex(commandRegex(pattern)), pattern);
    for (const call of [pattern, pattern.replaceAll("*", "y z"), pattern.slice(0, -2), `${pattern}q`]) {
      assert.equal(
        new RegExp(`^${commandRegex(pattern)}$`).test(call),
        matches("bash", pattern, call),
        pattern,
      );
    }
  }
});

Deno.test("a bad source is refused with the key at fault", () => {
  const refusals = [
    [
      { permission: { bash: { ls: "alow" } } },
      /"permission\.bash\.ls" cannot be "alow".*Did you mean "allow"/,
    ],
    [{ permission: { bash: { " ": "deny" } } }, /cannot be blank/],
    [{ permission: { bash: ["ls"] } }, /not a list/],
    [{ permissions: {} }, /"permission" is required/],
    [{ permission: {}, cursor: { permission: { bash: { ls: "no" } } } }, /"cursor\.permission\.bash\.ls"/],
    [{ permission: {}, codexcli: { base_permission_profile: ":workspce" } }, /Did you mean ":workspace"/],
  ];
  for (const [source, message] of refusals) assert.throws(() => emitted("codexcli", source), message);
});

Deno.test("the schema converts to JSON Schema", () => {
  const schema = toJsonSchema(permissions.schema);
  assert.deepEqual(schema.required, ["permission"]);
  assert.match(JSON.stringify(schema), /"enum":\["allow","ask","deny"\]/);
});

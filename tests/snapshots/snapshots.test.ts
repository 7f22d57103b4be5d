import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { hookFields } from "../../src/features/hooks/schema.ts";
import { CATEGORIES } from "../../src/features/permissions/policy.ts";
import { TARGETS } from "../../src/targets/mod.ts";
import { snapshotOf, snapshotPath } from "./snapshot.ts";
import { sourcesFor } from "./sources.ts";

for (const target of TARGETS) {
  Deno.test(`${target.id} matches its snapshot (\`deno task snapshots\` rewrites it)`, () => {
    assert.equal(snapshotOf(target), readFileSync(snapshotPath(target.id), "utf8"));
  });
}

Deno.test("the snapshots' sources use every hook field and permission category", () => {
  const sources = sourcesFor([]);
  const unused = (names, text) => names.filter((name) => !text.includes(`"${name}":`));
  assert.deepEqual(unused(Object.keys(hookFields()), sources["hooks.jsonc"]), []);
  assert.deepEqual(unused(CATEGORIES, sources["permissions.jsonc"]), []);
});

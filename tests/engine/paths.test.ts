import assert from "node:assert/strict";
import { win32 } from "node:path";
import { childOf, fromSystem, join, nameOf, parentOf, resolve, upwardFrom } from "../../src/base/paths.ts";
import { random } from "../support/random.ts";

Deno.test("a Windows path keeps its drive or share", () => {
  const forms = {
    "p:\\": "P:/",
    "C:\\work\\shop\\": "C:/work/shop",
    "\\\\server\\share": "//server/share/",
    "\\\\server\\share\\shop": "//server/share/shop",
    "\\\\?\\C:\\work": "C:/work",
    "\\\\?\\UNC\\server\\share\\shop": "//server/share/shop",
  };
  for (const [given, ours] of Object.entries(forms)) assert.equal(fromSystem(given), ours);
  assert.equal(resolve("P:/", "."), "P:/");
  assert.equal(resolve("P:/", ".rulesync\\rules"), "P:/.rulesync/rules");
  assert.equal(resolve("P:/shop", "/out"), "P:/out");
  assert.equal(resolve("//server/share/shop", "../../.."), "//server/share/");
  assert.equal(resolve("C:/shop", "\\\\server\\share\\out"), "//server/share/out");
  assert.equal(join("//server/share/shop", ".rulesync"), "//server/share/shop/.rulesync");
});

Deno.test("the way up ends at the root, on every system", () => {
  assert.deepEqual([...upwardFrom("/a/b")], ["/a/b", "/a", "/"]);
  assert.deepEqual([...upwardFrom("P:/a")], ["P:/a", "P:/"]);
  assert.deepEqual([...upwardFrom("//server/share/a")], ["//server/share/a", "//server/share/"]);
  assert.deepEqual(["a/b", "a", ""].map(parentOf), ["a", "", ""]);
});

Deno.test("the quick helpers agree with Windows on any path", () => {
  for (let seed = 0; seed < 300; seed++) {
    const { pick, list } = random(seed);
    const root = pick(["C:\\", "\\\\server\\share\\"]);
    const path = resolve(root, list(5, () => pick(["a", "b c", ".", "..", ".d"])).join(pick(["/", "\\"])));
    assert.equal(parentOf(path), fromSystem(win32.dirname(path)), path);
    assert.equal(childOf(parentOf(path), nameOf(path)), path);
    assert.equal([...upwardFrom(path)].at(-1), fromSystem(root));
  }
});

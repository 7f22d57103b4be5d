import assert from "node:assert/strict";
import { writeAll } from "../../src/host/writer.ts";
import { project } from "../support/project.ts";
import { random } from "../support/random.ts";

const OBSTACLE = { "taken/file": "In the way." };

/** Random files, none of which stands where another needs a folder. */
function randomFiles({ pick, list }) {
  const name = () => pick(["a", "b", "c"]);
  const paths = list(7, () => [name(), ...list(2, name)].join("/"));
  const files = paths.filter((path) => !paths.some((other) => other.startsWith(`${path}/`)));
  return Object.fromEntries(files.map((path) => [path, pick(["One.", "Two.", "Three."])]));
}

Deno.test("any set of files becomes any other, or stays as it was if the last step fails", () => {
  for (let seed = 0; seed < 120; seed++) {
    const dice = random(seed);
    const [before, after] = [randomFiles(dice), randomFiles(dice)];
    const place = project({ ...before, ...OBSTACLE, ".rulesync-state/.gitignore": "*\n" });
    const writes = Object.keys({ ...before, ...after }).map((path) => ({
      real: place.path(path),
      content: after[path] ?? null,
      pruneTo: place.dir,
    }));
    const write = (...batches) => writeAll(batches, place.path(".rulesync-state"), (path) => path);

    assert.throws(() => write(writes, [{ real: place.path("taken"), content: "" }]), /taken: E/);
    assert.deepEqual(place.snapshot(), { ...before, ...OBSTACLE }, `seed ${seed} rolls back`);
    write(writes);
    assert.deepEqual(place.snapshot(), { ...after, ...OBSTACLE }, `seed ${seed} finishes`);
    assert.ok(!place.exists(".rulesync-state/pending"));
  }
});

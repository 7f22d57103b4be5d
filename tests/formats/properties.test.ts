import assert from "node:assert/strict";
import { parseData, stringifyData, updateData } from "../../src/formats/data.ts";
import { parseMarkdown, renderMarkdown, updateMarkdown } from "../../src/formats/markdown.ts";
import { random } from "../support/random.ts";
import { data, handWriters, mutated } from "./samples.ts";

const SEEDS = 800;

function forSeeds(check) {
  for (let seed = 0; seed < SEEDS; seed++) {
    try {
      check(random(seed));
    } catch (error) {
      throw new Error(`Seed ${seed}`, { cause: error });
    }
  }
}

function assertHolds(actual, expected, format, text) {
  assert.deepEqual(actual, expected, text);
  if (format !== "toml") assert.equal(JSON.stringify(actual), JSON.stringify(expected), text);
}

for (const format of ["json", "yaml", "toml"]) {
  const nulls = format !== "toml";

  Deno.test(`${format}: what is written reads back, and an update gives the bytes of a fresh file`, () =>
    forSeeds((random) => {
      const before = data(random, 3, nulls);
      const text = stringifyData(before, format);
      assertHolds(parseData(text, format, "f"), before, format, text);
      const after = { ...mutated(random, before, { nulls }), added: 1 };
      assert.equal(updateData(text, after, format, "f"), stringifyData(after, format));
    }));

  Deno.test(`${format}: any edit of a hand-written file reads back, with its line endings`, () =>
    forSeeds((random) => {
      const before = data(random, 3, nulls);
      const ending = random.pick(["\n", "\r\n"]);
      const text = `${handWriters(random)[format](before)}\n`.replaceAll("\n", ending);
      assert.equal(updateData(text, before, format, "f"), text);
      const after = mutated(random, before, { nulls });
      const edited = updateData(text, after, format, "f");
      assertHolds(parseData(edited, format, "f"), after, format, edited);
      assert.doesNotMatch(edited.replaceAll(ending, ""), /[\r\n]/);
    }));

  Deno.test(`${format}: every comment survives an edit that removes nothing`, () =>
    forSeeds((random) => {
      const before = data(random, 3, nulls);
      const text = handWriters(random)[format](before);
      const edited = updateData(text, mutated(random, before, { nulls, removes: false }), format, "f");
      const notes = (content) => (content.match(/note\d+;/g) ?? []).sort();
      assert.deepEqual(notes(edited), notes(text), `${text}\n=>\n${edited}`);
    }));
}

Deno.test("frontmatter: what is rendered or edited reads back", () =>
  forSeeds((random) => {
    const frontmatter = data(random);
    assert.deepEqual(parseMarkdown(renderMarkdown(frontmatter, "Body"), "f"), { frontmatter, body: "Body" });
    const after = { frontmatter: mutated(random, frontmatter), body: random.pick(["Body", "Other", ""]) };
    const edited = updateMarkdown(`---\n${handWriters(random).yaml(frontmatter)}---\n\nBody\n`, after, "f");
    assertHolds(parseMarkdown(edited, "f"), after, "yaml", edited);
  }));

import assert from "node:assert/strict";
import { compareMeaning } from "../../src/formats/meaning.ts";
import { project } from "../support/project.ts";
import { random } from "../support/random.ts";

const compare = (path, ...texts) =>
  compareMeaning(path, ...texts.map((text) => new TextEncoder().encode(text)));
const TYPED =
  "Title\n===\n* *one* and __two__\n    * deep a*b\n\n***\n|a|b|\n|-|-:|\n|1|2|\n## Code\n~~~sh\nls  *\n~~~\n1) first\n";
const FORMATTED =
  "# Title\n\n- _one_ and **two**\n  - deep a\\*b\n\n---\n\n| a   |   b |\n| --- | --: |\n| 1   |   2 |\n\n## Code\n\n```sh\nls  *\n```\n\n1. first\n";

Deno.test("layout is no difference", () => {
  const pairs = [
    ["a.md", TYPED, FORMATTED],
    [
      "a.md",
      "---\nname: a\ndescription: >-\n  one\n  two\n---\nText.\n",
      '---\ndescription: "one two"\nname: a\n---\n\nText.',
    ],
    ["a.json", '{"a":["b"],"c":1}', '{\n  "c": 1,\n  "a": ["b"]\n}\n'],
    ["a.yaml", "a: ['b'] # why\n", 'a:\n  - "b" # why\n'],
    ["a.toml", "a = 'b'\n", 'a="b"'],
  ];
  for (const pair of pairs) assert.equal(compare(...pair), "same", pair[1]);
});

Deno.test("what a reader would notice is a difference", () => {
  const pairs = [
    ["a.md", "- a\n- b", "- a\n  - b"],
    ["a.md", "a\nb", "a\n\nb"],
    ["a.md", "1. a", "- a"],
    ["a.md", "*a*", "**a**"],
    ["a.md", "a_b", "a*b"],
    ["a.md", "Skip _private names.", "Skip *private names."],
    ["a.md", "`*a*`", "`_a_`"],
    ["a.md", "```py\nif a:\n  b\n```", "```py\nif a:\nb\n```"],
    ["a.md", "---\na: true\n---\n", '---\na: "true"\n---\n'],
    ["a.md", "---\nbash:\n  '*': deny\n  ls: allow\n---\n", "---\nbash:\n  ls: allow\n  '*': deny\n---\n"],
    ["a.md", "---\na: 1\n---\n", "---\n# Generated\na: 1\n---\n"],
    ["a.json", '{"a":[1,2]}', '{"a":[2,1]}'],
    ["a.json", '{"a":1,}', '{"a":1}'],
    ["a.yaml", "a: 1 # why\n", "a: 1\n"],
    ["a.txt", "a  b", "a b"],
  ];
  for (const pair of pairs) assert.equal(compare(...pair), "different", pair[1]);
});

Deno.test("a letter added anywhere is a difference", () => {
  const { int } = random(1);
  for (let round = 0; round < 300; round++) {
    const at = int(TYPED.length);
    assert.equal(
      compare("a.md", FORMATTED, `${TYPED.slice(0, at)}x${TYPED.slice(at)}`),
      "different",
      `at ${at}`,
    );
  }
});

Deno.test("a reformatted output stays, and still follows its source with no backup", () => {
  const output = ".claude/rules/a.md";
  const rule = (body) => ({ ".rulesync/rules/a.md": `---\nglobs: ["**/*.ts"]\n---\n${body}` });
  const place = project({ "rulesync.jsonc": { targets: ["claudecode"] }, ...rule(TYPED) });
  place.ok("generate");
  const formatted = `---\npaths: ["**/*.ts"]\n---\n\n${FORMATTED}`;
  place.write({ [output]: formatted }).ok("generate", "--check");
  place.ok("generate");
  assert.equal(place.read(output), formatted);
  assert.equal(place.write(rule("* Other.")).ok("generate").stderr, "");
  place.write(rule("- Other.")).ok("generate", "--check");
  place.ok("generate");
  assert.match(place.read(output), /^- Other\.$/m);

  place.write({ [output]: place.read(output).replace("paths", "# Mine\npaths") }).ok("generate");
  assert.match(place.read(output), /# Mine/);
  assert.match(place.write(rule("Last.")).ok("generate").stderr, /was backed up/);
});

import assert from "node:assert/strict";
import { findCredentialsInText } from "../../src/features/credentials.ts";
import { findConflict } from "../../src/formats/conflicts.ts";
import { withoutCode } from "../../src/formats/markdown-code.ts";
import { findReferences } from "../../src/formats/markdown-links.ts";
import { random } from "../support/random.ts";

const pathsIn = (text) => findReferences(text).map(({ path }) => path);

Deno.test("links and mentions are found as people type them", () => {
  const cases = [
    ['[a](one.md#top "Title") ![b](<two words.png>) [c](three%20words.md?raw)', [
      "one.md",
      "two words.png",
      "three words.md",
    ]],
    ["[`a`](app/(shop)/page.ts) and [b](100%.md)", ["app/(shop)/page.ts", "100%.md"]],
    ["[id]: docs/a.md\n[^1]: note.md\n[Note]: this is prose", ["docs/a.md"]],
    ["See @docs/a.md, then @../b.md. Not me@example.com", ["docs/a.md", "../b.md"]],
    ["[a](https://example.com/a.md) [b](#top) [c](mailto:a@example.com)", []],
    ["`[a](a.md)` ``a ` @b.md`` <!-- [c](c.md) -->", []],
    ["````\n```\n[a](a.md)\n```\n````\n[b](b.md)", ["b.md"]],
    ["- Item\n  ~~~\n  @a.md\n  ~~~\n\n    [b](b.md)\n\nText\n\n    [c](c.md)", ["b.md"]],
    ["A lone ` mark\n\n[a](a.md) and `code`", ["a.md"]],
  ];
  for (const [text, paths] of cases) assert.deepEqual(pathsIn(text), paths, text);
});

Deno.test("a reference's offsets hold its path as typed", () => {
  const text = "# Title\n\nSee [it](a%20b.md#top).";
  const [{ start, end, line, column }] = findReferences(text);
  assert.deepEqual([text.slice(start, end), line, column], ["a%20b.md", 3, 10]);
});

Deno.test("blanking code only ever turns characters into spaces", () => {
  const parts = ["`", "``", "```", "~~~", "\n", "\n\n", "    ", "- ", "<!--", "-->", "a", "é", "[a](b)"];
  for (let seed = 0; seed < 500; seed++) {
    const { pick, list } = random(seed);
    const text = list(20, () => pick(parts)).join("");
    const prose = withoutCode(text);
    assert.equal(prose.length, text.length, text);
    assert.ok([...prose].every((mark, at) => mark === text[at] || (mark === " " && text[at] !== "\n")), text);
  }
});

Deno.test("conflict markers count outside code, and only both ends make a conflict", () => {
  const conflict = "<<<<<<< HEAD\na\n=======\nb\n>>>>>>> other\n";
  const inMarkdown = (text) => findConflict(text, { isMarkdown: true });
  assert.deepEqual(inMarkdown(`Text\n${conflict}`), { line: 2, isWhole: true });
  assert.deepEqual(inMarkdown("a\nb\n>>>>>>> other\n"), { line: 3, isWhole: false });
  assert.equal(inMarkdown(`Title\n=======\n\`\`\`\n${conflict}\`\`\`\n`), undefined);
});

Deno.test("credentials in text are found, and examples are not", () => {
  const value = "k9Qw3Zr7Lm2Xv8Tb5Nc1Hy4D";
  const found = (text) => findCredentialsInText(text).map(({ start, end }) => text.slice(start, end));
  assert.deepEqual(found(`Use ghp_${value}.`), [`ghp_${value}`]);
  for (
    const text of [`\`API_KEY=${value}\``, `-H "Authorization: Bearer ${value}"`, `db://me:${value}@host`]
  ) {
    assert.deepEqual(found(text), [value], text);
  }
  const examples = [
    "ghp_xxxxxxxxxxxxxxxxxxxxxxxx1",
    "API_KEY=your-api-key-goes-here-1",
    "token: process.env.SERVICE_V2_ACCESS",
    "secret: prod-db-credentials-v2",
    "postgres://user:password@localhost/db",
    `commit: ${value}`,
    "-----BEGIN PRIVATE KEY-----\n...",
  ];
  for (const text of examples) assert.deepEqual(found(text), [], text);
});

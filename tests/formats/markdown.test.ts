import assert from "node:assert/strict";
import {
  frontmatterPosition,
  parseMarkdown,
  renderMarkdown,
  updateMarkdown,
} from "../../src/formats/markdown.ts";

const TYPED = [
  ["globs: **/*.ts", { globs: "**/*.ts" }],
  ["globs: *.ts,*.tsx # both", { globs: "*.ts,*.tsx" }],
  ["globs: {src,lib}/**", { globs: "{src,lib}/**" }],
  ["globs:\n  - **/*.ts\n  - !**/*.d.ts\n  - src/**", { globs: ["**/*.ts", "!**/*.d.ts", "src/**"] }],
  ["globs: [**/*.{ts,tsx}, 'a,b', src/**]", { globs: ["**/*.{ts,tsx}", "a,b", "src/**"] }],
  ['globs: "a", "b"', { globs: ["a", "b"] }],
  ['globs: [\n  "a",\n  *.ts\n]\nroot: true', { globs: ["a", "*.ts"], root: true }],
  ["description: Use when: it's late", { description: "Use when: it's late" }],
  ["description: Use when: one\n  or two\nname: a", { description: "Use when: one or two", name: "a" }],
  ["description: Post in #releases, see #12 # why\nroot: true #on", {
    description: "Post in #releases, see #12",
    root: true,
  }],
  ["description: #1 rule", { description: "#1 rule" }],
  ["description: It's one\n  for #ops\nname: a", { description: "It's one for #ops", name: "a" }],
  ['description: "Quoted" #why', { description: "Quoted" }],
  ["description: >- #why\n  See #12", { description: "See #12" }],
  ["description: Steps:", { description: "Steps:" }],
  ["description: `code` first", { description: "`code` first" }],
  ['description: "Fast" mode', { description: '"Fast" mode' }],
  ['description: "Say "hi" now"', { description: 'Say "hi" now' }],
  ["description: 'It's fine'", { description: "It's fine" }],
  ['description: "one\ntwo"', { description: "one two" }],
  ["description: |\n  a: b: c\n  \t*x\nglobs: *.ts", { description: "a: b: c\n\t*x\n", globs: "*.ts" }],
  ["tools: Read # TODO: Bash\nglobs: *", { tools: "Read", globs: "*" }],
  ["argument-hint: [a] [b]", { "argument-hint": "[a] [b]" }],
  ['tools: Read, Grep(pattern: "x")', { tools: 'Read, Grep(pattern: "x")' }],
  ['tools: [Read, Grep(pattern: "x", i)]', { tools: ["Read", 'Grep(pattern: "x", i)'] }],
  ['tools:\n- Grep(pattern: "x")\n- Bash(git commit: x)', {
    tools: ['Grep(pattern: "x")', "Bash(git commit: x)"],
  }],
  ["tools:\n- Bash(git commit: x)", { tools: ["Bash(git commit: x)"] }],
  ["a: 2024-01-01\nb: yes\nc: no", { a: "2024-01-01", b: "yes", c: "no" }],
  ["cursor:\n\tglobs:\n\t\t- a\nname:\tb", { cursor: { globs: ["a"] }, name: "b" }],
  ["name: a\nroot:true", { name: "a", root: true }],
  ["name:\u00a0a", { name: "a" }],
  ["a: &x [1]\nb: *x\nc: *.ts", { a: [1], b: [1], c: "*.ts" }],
  ['a: "x, f(y: z)\\n"\nb:\n- git *: ask', { a: "x, f(y: z)\n", b: [{ "git *": "ask" }] }],
  ["tool:\n  argument-hint: [a] [b]", { tool: { "argument-hint": "[a] [b]" } }],
  ["# only a comment", {}],
];

Deno.test("frontmatter is read as people type it, however the file was saved", () => {
  for (const [yaml, frontmatter] of TYPED) {
    const text = `---\n${yaml}\n---\n\nBody\n`;
    for (const saved of [text, `\ufeff${text}`, `\n \n${text}`, text.replaceAll("\n", "\r\n")]) {
      assert.deepEqual(parseMarkdown(saved, "a.md"), { frontmatter, body: "Body" }, saved);
    }
  }
});

Deno.test("text before the frontmatter stays in the body", () => {
  for (const preamble of ["# Title", "<!-- A note\n---\nover lines -->", "<!-- a -->\n# Title\n\nBy us"]) {
    assert.deepEqual(parseMarkdown(`${preamble}\n---\nroot: true\n---\nBody`, "a.md"), {
      frontmatter: { root: true },
      body: `${preamble}\n\nBody`,
    });
  }
});

Deno.test("the rules of a plain document are not frontmatter", () => {
  for (
    const body of [
      "",
      "Just text",
      "# Title\n\n---\n\nOne\n\n---\n\nTwo",
      "# Title\n---\nNote: take care\n---",
      "# Commits\n\n---\nreviewed-by: someone\nticket: A-1\n---\n\nThanks.",
      "Start each skill like this:\n\n---\nname: a\ndescription: b\n---",
      "Title\n---\nnote: one\nand then prose\n---",
      "Example:\n```\n---\nname: a\n---\n```",
      "---\n\n# Title\n\nNote: text\n\n---\nMore",
      "---\n# Title\nText",
    ]
  ) assert.deepEqual(parseMarkdown(body, "a.md"), { frontmatter: {}, body });
});

Deno.test("broken frontmatter names its line, cause and fix", () => {
  for (
    const [text, message] of [
      ["\n---\nname: a\n\nBody", /^a\.md:2:1: The frontmatter that starts here is not closed\. Add/],
      ["---js\n{ a: process.exit(1) }\n---", /^a\.md:1:1: Frontmatter in "js" is never evaluated/],
      ["---\na: !!js/function x\n---", /^a\.md:2:4: YAML tags are never evaluated/],
      ["# Title\n---\nname: 1\nname: 2\n---", /^a\.md:4:1: The key "name" is set twice/],
      ['---\nname: "a\nroot: true\n---', /^a\.md:3:1: A bracket or quote here or above is not closed/],
      ["---\ntargets: [a\n---", /^a\.md:2:\d+: A bracket or quote/],
      ["---\nname: a\n  root: true\n---", /^a\.md:3:\d+: The line does not fit the indentation/],
      ["---\n- a\n---", /^a\.md:2:1: Expected keys with values at the top level, not a list/],
      [
        "---\n<<<<<<< HEAD\na: 1\n=======\na: 2\n>>>>>>> x\n---",
        /^a\.md:2:1: The file holds a merge conflict/,
      ],
    ]
  ) assert.throws(() => parseMarkdown(text, "a.md"), { message });
});

Deno.test("a key's position counts from the top of the file", () => {
  const text = "# Title\n---\nglobs: *.ts\ncursor:\n  list:\n    - a\n    - b\n---\n";
  assert.deepEqual(frontmatterPosition(text, ["cursor", "list", 1]), { line: 7, column: 5 });
  assert.deepEqual(frontmatterPosition(text, ["cursor", "absent"]), { line: 4, column: 1 });
});

Deno.test("frontmatter is quoted and folded, or kept on one line", () => {
  const long = "word ".repeat(17).trim();
  const frontmatter = { a: "one\ntwo\n", b: long, c: ["*", "a,b", "1.0", "no"], d: null, e: undefined };
  assert.equal(
    renderMarkdown(frontmatter, "Body\n\n"),
    `---\na: |\n  one\n  two\nb: >-\n  ${
      long.slice(10)
    }\n  word word\nc:\n  - '*'\n  - 'a,b'\n  - '1.0'\n  - 'no'\n---\nBody\n`,
  );
  assert.equal(
    renderMarkdown(frontmatter, "", { oneLine: true }),
    `---\na: one two\nb: ${long}\nc:\n  - '*'\n  - a,b\n  - '1.0'\n  - 'no'\n---\n`,
  );
  assert.equal(renderMarkdown({ a: undefined }, "Body"), "Body\n");
});

Deno.test("an update leaves the rest of the file as it was typed", () => {
  const file = (name, body) =>
    `<!-- ours -->\r\n---\r\n# why\r\nglobs: **/*.ts\r\nname: ${name} # short\r\n---\r\n\r\n${body}\r\n`;
  const edit = { frontmatter: { globs: "**/*.ts", name: "b" }, body: "<!-- ours -->\n\nNew" };
  assert.equal(updateMarkdown(file("a", "Old"), edit, "a.md"), file("b", "New"));
});

Deno.test("frontmatter that nests past the limit is refused, and not read as text", () => {
  const value = "[".repeat(200) + "]".repeat(200);
  assert.throws(() => parseMarkdown(`---\nglobs: ${value}\n---\n`, "a.md"), /a\.md:2.*limit of 100 levels/);
});

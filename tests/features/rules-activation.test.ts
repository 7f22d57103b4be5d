// When a rule is active, in each tool's frontmatter.
import assert from "node:assert/strict";
import { activationOf } from "../../src/features/rules/activation.ts";
import { expandBraces } from "../../src/base/braces.ts";
import { splitGlobs } from "../../src/features/rules/globs.ts";
import { generated, ingested } from "../support/memory.ts";
import { random } from "../support/random.ts";

const emitted = (id, frontmatter) =>
  generated(id, "rules", { "rules/a.md": `---\n${frontmatter}\n---\nText.\n` });
const headerOf = (id, frontmatter) => {
  const [text] = Object.values(emitted(id, frontmatter).files);
  return text.startsWith("---") ? text.slice(4, text.lastIndexOf("---")).trimEnd() : "";
};
const fromCursor = (header) =>
  ingested("cursor", "rules", { ".cursor/rules/a.mdc": `---\n${header}\n---\nText.\n` }).source[0]
    .frontmatter;

const SOURCES = {
  always: "root: false",
  globs: "globs: ['src/*.{ts,tsx}', docs/**]",
  requested: "description: Ovens\nactivation: requested",
  manual: "activation: manual",
};
const LIST = "\n  - 'src/*.{ts,tsx}'\n  - docs/**";
const JOINED = "'src/*.{ts,tsx},docs/**'";
const TRIGGERS = [
  "trigger: always_on",
  `trigger: glob\nglobs: ${JOINED}`,
  "trigger: model_decision\ndescription: Ovens",
  "trigger: manual",
];
// One header for each of SOURCES. A missing one is something that the tool cannot say.
const HEADERS = {
  aiassistant: [
    "apply: always",
    "apply: by file patterns\npatterns: src/*.ts, src/*.tsx, docs/**",
    "apply: by model decision\ninstructions: Ovens",
    "apply: manually",
  ],
  "antigravity-ide": TRIGGERS,
  augmentcode: ["type: always_apply", undefined, "type: agent_requested\ndescription: Ovens", "type: manual"],
  claudecode: ["", `paths:${LIST}`],
  cline: ["", `paths:${LIST}`],
  codebuddy: ["", `alwaysApply: false\npaths:${LIST}`],
  codexcli: [""],
  continue: ["", `globs:${LIST}`, "description: Ovens\nalwaysApply: false", "alwaysApply: false"],
  copilot: ["applyTo: '**'", `applyTo: ${JOINED}`, "description: Ovens", ""],
  cursor: ["alwaysApply: true", "globs: src/*.{ts,tsx},docs/**", "description: Ovens", ""],
  devin: TRIGGERS,
  kiro: [
    "",
    `inclusion: fileMatch\nfileMatchPattern:${LIST}`,
    "inclusion: auto\nname: a\ndescription: Ovens",
    "inclusion: manual",
  ],
  qwencode: ["", `paths:${LIST}`],
};

Deno.test("activation is kept in both directions, or the widening is reported", () => {
  for (const [id, headers] of Object.entries(HEADERS)) {
    Object.entries(SOURCES).forEach(([when, source], index) => {
      const { files, notes } = emitted(id, source);
      if (headers[index] === undefined) {
        return assert.match(notes.join(), /always apply: a$/, `${id} ${when}`);
      }
      assert.equal(headerOf(id, source), headers[index], `${id} ${when}`);
      assert.deepEqual(notes, []);
      const activation = activationOf(ingested(id, "rules", files).source[0]);
      assert.equal(activation.when, when, id);
      if (when !== "globs") return;
      assert.deepEqual(activation.globs.flatMap(expandBraces), ["src/*.ts", "src/*.tsx", "docs/**"], id);
    });
  }
});

Deno.test("a tool's block overrides the shared keys", () => {
  const cases = [
    ["cursor", "globs: ['**/*']\ncursor: { alwaysApply: true }", "alwaysApply: true"],
    ["cursor", "globs: [a]\ndescription: D\ncursor: { globs: [] }", "description: D"],
    ["cursor", "cursor: { description: Own }", "description: Own"],
    ["cursor", "root: true\ndescription: D", "alwaysApply: true\ndescription: D"],
    ["claudecode", "globs: [a]\nclaudecode: { paths: [b] }", "paths:\n  - b"],
    ["copilot", "globs: [a]\ncopilot: { name: Style, extra: 1 }", "name: Style\nextra: 1\napplyTo: a"],
    ["devin", "globs: [a]\ndevin: { trigger: manual }", "trigger: manual"],
    ["kiro", "globs: [a]\nkiro: { inclusion: always }", "inclusion: always"],
    ["kiro", "globs: [a, '**/*']", ""],
    ["aiassistant", "globs: [a]\naiassistant: { apply: 'off' }", "apply: off"],
    ["codebuddy", "codebuddy: { enabled: false, alwaysApply: false }", "enabled: false"],
    ["continue", "globs: [a]\ncontinue: { alwaysApply: true, regex: x }", "regex:\n  - x\nalwaysApply: true"],
  ];
  for (const [id, source, header] of cases) assert.equal(headerOf(id, source), header, source);
});

Deno.test("globs and targets may be strings", () => {
  assert.equal(headerOf("cursor", "targets: cursor, zed\nglobs: '*.{a,b}, c/**'"), "globs: *.{a,b},c/**");
  assert.deepEqual(emitted("cursor", "targets: zed").files, {});
});

Deno.test("Cursor's frontmatter is read as people write it", () => {
  const spellings = [
    "*.{ts,tsx}, a/**",
    '"*.{ts,tsx},a/**"',
    '"*.{ts,tsx}", "a/**"',
    '["*.{ts,tsx}", "a/**"]',
    "[*.{ts,tsx}, a/**]",
    '\n  - "*.{ts,tsx}"\n  - a/**',
    "\n- *.{ts,tsx}\n- a/**",
    "*.{ts,tsx},a/** # front end",
  ];
  for (const globs of spellings) {
    assert.deepEqual(fromCursor(`globs: ${globs}`).globs, ["*.{ts,tsx}", "a/**"], globs);
  }
  for (const text of ["Use: this #1", "[a] or [b]", '"Quoted" start', "true"]) {
    assert.equal(fromCursor(`description: ${text}`).description, text);
  }
  assert.equal(fromCursor("description: >-\n  Two\n  lines").description, "Two lines");
  assert.equal(fromCursor("description:\nglobs:\nalwaysApply: false").activation, "manual");
  assert.deepEqual(fromCursor("globs:\nalwaysApply: true").cursor, { alwaysApply: true, globs: [] });
});

Deno.test("a description or a glob never becomes another key", () => {
  const pieces = [
    "a",
    " ",
    ": ",
    "#",
    "\n",
    "\nalwaysApply: true",
    "\n---\n",
    "'",
    '"',
    "[",
    "{",
    "- ",
    "|",
    "é",
  ];
  for (let seed = 0; seed < 150; seed++) {
    const { list, pick } = random(seed);
    const text = () => JSON.stringify(`${list(5, () => pick(pieces)).join("")}z`);
    const source = `description: ${text()}\nglobs: [${text()}]`;
    for (const id of ["cursor", "aiassistant"]) {
      const [rule] = ingested(id, "rules", emitted(id, source).files).source;
      assert.equal(rule.body, "Text.", source);
      assert.equal(rule.frontmatter.cursor?.alwaysApply, undefined, source);
    }
  }
});

Deno.test("joined globs split into the same globs, and braces expand within a bound", () => {
  const parts = ["src", "/", "**", "*.ts", "{a,b}", "{c,{d,e}}", "x[,y]", "\\,"];
  for (let seed = 0; seed < 200; seed++) {
    const { list, pick } = random(seed);
    const globs = list(4, () => [pick(parts), ...list(3, () => pick(parts))].join(""));
    assert.deepEqual(splitGlobs(globs.join(pick([",", ", "]))), globs);
  }
  assert.deepEqual(expandBraces("{a,{b,c}}/*.{x,y}").sort(), [
    "a/*.x",
    "a/*.y",
    "b/*.x",
    "b/*.y",
    "c/*.x",
    "c/*.y",
  ]);
  assert.deepEqual(expandBraces("{a,b}".repeat(40)), ["{a,b}".repeat(40)]);
});

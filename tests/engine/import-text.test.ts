import assert from "node:assert/strict";
import { carryText, mergeText } from "../../src/engine/import/merge-text.ts";
import { splitText } from "../../src/engine/import/sections.ts";
import { counter, random } from "../support/random.ts";

const SECTIONS = [
  "# Project\n\nWrite plainly and briefly.",
  "## API\n\nValidate all input at the edge.\n\n- Return typed errors\n- Log each failure once",
  "Prefer small components over large ones.\n\nKeep state near its use.",
];
const [ROOT, API, WEB] = SECTIONS;
const split = (...paragraphs) => splitText(paragraphs.join("\n\n"), SECTIONS, 0);

Deno.test("new text joins the section above it, and a new top-level section joins the root", () => {
  assert.deepEqual(split(ROOT, "New.", API, WEB).parts, [`${ROOT}\n\nNew.`, API, WEB]);
  assert.deepEqual(split(ROOT, API, `New.\n${WEB}`).parts, [ROOT, API, `New.\n${WEB}`]);
  assert.deepEqual(split(ROOT, API, "### Paging", WEB).parts, [ROOT, `${API}\n\n### Paging`, WEB]);
  assert.deepEqual(split(ROOT, API, "## Deploy", "Tag.", WEB).parts, [
    `${ROOT}\n\n## Deploy\n\nTag.`,
    API,
    WEB,
  ]);
  assert.deepEqual(split(ROOT, API, "# Deploy", "Tag.").parts, [`${ROOT}\n\n# Deploy\n\nTag.`, API, ""]);
  const script = "```sh\n# no heading\n\nmake\n```";
  assert.deepEqual(split(ROOT, API, WEB, script).parts, [ROOT, API, `${WEB}\n\n${script}`]);
  assert.equal(splitText(`${API}\n\n# Deploy`, [API]).rest, "# Deploy");
});

Deno.test("a rewritten first line stays with its section, and a moved or copied line goes where it was put", () => {
  const [api, web] = [API.replace("API", "Server"), WEB.replace(/^.*/, "Go tiny.")];
  assert.deepEqual(split(ROOT, api, web).parts, [ROOT, api, web]);
  const line = "- Log each failure once";
  const gained = WEB.replace("\n\n", `\n\n${line}\n\n`);
  assert.deepEqual(split(ROOT, API, gained).parts, [ROOT, API, gained]);
  const lost = API.replace(`\n${line}`, "");
  assert.deepEqual(split(ROOT, lost, gained).parts, [ROOT, lost, gained]);
});

Deno.test("a text that was written anew is no edit", () => {
  assert.ok(split("# Project", "Notes that an agent wrote from scratch.").isReplaced);
  assert.ok(split("").isReplaced);
  assert.ok(!split(ROOT).isReplaced);
});

Deno.test("sections that are shuffled, reformatted and wrapped anew keep their text, at any length", () => {
  for (let seed = 0; seed < 150; seed++) {
    const { int, list, chance } = random(seed);
    const serial = counter();
    const sentence = () => `Always w${serial()} the w${serial()} and w${serial()} it w${serial()}.`;
    const block = () =>
      chance() ? `${sentence()}\n${sentence()}` : `* ${sentence()}\n* Run the tests\n* ${sentence()}`;
    const sections = Array.from(
      { length: seed === 0 ? 1500 : 2 + int(4) },
      () => [...chance() ? [`# T${serial()}`] : [], block(), ...list(3, block)].join("\n\n"),
    );
    const reformatted = sections.map((text) =>
      text.replaceAll("* ", "- ").replaceAll(".\nAlways", ". Always").replace(/^(Always.{25,}?) /gm, "$1\n")
    );
    const shuffled = reformatted.map((text) => [int(1000), text]).sort(([a], [b]) => a - b).map(([, text]) =>
      text
    );
    assert.deepEqual(splitText(shuffled.join("\n\n"), sections, 0).parts, reformatted, `seed ${seed}`);
  }
});

Deno.test("edits to different lines merge, even to neighbours, and only edits to one line conflict", () => {
  const base = "One.\nTwo.\nThree.";
  assert.deepEqual(mergeText({ base, ours: "One!\nTwo.\nThree.", theirs: "One.\nThree.\n\nFour." }), {
    text: "One!\nThree.\n\nFour.",
    conflicts: [],
  });
  assert.deepEqual(mergeText({ base, ours: "One.\nOurs.\nThree.", theirs: "One.\nTheirs.\nThree!" }), {
    text: "One.\nOurs.\nTheirs.\nThree!",
    conflicts: ["Two."],
  });
  assert.equal(
    mergeText({ base, ours: `${base}\n\nX`, theirs: `${base}\n\nX\n\nY` }).text,
    `${base}\n\nX\n\nY`,
  );
});

Deno.test("a line that generation respelled keeps its spelling when its neighbour is edited", () => {
  assert.equal(carryText("[a](../a)\nText.", "[a](a)\nText.", "[a](a)\nMore text."), "[a](../a)\nMore text.");
});

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "pathe";
import { FEATURE_NAMES } from "../src/config/features.ts";
import { TARGETS } from "../src/targets/mod.ts";
import { REPOSITORY } from "./support/project.ts";

const LAYERS = [
  "frontends",
  "operations",
  "workspace",
  "engine",
  "targets",
  "remote",
  "features",
  "config",
  "formats",
  "host",
  "base",
];
// Without comments, and without the programs that we generate.
const codeOf = (path) =>
  readFileSync(join(REPOSITORY, "src", path), "utf8").replace(/^ *(\/\*\*|\*|\/\/).*/gm, "").replace(
    /= (String\.raw)?`[^]*?`;$/gm,
    "",
  );
const sources = readdirSync(join(REPOSITORY, "src"), { recursive: true }).filter((path) =>
  path.endsWith(".ts")
)
  .map((path) => path.replaceAll("\\", "/"))
  .map((path) => ({
    path,
    layer: path.split("/")[0],
    text: codeOf(path),
  }));
const importsOf = (text) =>
  Array.from(text.matchAll(/(?:\bfrom |\bimport\()"([^"]+)"/g), (match) => match[1]);
const offenders = (find) =>
  sources.flatMap((source) => find(source).map((what) => `${source.path}: ${what}`));

Deno.test("imports point down the layers", () => {
  assert.deepEqual(sources.filter(({ layer }) => !LAYERS.includes(layer)), []);
  const upward = offenders(({ path, layer, text }) =>
    importsOf(text).filter((name) =>
      name.startsWith(".") &&
      LAYERS.slice(0, LAYERS.indexOf(layer)).includes(join(dirname(path), name).split("/")[0])
    )
  );
  assert.deepEqual(upward, []);
});

Deno.test("only the host layer touches the machine", () => {
  const machine = /^(node:(fs|os|process|child_process|net|https?|tty)|ofetch)\b/;
  assert.deepEqual(
    offenders(({ layer, text }) =>
      layer === "host" ? [] : importsOf(text).filter((name) => machine.test(name))
    ),
    [],
  );
});

Deno.test("no tool's id appears outside the targets", () => {
  const ids = TARGETS.map(({ id }) => id).filter((id) => !FEATURE_NAMES.includes(id));
  assert.deepEqual(
    offenders(({ layer, text }) => layer === "targets" ? [] : ids.filter((id) => text.includes(`"${id}"`))),
    [],
  );
});

Deno.test("no source imports pathe, which loses a Windows share or drive", () => {
  assert.deepEqual(offenders(({ text }) => importsOf(text).filter((name) => name === "pathe")), []);
});

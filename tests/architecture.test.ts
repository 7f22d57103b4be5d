import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { FEATURE_NAMES } from "../src/config/features.ts";
import { folderVariables, privateServerKeys } from "../src/targets/facts.ts";
import { foldersOf } from "../src/targets/folders.ts";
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
  readFileSync(`${REPOSITORY}/src/${path}`, "utf8").replace(/^ *(\/\*\*|\*|\/\/).*/gm, "").replace(
    /= (String\s*\.raw)?`[^]*?`;$/gm,
    "",
  );
const sources = readdirSync(`${REPOSITORY}/src`, { recursive: true })
  .filter((path) => path.endsWith(".ts"))
  .map((path) => path.replaceAll("\\", "/"))
  .map((path) => ({ path, layer: path.split("/")[0], text: codeOf(path) }));

const importsOf = (text) =>
  Array.from(text.matchAll(/(?:\bfrom |\bimport\()"([^"]+)"/g), (match) => match[1]);
const ownOf = (path, names) =>
  names.filter((name) => name.startsWith(".")).map((name) => posix.join(posix.dirname(path), name));
const offenders = (find) =>
  sources.flatMap((source) => find(source).map((what) => `${source.path}: ${what}`));

Deno.test("imports point down the layers", () => {
  assert.deepEqual(sources.filter(({ layer }) => !LAYERS.includes(layer)), []);
  const upward = offenders(({ path, layer, text }) =>
    ownOf(path, importsOf(text)).filter((other) =>
      LAYERS.slice(0, LAYERS.indexOf(layer)).includes(other.split("/")[0])
    )
  );
  assert.deepEqual(upward, []);
});

/** Types are erased, and `import()` runs later, so neither can leave a module half loaded. */
function loadedBy({ path, text }) {
  const statements = text.matchAll(/^(?:import|export) (?!type )[^;"]*?from "([^"]+)"/gm);
  return ownOf(path, Array.from(statements, (match) => match[1]));
}

Deno.test("no modules import each other in a cycle", () => {
  const graph = new Map(sources.map((source) => [source.path, loadedBy(source)]));
  const cleared = new Set();
  const visit = (path, trail) => {
    assert.ok(!trail.includes(path), [...trail.slice(trail.indexOf(path)), path].join(" -> "));
    if (cleared.has(path)) return;
    for (const next of graph.get(path) ?? []) visit(next, [...trail, path]);
    cleared.add(path);
  };
  for (const path of graph.keys()) visit(path, []);
  assert.ok([...graph.values()].flat().length > sources.length);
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

Deno.test("what a run that writes nothing reads, it reads through a probe", () => {
  // These serve other commands, lose the trail, or run under the lock, which has lost it.
  const others = "executable git http journal lock placing probes replay repository scratch staging stdio";
  const exempt = `${others} union-merge writer`.split(" ").map((name) => `host/${name}.ts`);
  const read = /\b(?:(?:exists|l?stat|read\w*|realpath|access|open|glob|spawn)Sync|process\.env|homedir)\b/g;
  const found = offenders(({ path, layer, text }) =>
    layer === "host" && !exempt.includes(path) ? text.match(read) ?? [] : []
  );
  assert.deepEqual(found, []);
});

Deno.test("an adapter sees the world only through its place", () => {
  const impure = /\b(?:process\.|Deno\.|globalThis|Date\.now|new Date\(\)|Math\.random)/g;
  const readers = ["host/tree.ts", "host/hash.ts"];
  const found = offenders(({ path, layer, text }) => {
    if (layer !== "features" && layer !== "targets") return [];
    const fromHost = ownOf(path, importsOf(text)).filter((other) => other.startsWith("host/"));
    return [...text.match(impure) ?? [], ...fromHost.filter((other) => !readers.includes(other))];
  });
  assert.deepEqual(found, []);
});

Deno.test("a tool's files import the kit, and otherwise only one another", () => {
  const isOfTool = (path) =>
    TARGETS.some(({ id }) => path === `targets/${id}.ts` || path.startsWith(`targets/${id}/`));
  const found = offenders(({ path, text }) => {
    const imported = isOfTool(path) ? ownOf(path, importsOf(text)) : [];
    return imported.filter((other) => other !== "targets/kit.ts" && !isOfTool(other));
  });
  assert.deepEqual(found, []);
});

/** Names that are the sources' own too, or a convention that many tools and Git hosts share. */
const SHARED_NAMES = [
  "agentsmd",
  ".agents",
  ".github",
  ".aiignore",
  "AGENTS.md",
  "CLAUDE_PROJECT_DIR",
  "XDG_CONFIG_HOME",
];

/** The folders that `gh skill install` uses, a list of files that hold credentials, and the manual's pages. */
const OTHERS_TABLES = [
  "config/sources.ts",
  "features/skills/exclusions.ts",
  "operations/authoring/pages.gen.ts",
];

function factsOf(target) {
  const { project, global, windows } = foldersOf(target);
  const paths = [project, global, windows, target.rules?.root, target.ignore?.file];
  return [target.id, target.hooks?.projectDir, ...paths.filter((path) => typeof path === "string")];
}

Deno.test("no fact of a tool stands outside the targets", () => {
  const facts = new Set([...TARGETS.flatMap(factsOf), ...folderVariables(), ...privateServerKeys()])
    .difference(new Set([...SHARED_NAMES, ...FEATURE_NAMES, "", undefined]));
  assert.ok(["cursor", ".claude", "CLAUDE.md", "HERMES_HOME", "poolAllow"].every((fact) => facts.has(fact)));
  // An id may be a plain word, so it counts only as a whole text. The others count as a key or a path too.
  const patternOf = (fact) =>
    /^[a-z-]+$/.test(fact)
      ? new RegExp(`"${fact}"`)
      : new RegExp(`(?<![\\w.)\\]!?}])${RegExp.escape(fact)}(?![\\w-])`);
  const patterns = [...facts].map((fact) => [fact, patternOf(fact)]);
  const found = offenders(({ path, layer, text }) => {
    if (layer === "targets" || OTHERS_TABLES.includes(path)) return [];
    return patterns.filter(([, pattern]) => pattern.test(text)).map(([fact]) => fact);
  });
  assert.deepEqual(found, []);
});

Deno.test("no source imports pathe, which loses a Windows share or drive", () => {
  assert.deepEqual(offenders(({ text }) => importsOf(text).filter((name) => name === "pathe")), []);
});

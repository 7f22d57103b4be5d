// What every adapter promises, for every target, feature and scope.
import assert from "node:assert/strict";
import { FEATURE_NAMES } from "../src/config/features.ts";
import { covers, sharedClaimAt } from "../src/engine/plan/claims.ts";
import { SILENT } from "../src/features/notes.ts";
import { bind, emit } from "../src/engine/emit.ts";
import { stageOf } from "../src/engine/stage.ts";
import { ingest } from "../src/engine/import/ingest.ts";
import { findTarget, targetConflict } from "../src/engine/names.ts";
import { render } from "../src/engine/render.ts";
import { prepare } from "../src/engine/sources.ts";
import { formatOf, parseData } from "../src/formats/data.ts";
import { memoryTree } from "../src/host/tree.ts";
import { TARGETS } from "../src/targets/mod.ts";
import { memoryProject } from "./support/memory-project.ts";
import { SAMPLE } from "./support/sample.ts";

const SIMULATE = { simulateCommands: true, simulateSubagents: true, simulateSkills: true };
const FOREIGN = {
  json: '{\n  // keep this note\n  "handWritten": 1\n}\n',
  toml: "# keep this note\nhandWritten = 1\n",
  yaml: "# keep this note\nhandWritten: 1\n",
  lines: "# keep this note\nhandWritten\n",
};
const labels = ({ changes, refusals }) => [...changes, ...refusals].map(({ label }) => label);
const texts = (files) =>
  Object.fromEntries(
    Object.entries(files).map((
      [path, { content }],
    ) => [path, typeof content === "string" ? content : [...content].join()]),
  );

function frozen(value) {
  if (!(value instanceof Object) || ArrayBuffer.isView(value)) return value;
  Object.values(value).forEach(frozen);
  return Object.freeze(value);
}

function checkContract(options, emission, plan) {
  const { adapter, artifacts, job } = emission;
  const saysWhyNot = emission.notes.some(({ about }) => about === "restriction");
  assert.ok(artifacts.length > 0 || saysWhyNot, "it emits something");
  assert.deepEqual(emission.again(frozen(structuredClone(emission.input))), artifacts, "emit is pure");
  for (const artifact of artifacts) {
    const isPatch = !("content" in artifact);
    const fits = (claim) =>
      !claim.importOnly && covers(claim, artifact.path) && isPatch === (claim.kind === "shared");
    assert.ok(adapter.claims.some(fits), `${artifact.path} falls within a claim`);
  }

  const foreign = {};
  const formats = new Map();
  for (const { path } of artifacts.filter((artifact) => !("content" in artifact))) {
    const real = path[0] === "/" ? path : `${job.root}/${path}`;
    formats.set(real, sharedClaimAt(adapter.claims, path).format ?? formatOf(path));
    foreign[real] = FOREIGN[formats.get(real)];
  }
  const project = memoryProject({ ...SAMPLE, ...foreign });
  project.generate(options);
  assert.deepEqual(labels(project.plan(options)), [], "a second plan is empty");
  assert.deepEqual(
    labels(project.plan({ ...options, delete: true })).filter((label) =>
      !Object.keys(foreign).some((real) => real.endsWith(label))
    ),
    [],
  );
  for (const path of Object.keys(SAMPLE)) project.files.delete(`/project/${path}`);
  project.files.set("/project/.rulesync/.keep", { content: "" });
  project.generate(options);
  for (const [real, format] of formats) {
    const text = project.files.get(real).content;
    assert.match(text, /keep this note/, `the comment in ${real} survives`);
    assert.match(
      JSON.stringify(parseData(text, format, real)),
      /handWritten/,
      `the foreign key in ${real} survives`,
    );
  }

  // The first trip may lose what the tool cannot express. A second must change nothing more.
  const stage = stageOf(plan.project);
  const trip = (files) => {
    const binding = bind({ ...stage, treeAt: () => memoryTree(files, job.root) }, job);
    const { source, problems } = ingest(binding, SILENT);
    assert.deepEqual(problems, []);
    return source && render(emit(emission, () => prepare(job.feature, source, SIMULATE, SILENT), [emission]));
  };
  const once = trip(render(emission));
  if (once) assert.deepEqual(texts(trip(once)), texts(once), "emit, ingest, emit is stable");
}

for (const feature of FEATURE_NAMES) {
  Deno.test(`the contract holds for ${feature}`, () => {
    const failures = [];
    for (const target of TARGETS.filter((target) => target[feature])) {
      let scopes = 0;
      for (const global of [false, true]) {
        const options = { targets: [target.id], features: [feature], global, ...SIMULATE };
        try {
          const plan = memoryProject(SAMPLE).plan(options);
          scopes += plan.emissions.length;
          for (const emission of plan.emissions) checkContract(options, emission, plan);
        } catch (error) {
          failures.push(`${target.id} (${global ? "global" : "project"}): ${error.message}`);
        }
      }
      if (scopes === 0) failures.push(`${target.id} declares ${feature} and has it in neither scope`);
    }
    assert.equal(failures.length, 0, failures.join("\n"));
  });
}

Deno.test("one run settles for each ordered pair of targets that share a path", () => {
  let pairs = 0;
  for (const global of [false, true]) {
    const optionsFor = (targets) => ({ targets, features: ["*"], global, delete: true, ...SIMULATE });
    const written = TARGETS.map(({ id }) => [id, memoryProject(SAMPLE).plan(optionsFor([id])).changes]);
    for (const [first, firstChanges] of written) {
      const paths = new Set(firstChanges.map(({ real }) => real));
      for (const [second, secondChanges] of written) {
        const shared = secondChanges.filter(({ real }) => paths.has(real));
        if (first === second || targetConflict([first, second]) || shared.length === 0) continue;
        // Two bundles are refused one hooks file.
        if (findTarget(first).bundle && shared.some(({ real }) => real.endsWith("/hooks.json"))) continue;
        const project = memoryProject(SAMPLE);
        const options = optionsFor([first, second]);
        project.generate(options);
        assert.deepEqual(labels(project.plan(options)), [], `${first},${second}`);
        for (const { real, content } of [...firstChanges, ...secondChanges]) {
          const holdsRule = (text) => typeof text === "string" && text.includes("A loan lasts 21 days.");
          if (holdsRule(content)) {
            assert.ok(
              holdsRule(project.files.get(real).content),
              `${first},${second} keeps the rule in ${real}`,
            );
          }
        }
        pairs++;
      }
    }
  }
  assert.ok(pairs > 500);
});

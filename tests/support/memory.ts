import { mapValues } from "../../src/base/data.ts";
import { FEATURE_NAMES } from "../../src/config/features.ts";
import { bind, emit, isEnabled } from "../../src/engine/emit.ts";
import { ingest } from "../../src/engine/import/ingest.ts";
import { resolveTargets } from "../../src/engine/names.ts";
import { render } from "../../src/engine/render.ts";
import { SourceTrees } from "../../src/engine/sources.ts";
import { createContext } from "../../src/host/context.ts";
import { memoryTree } from "../../src/host/tree.ts";

const asText = (files) =>
  mapValues(
    files,
    (file) =>
      typeof file === "string" || file instanceof Uint8Array || "content" in file
        ? file
        : JSON.stringify(file),
  );

export function bindings(
  id,
  features,
  { global = false, os = "linux", env = {}, settings = {}, options = {} },
  files,
) {
  const root = global ? "/home/user" : "/project";
  const context = createContext({ cwd: "/project", os, home: () => "/home/user", env: (name) => env[name] });
  const tree = memoryTree(asText(files), root);
  const [target] = resolveTargets([id]);
  return features.map((feature) =>
    bind({ context, global, settings, treeAt: () => tree }, { target, feature, root, options })
  );
}

/**
 * What one feature of one tool generates into an empty project, in memory. `sources` are keyed by their path
 * below `.rulesync/`. `setup` may hold global, os, env, settings, options, and `existing` tool files.
 */
export function generated(id, feature, sources, setup = {}) {
  const all = bindings(id, FEATURE_NAMES, setup, setup.existing ?? {});
  const binding = all[FEATURE_NAMES.indexOf(feature)];
  if (!binding) throw new Error(`${id} has no ${feature} in this scope`);
  const warnings = [];
  const trees = new SourceTrees(
    [memoryTree(asText(sources), "/project/.rulesync")],
    setup.settings ?? {},
    (text) => warnings.push(text),
  );
  const emission = emit(binding, trees.get, all.filter((peer) => peer && isEnabled(peer)));
  const files = mapValues(
    render(emission),
    ({ content }) => typeof content === "string" ? content : new TextDecoder().decode(content),
  );
  return {
    files,
    artifacts: emission.artifacts,
    notes: [...warnings, ...emission.notes.map(({ message }) => message)],
  };
}

/** What one feature of one tool reads from these files, in memory. */
export function ingested(id, feature, files, setup = {}) {
  const notes = [];
  const [binding] = bindings(id, [feature], setup, files);
  const { source, problems } = ingest(binding, { note: (_kind, message) => notes.push(message) });
  return { source, notes, problems: problems.map(({ message }) => message) };
}

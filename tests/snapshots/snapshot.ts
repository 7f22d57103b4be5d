// One tool's output and its import back, in both scopes, as a page that a reviewer can read.
import { FEATURE_NAMES } from "../../src/config/features.ts";
import { FEATURES } from "../../src/features/mod.ts";
import { bindings, generated, ingested } from "../support/memory.ts";
import { sourcesFor } from "./sources.ts";

const SETTINGS = { simulateCommands: true, simulateSubagents: true, simulateSkills: true };

export const snapshotPath = (id) => new URL(`./tools/${id}.md`, import.meta.url);

const fenced = (text) => `\`\`\`\`\n${text.replace(/\n$/, "")}\n\`\`\`\``;
const bullets = (lines) => lines.map((line) => `- ${line}`).join("\n");

function claimLine({ kind, path, importOnly, personal }) {
  return [`\`${path}\``, kind, importOnly && "import only", personal && "personal"].filter(Boolean).join(
    ", ",
  );
}

/** One line for each item, or for each entry of a document. */
function importLines(source) {
  if (Array.isArray(source)) {
    return source.map(({ name, frontmatter, body, files = [] }) =>
      [name, JSON.stringify(frontmatter), JSON.stringify(body), ...files.map(({ path }) => path)].join(" ")
    );
  }
  return Object.entries(source ?? {}).flatMap(([key, value]) => {
    if (value?.constructor !== Object) return `${key}: ${JSON.stringify(value)}`;
    return Object.entries(value).map(([name, entry]) => `${key}.${name}: ${JSON.stringify(entry)}`);
  });
}

/** Each part is a heading and its text. */
function partsOf(id, { job: { feature }, adapter }, sources, setup) {
  const { files, notes } = generated(id, feature, sources, setup);
  const back = ingested(id, feature, files, setup);
  const imported = importLines(back.source);
  return [
    ["Claims", bullets(adapter.claims.map(claimLine))],
    ...Object.entries(files).map(([path, text]) => [`\`${path}\``, fenced(text)]),
    ["Warnings", bullets(notes)],
    ["Imported back", imported.length > 0 ? fenced(imported.join("\n")) : ""],
    ["Warnings on import", bullets([...back.notes, ...back.problems])],
  ].filter(([, text]) => text);
}

export function snapshotOf({ id, name }) {
  const page = [`# ${name} (\`${id}\`)`];
  const seen = new Map();
  for (const scope of ["project", "global"]) {
    const setup = { global: scope === "global", settings: SETTINGS };
    const bound = bindings(id, FEATURE_NAMES, setup, {}).filter(Boolean);
    const blocks = bound.filter(({ job }) => FEATURES[job.feature].kind === "items").map((
      { job, at, adapter },
    ) => ({ feature: job.feature, block: adapter.block ?? at.block, keys: adapter.fields ?? [] }));
    const sources = sourcesFor(blocks);
    for (const binding of bound) {
      page.push(`## ${binding.job.feature}, ${scope}`);
      for (const [heading, text] of partsOf(id, binding, sources, setup)) {
        const key = `${binding.job.feature}\n${text}`;
        page.push(seen.has(key) ? `${heading}: as ${seen.get(key)}` : `${heading}\n\n${text}`);
        seen.getOrInsert(key, `the ${scope} scope's ${heading}`);
      }
    }
  }
  return `${page.join("\n\n")}\n`;
}

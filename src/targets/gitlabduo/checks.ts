import {
  asData,
  asList,
  asStrings,
  asText,
  blockOf,
  type Check,
  type Data,
  defined,
  distinctNames,
  instructionOf,
  isData,
  kebabCase,
  nameOf,
  nonEmpty,
  type OwnCode,
  readData,
  reportUnused,
} from "../kit.ts";

function groupOf(check: Check, distinct: (name: string) => string): Data {
  const { name, fileFilters } = blockOf(check, "gitlabduo");
  return defined({
    name: distinct(asText(name) || nameOf(check.name)),
    fileFilters: nonEmpty(asStrings(fileFilters)),
    instructions: `${instructionOf(check)}\n`,
  });
}

function checkOf(
  { name, fileFilters, instructions }: Data,
  source: string,
  distinct: (name: string) => string,
): Check {
  const title = String(name ?? "");
  const stem = distinct(kebabCase(title, "review"));
  const block = nonEmpty(defined({ name: title === stem ? undefined : title, fileFilters }));
  return {
    name: stem,
    source,
    frontmatter: defined({ targets: ["*"], gitlabduo: block }),
    body: String(instructions ?? "").trim(),
  };
}

/** People write this file by hand too, so groups join by name, and theirs always stay. */
export const checks: OwnCode<"checks"> = (at, { file: path }) => ({
  claims: [{
    kind: "shared",
    path,
    gitignore: false,
    fold: false,
    collections: [{
      at: ["instructions"],
      kind: "list",
      identify: (group) => String(asData(group).name),
      protects: () => true,
    }],
  }],
  fields: ["name", "fileFilters"],
  emit(items, notes) {
    reportUnused(items, ["severity", "tools"], notes);
    const distinct = distinctNames();
    const instructions = items.map((check) => groupOf(check, distinct));
    return items.length > 0 ? [{ path, data: { instructions } }] : [];
  },
  ingest() {
    const distinct = distinctNames();
    const groups = asList(readData(at.tree, path).instructions).filter(isData);
    return groups.map((group) => checkOf(group, at.tree.label(path), distinct));
  },
});

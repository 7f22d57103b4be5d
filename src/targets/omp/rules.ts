import {
  asText,
  type Declared,
  EVERYTHING,
  globsIn,
  nonEmpty,
  onDemand,
  type OwnCode,
  type RuleDialect,
  ruleFiles,
  withDistinctNames,
} from "../kit.ts";

/** A rule that is not always on is offered by its description, and dropped without one. */
const forFiles = (globs: readonly string[]): string => `Read before working on ${globs.join(", ")}`;
const ON_REQUEST = "Read only when the user asks for this rule by name";

const dialect: RuleDialect = {
  expresses: ["globs", "requested", "manual"],
  write({ frontmatter: { description } }, { when, globs }) {
    if (when === "always") return { description: description || undefined, alwaysApply: true };
    if (when === "manual") return { description: ON_REQUEST };
    return { description: description || forFiles(globs), globs: nonEmpty(globs) };
  },
  keys: ["description", "globs", "alwaysApply"],
  read(header) {
    const globs = globsIn(header.globs) ?? [];
    const stated = asText(header.description);
    const description = stated === forFiles(globs) || stated === ON_REQUEST ? undefined : stated;
    if (header.alwaysApply === true) return { description, globs: [EVERYTHING] };
    return { description, globs, activation: globs.length > 0 ? undefined : onDemand(description) };
  },
};

const withCursorEnding: OwnCode<"rules"> = (at, declared) => {
  const files = ruleFiles(at, declared);
  const others = ruleFiles(at, { folder: declared.folder, dialect, ending: ".mdc" });
  return {
    ...files,
    ingest: (context) => withDistinctNames([...files.ingest(context) ?? [], ...others.ingest(context) ?? []]),
  };
};

export const rules: Declared<"rules"> = {
  root: "{dir}/AGENTS.md",
  folder: "{dir}/rules",
  naming: { joinsFolders: true },
  dialect,
  adapter: withCursorEnding,
};

import {
  asData,
  asText,
  defined,
  EVERYTHING,
  globsIn,
  isUniversal,
  mapValues,
  nonEmpty,
  onDemand,
  oneLine,
  parseData,
  parseLineHeader,
  renderLineHeader,
  renderMarkdown,
  type RuleDialect,
  RulesyncError,
} from "../kit.ts";

/** Cursor reads its frontmatter line by line, so a value is YAML only where it plainly tries to be. */
function readRuleValue(raw: string, key: string): unknown {
  const text = key === "description" ? raw : raw.replace(/[ \t]#.*/g, "");
  if (key === "description" && text.trim() === "") return undefined;
  if (/^\s*(?:["'[|>]|- |(?:true|false)\s*$)/i.test(text)) {
    try {
      const { value } = parseData(`value:${text.replace(/^(?=\S)/, " ")}\n`, "yaml", "");
      if (key !== "description" || typeof value === "string") return value;
    } catch (error) {
      if (!(error instanceof RulesyncError)) throw error;
    }
  }
  return key === "globs" ? text.replace(/\n[ \t]*-?/g, ",") : oneLine(text);
}

export const RULE_DIALECT: RuleDialect = {
  expresses: ["globs", "requested", "manual"],
  keys: ["alwaysApply", "description", "globs"],
  write({ frontmatter }, { when, globs }) {
    const own = asData(frontmatter.cursor);
    // With any glob a rule waits until a file is read.
    const isEverywhere = when === "always" && globs.length > 0 && !own.globs && own.alwaysApply !== false;
    const patterns = isEverywhere ? [] : globsIn(own.globs) ?? globs;
    const description = frontmatter.description ?? asText(own.description);
    // Without globs Cursor waits to be asked, which only a description or a Cursor block can mean.
    const needsFlag = when === "always" && patterns.length === 0 &&
      (isEverywhere || frontmatter.root || !(description || frontmatter.cursor));
    const alwaysApply = own.alwaysApply ?? (needsFlag || undefined);
    return {
      alwaysApply,
      // A description would let the agent pull in a rule that only the user should attach.
      description: when === "manual" && !frontmatter.cursor ? undefined : description || undefined,
      // Some versions let a glob override the flag.
      globs: alwaysApply === true && patterns.every(isUniversal) ? undefined : nonEmpty(patterns)?.join(),
    };
  },
  read(header) {
    const description = asText(header.description);
    const alwaysApply = typeof header.alwaysApply === "boolean" ? header.alwaysApply : undefined;
    const globs = nonEmpty(globsIn(header.globs));
    return {
      description,
      globs: globs ?? (alwaysApply ? [EVERYTHING] : []),
      activation: globs || alwaysApply ? undefined : onDemand(description),
      cursor: defined({ alwaysApply, description, globs: globs ?? (alwaysApply ? [] : undefined) }),
    };
  },
  parse(text) {
    const { frontmatter, body } = parseLineHeader(text);
    return { frontmatter: mapValues(frontmatter as Record<string, string>, readRuleValue), body };
  },
  render({ globs, ...yaml }, body) {
    const lines = renderMarkdown(yaml, "", { oneLine: true }).split("\n").slice(1, -2);
    // Cursor would take quotes as part of a glob.
    return renderLineHeader(globs ? [...lines, `globs: ${oneLine(String(globs))}`] : lines, body);
  },
};

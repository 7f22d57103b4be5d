import { asData, asText, type Data, globsIn, isUniversal, nameOf, pick, type RuleDialect } from "../kit.ts";

const INCLUSIONS = { always: undefined, globs: "fileMatch", requested: "auto", manual: "manual" };

export const RULE_DIALECT: RuleDialect = {
  expresses: ["globs", "requested", "manual"],
  keys: ["inclusion", "fileMatchPattern", "name", "description"],
  write({ name, frontmatter }, { when, globs }) {
    const block = asData(frontmatter.kiro);
    const own: Data = block.inclusion
      ? block
      : { inclusion: INCLUSIONS[when], name: nameOf(name), description: frontmatter.description };
    const { inclusion } = own;
    if (inclusion === "auto") return pick(own, ["inclusion", "name", "description"]);
    if (inclusion !== "fileMatch") return { inclusion };
    const patterns = globs.filter((glob) => !isUniversal(glob) && glob !== "**");
    return {
      inclusion,
      fileMatchPattern: own.fileMatchPattern ?? (patterns.length > 1 ? patterns : patterns[0]),
    };
  },
  read(header) {
    if (!header.inclusion) return undefined;
    const isAuto = header.inclusion === "auto";
    return {
      description: asText(header.description),
      globs: header.inclusion === "fileMatch" ? globsIn(header.fileMatchPattern) ?? [] : [],
      activation: (["requested", "manual"] as const).find((when) => INCLUSIONS[when] === header.inclusion),
      kiro: pick(header, ["inclusion", "fileMatchPattern", ...isAuto ? ["name", "description"] : []]),
    };
  },
};

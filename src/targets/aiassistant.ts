import {
  type Activation,
  asData,
  asText,
  defineTarget,
  EVERYTHING,
  expandBraces,
  isUniversal,
  onDemand,
  oneLine,
  parseLineHeader,
  renderLineHeader,
  type RuleDialect,
  SHARED_SKILLS,
  splitGlobs,
  unique,
} from "./kit.ts";

const RULE_TYPES = {
  always: "always",
  globs: "by file patterns",
  requested: "by model decision",
  manual: "manually",
};

function ruleTypeOf(description: string | undefined, { when, globs }: Activation): string {
  if (when === "manual") return RULE_TYPES.manual;
  if (globs.length === 0) return description?.trim() ? RULE_TYPES.requested : RULE_TYPES.always;
  return globs.some(isUniversal) ? RULE_TYPES.always : RULE_TYPES.globs;
}

function globsOf(apply: string, patterns: string): string[] {
  if (apply === RULE_TYPES.always) return [EVERYTHING];
  return apply === RULE_TYPES.globs ? splitGlobs(patterns) : [];
}

const RULE_DIALECT: RuleDialect = {
  expresses: ["globs", "requested", "manual"],
  keys: ["apply", "instructions", "patterns"],
  write({ frontmatter: { root, description, aiassistant } }, activation) {
    const apply = asText(asData(aiassistant).apply) ??
      (root ? RULE_TYPES.always : ruleTypeOf(description, activation));
    return {
      apply,
      instructions: apply === RULE_TYPES.requested && description,
      // The plugin splits at every comma, also inside braces.
      patterns: apply === RULE_TYPES.globs && unique(activation.globs.flatMap(expandBraces)).join(", "),
    };
  },
  read(header) {
    const [apply, instructions, patterns] = RULE_DIALECT.keys!.map((key) =>
      oneLine(asText(header[key]) ?? "")
    );
    const description = apply === RULE_TYPES.requested && instructions || undefined;
    const globs = globsOf(apply, patterns);
    const isDerived = !apply || apply === ruleTypeOf(description, { when: "always", globs });
    return {
      description,
      globs,
      activation: apply && globs.length === 0 ? onDemand(description) : undefined,
      aiassistant: isDerived ? undefined : { apply },
    };
  },
  parse: parseLineHeader,
  render: (header, body) =>
    renderLineHeader(
      // Three hyphens end the block, wherever they stand.
      Object.entries(header).flatMap(([key, value]) =>
        value ? `${key}: ${oneLine(String(value)).replace(/-{3,}/g, "--")}` : []
      ),
      body,
    ),
};

export default defineTarget({
  id: "aiassistant",
  name: "JetBrains AI Assistant",
  rules: { folder: ".aiassistant/rules", dialect: RULE_DIALECT },
  skills: { dir: SHARED_SKILLS },
  mcp: { file: ".ai/mcp/mcp.json", global: {} },
  ignore: { file: ".aiignore" },
});

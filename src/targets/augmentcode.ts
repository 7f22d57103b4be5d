import { asData, asText, defineTarget, moveFirst, nonEmpty, type RuleDialect, SHARED_SKILLS } from "./kit.ts";
import { checks } from "./augmentcode/checks.ts";
import { permissions } from "./augmentcode/permissions.ts";

const SETTINGS = { file: "{dir}/settings.json", personal: "{dir}/settings.local.json" };

const RULE_TYPES = {
  always: "always_apply",
  globs: "always_apply",
  requested: "agent_requested",
  manual: "manual",
};

const RULE_DIALECT: RuleDialect = {
  expresses: ["requested", "manual"],
  write({ frontmatter }, { when }) {
    const { type = RULE_TYPES[when], description, ...rest } = asData(frontmatter.augmentcode);
    return { ...rest, type, description: frontmatter.description ?? description };
  },
  read: (header) => ({
    description: asText(header.description),
    activation: (["requested", "manual"] as const).find((when) => RULE_TYPES[when] === header.type),
    augmentcode: nonEmpty(moveFirst(header, ["type", "description"])),
  }),
};

export default defineTarget({
  id: "augmentcode",
  name: "AugmentCode",
  dir: ".augment",
  tools: {
    bash: "launch-process",
    read: "view",
    write: "save-file",
    edit: "str-replace-editor",
    webfetch: "web-fetch",
    websearch: "web-search",
  },
  loading: {
    alsoReads: { rules: "AGENTS.md CLAUDE.md", skills: ".claude/skills" },
    limit: { most: 49_512, unit: "characters", within: "{dir}", together: true },
  },
  alsoIgnored: { rules: [".augment-guidelines"] },
  rules: {
    folder: "{dir}/rules",
    dialect: RULE_DIALECT,
    // User rules are always on, whatever their frontmatter says.
    global: { dialect: { ...RULE_DIALECT, expresses: [], write: () => ({}) } },
  },
  commands: {
    dir: "{dir}/commands",
    otherDirs: [".agents/commands"],
    nests: true,
    fields: "argument-hint model",
  },
  subagents: {
    limit: { key: "tools", tools: { grep: "grep-search", ls: "view" }, none: ["view_tasklist"] },
    dir: "{dir}/agents",
    otherDirs: [".agents"],
    oneLine: true,
    fields: "color model",
  },
  skills: { dir: "{dir}/skills", alsoReads: [SHARED_SKILLS] },
  mcp: { ...SETTINGS, variables: "${NAME}", expandsIn: "command args env" },
  hooks: {
    ...SETTINGS,
    events:
      "sessionStart sessionEnd preToolUse postToolUse stop notification beforeSubmitPrompt=PromptSubmit",
    noMatcherOn: "sessionStart sessionEnd stop notification beforeSubmitPrompt",
    before: "args metadata",
    group: "metadata matcher hooks",
    groupWide: ["metadata"],
    timeoutUnit: "milliseconds",
    sets: "AUGMENT_PROJECT_DIR",
  },
  permissions: { ...permissions, ...SETTINGS },
  ignore: {
    file: ".augmentignore",
    global: false,
    caveat: "Its ignore file only keeps paths out of the index, and its tools can still read them",
  },
  checks: { file: "{dir}/code_review_guidelines.yaml", global: false, adapter: checks },
});

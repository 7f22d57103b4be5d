import {
  asData,
  asText,
  defineTarget,
  globsIn,
  ignoreAdapter,
  languageName,
  type OwnCode,
  type RuleDialect,
  ruleFiles,
  RulesyncError,
  withDir,
} from "./kit.ts";
import { LOCAL_SETTINGS, SETTINGS, SETTINGS_DEFAULTS } from "./claudecode/settings.ts";
import { withScheduledTasks } from "./claudecode/skills.ts";
import { permissions } from "./claudecode/permissions.ts";

const RULE_DIALECT: RuleDialect = {
  expresses: ["globs"],
  keys: ["paths", "description"],
  write({ frontmatter }, { when, globs }) {
    // With any glob a rule waits until a file is read. With a leading `./` a glob matches nothing.
    const limits = when === "globs" ? globs.map((glob) => glob.replace(/^\.\//, "")) : undefined;
    return { paths: globsIn(asData(frontmatter.claudecode).paths) ?? limits };
  },
  read(header) {
    const paths = globsIn(header.paths);
    return { description: asText(header.description), globs: paths, claudecode: paths && { paths } };
  },
};

/** The language of replies is a setting. The home folder has no local settings file. */
const withLanguage: OwnCode<"rules"> = (at, declared) => {
  const files = ruleFiles(at, { ...declared, setsLanguage: true });
  const path = withDir(at.global ? SETTINGS : LOCAL_SETTINGS, at.dir);
  const language = at.settings.language && languageName(at.settings.language).toLowerCase();
  const setting = language ? [{ path, data: { language }, defaults: SETTINGS_DEFAULTS }] : [];
  return {
    ...files,
    claims: [...files.claims, { kind: "shared", path, personal: !at.global }],
    emit: (rules, context) => [...files.emit(rules, context), ...setting],
  };
};

const byFileMode: OwnCode<"ignore"> = (at, declared) => {
  const { fileMode = "shared" } = at.options;
  if (fileMode === "shared") return ignoreAdapter(at, declared);
  if (fileMode === "local") {
    return ignoreAdapter(at, { ...declared, file: withDir(LOCAL_SETTINGS, at.dir), personal: true });
  }
  throw new RulesyncError(`"targets.${at.id}.ignore.fileMode" cannot be ${JSON.stringify(fileMode)}`, {
    hint: 'Use "shared" or "local"',
  });
};

export default defineTarget({
  id: "claudecode",
  name: "Claude Code",
  dir: { project: ".claude", global: ".claude", globalEnv: "CLAUDE_CONFIG_DIR" },
  loading: { fallsBackOn: "AGENTS.md", expandsImports: true },
  alsoIgnored: { rules: ["{dir}/CLAUDE.md", "{dir}/memories/"] },
  runData: ["{dir}/*.lock"],
  personalFiles: { [SETTINGS]: LOCAL_SETTINGS },
  importsHome: "rules",
  rules: {
    root: "CLAUDE.md",
    rootName: "CLAUDE",
    // With both files in a project, Claude Code loads both.
    fallbacks: ["{dir}/CLAUDE.md"],
    extras: { "{dir}/CLAUDE.md": "claude-folder" },
    personal: ["CLAUDE.local.md", "{dir}/CLAUDE.local.md"],
    folder: "{dir}/rules",
    dialect: RULE_DIALECT,
    nested: { file: "CLAUDE.md", suffix: "-claude", ownBlock: true },
    describes: "none",
    adapter: withLanguage,
  },
  commands: {
    positions: "from 0",
    dir: "{dir}/commands",
    nests: true,
    fields: "allowed-tools argument-hint model disable-model-invocation",
  },
  subagents: {
    limit: { key: "tools", sameNames: "*" },
    dir: "{dir}/agents",
    nests: true,
    fields: `
      model tools disallowedTools permissionMode maxTurns skills color memory effort isolation background
      initialPrompt mcpServers hooks`,
    sorts: true,
    pinsShared: true,
    needsDescription: true,
    refusesInName: ":",
  },
  skills: {
    dir: "{dir}/skills",
    fields: `
      when_to_use allowed-tools disallowed-tools model effort argument-hint context agent shell background
      arguments hooks disable-model-invocation user-invocable paths license compatibility metadata`,
    adapter: withScheduledTasks,
  },
  mcp: {
    movedBy: "CLAUDE_CONFIG_DIR",
    // Other tools read the project's file too, so each applies the blocks of all.
    project: { file: ".mcp.json", blocks: ["claudecode", "codebuddy", "commandcode", "qoder"] },
    global: { file: ".claude.json", formerly: "{dir}/.claude.json", blocks: ["claudecode"] },
    aliases: ["claudecode-legacy"],
    variables: "${NAME}",
    statesType: "if remote",
    ignoresCwd: true,
  },
  hooks: {
    file: SETTINGS,
    gitignore: false,
    lockable: true,
    defaults: SETTINGS_DEFAULTS,
    projectDir: "CLAUDE_PROJECT_DIR",
    events: `
      sessionStart sessionEnd setup instructionsLoaded configChange beforeSubmitPrompt userPromptExpansion
      preToolUse postToolUse postToolUseFailure postToolBatch permissionRequest permissionDenied
      notification messageDisplay elicitation elicitationResult stop stopFailure preCompact postCompact
      subagentStart subagentStop teammateIdle taskCreated taskCompleted
      worktreeCreate worktreeRemove cwdChanged fileChanged directoryAdded
      preModelSwitch postModelSwitch preSkillShellCommand`,
    noMatcherOn: `
      beforeSubmitPrompt stop worktreeCreate worktreeRemove messageDisplay postToolBatch
      taskCreated taskCompleted teammateIdle cwdChanged`,
    takesClaudeNames: "always",
    types: "command prompt http agent mcp_tool",
    before: "once async asyncRewake continueOnBlock if statusMessage shell args",
    after: "url headers allowedEnvVars server tool input model",
    failClosed: { key: "onFailure", value: "block" },
  },
  permissions: { ...permissions, file: SETTINGS },
  ignore: {
    file: SETTINGS,
    global: false,
    keys: ["permissions", "deny"],
    tool: "Read",
    exempts: true,
    empty: { permissions: {} },
    defaults: SETTINGS_DEFAULTS,
    adapter: byFileMode,
  },
});

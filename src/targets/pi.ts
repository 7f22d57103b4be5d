import {
  asData,
  childOf,
  defineTarget,
  EVERYTHING,
  listed,
  type OwnCode,
  type Rule,
  ruleFiles,
} from "./kit.ts";
import { EXTENSION } from "./pi/extension.ts";
import { withGuard } from "./pi/guard.ts";

const isOverriding = ({ frontmatter }: Rule): boolean => asData(frontmatter.pi).contextFile === "override";

/** Pi loads `AGENTS.override.md` in place of `AGENTS.md`. */
const withOverride: OwnCode<"rules"> = (at, declared) => {
  const override = childOf(at.global ? at.dir : "", "AGENTS.override.md");
  const usual = ruleFiles(at, declared);
  const rootKeys = { targets: [at.id], globs: [EVERYTHING], pi: { contextFile: "override" } };
  const overriding = ruleFiles(at, { ...declared, root: override, rootKeys });
  return {
    claims: [...usual.claims, { kind: "file", path: override }],
    emit(rules, context) {
      const asking = rules.filter(isOverriding);
      if (asking.some(({ frontmatter }) => frontmatter.root)) return overriding.emit(rules, context);
      if (asking.length > 0) {
        const names = listed(asking.map(({ name }) => name));
        context.note("notice", `"pi.contextFile" counts on a root rule only, not on ${names}`);
      }
      return usual.emit(rules, context);
    },
    ingest: (context) => (at.tree.kind(override) ? overriding : usual).ingest(context),
  };
};

export default defineTarget({
  id: "pi",
  name: "Pi Coding Agent",
  dir: { project: ".pi", global: ".pi/agent", globalEnv: "PI_CODING_AGENT_DIR" },
  tools: { bash: "bash", read: "read", write: "write", edit: "edit", grep: "grep", glob: "find", ls: "ls" },
  loading: { alsoReads: { skills: ".agents/skills" }, fallsBackOn: "CLAUDE.md" },
  rules: {
    root: "AGENTS.md",
    channels: [{ path: "{dir}/APPEND_SYSTEM.md", setting: ["systemPrompt", "append"] }],
    adapter: withOverride,
  },
  commands: { dir: "{dir}/prompts", fields: "argument-hint" },
  skills: {
    dir: "{dir}/skills",
    fields: "allowed-tools disable-model-invocation license compatibility metadata *",
    spacedTools: true,
  },
  hooks: {
    file: "{dir}/extensions/rulesync-hooks.ts",
    events: `
      sessionStart sessionEnd beforeSubmitPrompt preModelInvocation postModelInvocation stop
      preToolUse postToolUse postToolUseFailure preCompact postCompact notification`,
    keepsEventNames: true,
    matcherOn: "preToolUse postToolUse postToolUseFailure",
    program: EXTENSION,
  },
  permissions: {
    file: "{dir}/settings.json",
    dedicated: true,
    adapter: withGuard,
    only: [],
    lists: {},
    settings: { keys: { defaultTools: "strings" } },
  },
});

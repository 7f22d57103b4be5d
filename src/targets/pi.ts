import { asData } from "../base/data.ts";
import { listed } from "../base/words.ts";
import type { Support } from "../features/adapter.ts";
import { commandFiles } from "../features/commands/files.ts";
import { hookPlugin, SHELL_RUNNER } from "../features/hooks/plugin.ts";
import { nameTable, words } from "../features/name-lists.ts";
import { EVERYTHING } from "../features/rules/activation.ts";
import type { Rule } from "../features/rules/mod.ts";
import { ruleFiles } from "../features/rules/rule-files.ts";
import { skillFolders } from "../features/skills/folders.ts";
import { MANUAL_ONLY, PACKAGING } from "../features/skills/mod.ts";
import { SPACED_TOOLS } from "../features/skills/standard.ts";
import type { Target } from "./target.ts";
import { permissions } from "./permissions/pi.ts";

const isOverriding = ({ frontmatter }: Rule): boolean => asData(frontmatter.pi).contextFile === "override";

const rules: Support<"rules"> = (at) => {
  const base = at.global ? ".pi/agent/AGENTS" : "AGENTS";
  const override = `${base}.override.md`;
  const channels = [{
    path: `${at.global ? ".pi/agent" : ".pi"}/APPEND_SYSTEM.md`,
    setting: ["systemPrompt", "append"] as const,
  }];
  const usual = ruleFiles(at, { root: `${base}.md`, channels });
  const overriding = ruleFiles(at, {
    root: override,
    rootKeys: { targets: [at.id], globs: [EVERYTHING], pi: { contextFile: "override" } },
    channels,
  });
  return {
    claims: [...usual.claims, { kind: "file", path: override }],
    emit(rules, context) {
      const asking = rules.filter(isOverriding);
      if (asking.some(({ frontmatter }) => frontmatter.root)) return overriding.emit(rules, context);
      if (asking.length > 0) {
        context.note(
          "notice",
          `"pi.contextFile" counts on a root rule only, not on ${listed(asking.map(({ name }) => name))}`,
        );
      }
      return usual.emit(rules, context);
    },
    // Pi loads the override in place of AGENTS.md.
    ingest: (context) => (at.tree.kind(override) ? overriding : usual).ingest(context),
  };
};

const PI_EXTENSION = `${SHELL_RUNNER}
export default function (pi) {
  const on = (native, name, { when = () => true, refuse = () => {} } = {}) => {
    if (!HOOKS[name]) return;
    pi.on(native, async (event, ctx) => {
      if (!when(event)) return;
      const payload = { hook_event_name: name, tool_name: event?.toolName, tool_input: event?.input, prompt: event?.text };
      const reason = await fire(name, [event?.toolName], (hook) => runInShell(hook, payload, ctx?.cwd));
      return reason && refuse(reason, ctx);
    });
  };
  on("session_start", "sessionStart");
  on("session_shutdown", "sessionEnd");
  on("agent_end", "stop");
  on("context", "preModelInvocation");
  on("message_end", "postModelInvocation", { when: (event) => event.message?.role === "assistant" });
  on("session_before_compact", "preCompact");
  on("session_compact", "postCompact");
  on("ui_prompt_start", "notification");
  on("tool_call", "preToolUse", { refuse: (reason) => ({ block: true, reason }) });
  on("tool_result", "postToolUse");
  on("tool_result", "postToolUseFailure", { when: (event) => event.isError });
  on("input", "beforeSubmitPrompt", {
    when: (event) => event.source !== "extension",
    refuse: (reason, ctx) => {
      if (ctx?.hasUI) ctx.ui.notify(reason, "error");
      else console.error(reason);
      return { action: "handled" };
    },
  });
}
`;

export const pi: Target = {
  id: "pi",
  name: "Pi Coding Agent",
  features: {
    rules,
    commands: (at) =>
      commandFiles(at, { dir: at.global ? ".pi/agent/prompts" : ".pi/prompts", fields: ["argument-hint"] }),
    skills: (at) =>
      skillFolders(at, {
        dir: at.global ? ".pi/agent/skills" : ".pi/skills",
        fields: ["allowed-tools", MANUAL_ONLY, ...PACKAGING, "*"],
        ...SPACED_TOOLS,
      }),
    hooks: (at) =>
      hookPlugin(at, {
        path: `${at.global ? ".pi/agent" : ".pi"}/extensions/rulesync-hooks.ts`,
        events: nameTable(`
          sessionStart sessionEnd beforeSubmitPrompt preModelInvocation postModelInvocation stop
          preToolUse postToolUse postToolUseFailure preCompact postCompact notification
        `),
        matcherOn: words("preToolUse postToolUse postToolUseFailure"),
        tools: { builtin: nameTable("Bash=bash Read=read Write=write Edit=edit Grep=grep Glob=find LS=ls") },
        fields: ["timeout", "env"],
        program: PI_EXTENSION,
      }),
    permissions,
  },
};

import { asData, asStrings, asText, defined, nonEmpty, omit, pick } from "../base/data.ts";
import type { Support } from "../features/adapter.ts";
import { commandFiles } from "../features/commands/files.ts";
import { pascalEvents } from "../features/hooks/events.ts";
import { groupedHooks } from "../features/hooks/hook-file.ts";
import { ignoreFile } from "../features/ignore/families.ts";
import { USUAL_TRANSPORTS } from "../features/mcp/dialect.ts";
import { serverMap } from "../features/mcp/server-map.ts";
import { connectionOf } from "../features/mcp/server.ts";
import { words } from "../features/name-lists.ts";
import { EVERYTHING, isUniversal, onDemand } from "../features/rules/activation.ts";
import { globsIn } from "../features/rules/globs.ts";
import type { RuleDialect } from "../features/rules/layout.ts";
import { ruleFiles } from "../features/rules/rule-files.ts";
import { NAME_LAST } from "../features/skills/dialect.ts";
import { skillFolders } from "../features/skills/folders.ts";
import type { Target } from "./target.ts";
import { permissions } from "./permissions/continue.ts";

const RULE_DIALECT: RuleDialect = {
  expresses: ["globs", "requested", "manual"],
  keys: ["name", "description", "globs", "regex", "alwaysApply"],
  write({ frontmatter }, { when, globs }) {
    const own = asData(frontmatter.continue);
    const patterns = nonEmpty(globsIn(own.globs)) ?? globs;
    return {
      name: own.name,
      description: own.description ?? frontmatter.description,
      globs: own.alwaysApply === true || patterns.every(isUniversal) ? undefined : patterns,
      regex: nonEmpty(asStrings(own.regex)),
      alwaysApply: own.alwaysApply ?? (when === "requested" || when === "manual" ? false : undefined),
    };
  },
  read(header) {
    const description = asText(header.description);
    const globs = nonEmpty(globsIn(header.globs));
    const regex = nonEmpty(asStrings(header.regex));
    const isOptional = header.alwaysApply === false;
    return {
      description,
      globs: globs ?? (isOptional ? [] : [EVERYTHING]),
      activation: isOptional && !globs && !regex ? onDemand(description) : undefined,
      continue: nonEmpty(defined({ ...pick(header, ["alwaysApply", "name"]), regex })),
    };
  },
};

const hooks: Support<"hooks"> = (at) =>
  groupedHooks(at, {
    path: ".continue/settings.json",
    settings: true,
    events: pascalEvents(`
      sessionStart sessionEnd beforeSubmitPrompt preToolUse postToolUse postToolUseFailure permissionRequest
      stop subagentStart subagentStop preCompact notification configChange teammateIdle taskCompleted
      worktreeCreate worktreeRemove
    `),
    noMatcherOn: words("beforeSubmitPrompt stop teammateIdle taskCompleted worktreeCreate worktreeRemove"),
    tools: { builtin: { WebFetch: "Fetch" } },
    types: ["command", "prompt", "http", "agent"],
    before: "once async statusMessage",
    after: "url headers allowedEnvVars model",
    projectDir: "CONTINUE_PROJECT_DIR",
  });

export const continueDev: Target = {
  id: "continue",
  name: "Continue",
  status: "deprecated",
  features: {
    rules: (at) =>
      ruleFiles(at, {
        root: at.global ? ".continue/rules/AGENTS.md" : "AGENTS.md",
        folder: ".continue/rules",
        dialect: RULE_DIALECT,
      }),
    commands: (at) =>
      commandFiles(at, {
        dir: ".continue/prompts",
        write: ({ frontmatter, body }, { stem }) => ({
          frontmatter: { name: stem, ...frontmatter, invokable: true },
          body,
        }),
        read: ({ frontmatter, body }, { name }) => ({
          frontmatter: omit(frontmatter, frontmatter.name === name ? ["name", "invokable"] : ["invokable"]),
          body,
        }),
      }),
    skills: (at) =>
      skillFolders(at, {
        dir: ".continue/skills",
        fields: NAME_LAST,
        folderFollowsName: true,
      }),
    mcp: (at) =>
      serverMap(at, {
        file: ".continue/mcpServers/mcp.json",
        transports: USUAL_TRANSPORTS,
        write: (server, { transport }) => ({ type: transport, ...connectionOf(server) }),
      }),
    hooks,
    permissions,
    ignore: (at) => ignoreFile(at, at.global ? ".continue/.continueignore" : ".continueignore"),
  },
};

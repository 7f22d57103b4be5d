import * as v from "valibot";
import { defined } from "../../base/data.ts";
import { RulesyncError } from "../../base/errors.ts";
import { nearest } from "../../base/words.ts";
import { FEATURE_NAMES } from "../../config/features.ts";
import { TRANSPORTS } from "../../config/sources.ts";
import { operation, optional, type Outcome } from "../operation.ts";
import { configPath, list } from "../sync/fields.ts";
import { failingAs, token } from "./common.ts";
import type { InstallData } from "./install.ts";
import { viewInstall } from "./views.ts";

const input = v.strictObject({
  source: optional(v.string(), {
    positional: true,
    description:
      "A feature to start a file for, such as rule or mcp, or a source: owner/repo, a URL or a ./folder",
  }),
  template: optional(v.string(), { description: "Start from this template: see `templates list`" }),
  name: optional(v.string(), { description: "The name of a new rule, command, subagent, skill or check" }),
  force: optional(v.boolean(), { short: "f", description: "Replace the feature's file, after a backup" }),
  list: optional(v.boolean(), { description: "Show what the source has, and write nothing" }),
  features: optional(v.array(v.picklist([...FEATURE_NAMES, "*"])), {
    description: "The features to take from a baseline; * leaves out mcp, hooks and permissions",
  }),
  exclude: optional(list, { description: "What to leave out, such as rules/legacy or mcp/tracker" }),
  skills: optional(list, { description: "The source's skills to install, or *" }),
  rules: optional(list, { description: "The source's rules to install, or *" }),
  commands: optional(list, { description: "The source's commands to install, or *" }),
  subagents: optional(list, { description: "The source's subagents to install, or *" }),
  transport: optional(v.picklist(TRANSPORTS), {
    description: "How to reach the source, if its address does not tell",
  }),
  ref: optional(v.string(), { short: "r", description: "A branch, tag or commit; a version or dist-tag" }),
  path: optional(v.string(), {
    short: "p",
    description: "The source's folder of skills; with --features, the baseline's",
  }),
  rulesPath: optional(v.string(), { description: "The source's folder of rules; by default rules" }),
  commandsPath: optional(v.string(), { description: "The source's folder of commands; by default commands" }),
  subagentsPath: optional(v.string(), {
    description: "The source's folder of subagents; by default subagents",
  }),
  registry: optional(v.string(), { description: "The address of an npm registry" }),
  tokenEnv: optional(v.string(), { description: "The variable that holds the registry's token" }),
  token,
  configPath,
});

export const add = operation({
  name: "add",
  summary: "Start a source file, or declare a shared source and install it",
  input,
  writes: true,
  previews: ({ list }) => Boolean(list),
  view: (data, style) => viewInstall(data as InstallData, style),
  run: ({ source, template, name, force, ...options }, context) =>
    failingAs("ADD_FAILED", async (): Promise<Outcome<object>> => {
      if (template !== undefined && source === undefined && Object.keys(defined(options)).length === 0) {
        const { showTemplate } = await import("../../workspace/templates/mod.ts");
        const { runScaffold } = await import("./run-scaffold.ts");
        const starter = (name: string): string => showTemplate(template, name).content;
        return runScaffold(
          showTemplate(template).feature,
          { name: name ?? template, force, starter },
          context,
        );
      }
      if (template !== undefined || source === undefined) {
        throw new RulesyncError("Give either <source> or --template", {
          code: "VALIDATION_FAILED",
          hint: "For example: rulesync add rule --name style, or rulesync add --template go",
        });
      }
      const word = source.toLowerCase();
      const feature = FEATURE_NAMES.find((feature) => feature === word || feature === `${word}s`);
      if (feature && Object.keys(defined(options)).length === 0) {
        return (await import("./run-scaffold.ts")).runScaffold(feature, { name, force }, context);
      }
      if (!feature && !options.transport && !/[/:\\]|^\.\.?$/.test(source)) {
        const meant = nearest(word, FEATURE_NAMES);
        throw new RulesyncError(`"${source}" is neither a feature nor a repository`, {
          hint: meant
            ? `Did you mean "${meant}"?`
            : `Give owner/repo, a ./folder, a package with --transport npm, or one of: ${
              FEATURE_NAMES.join(", ")
            }`,
        });
      }
      if (name !== undefined || force) {
        throw new RulesyncError(
          "--name and --force go with a feature, and not with a source or its options",
          {
            hint: "For example: rulesync add rule --name style",
          },
        );
      }
      const { token, configPath, list, ...entry } = options;
      if (list) return (await import("./run-list.ts")).runList(defined({ source, ...entry }), token, context);
      return (await import("./run-add.ts")).runAdd(
        defined({ source, ...entry }),
        { token, configPath },
        context,
      );
    }),
});

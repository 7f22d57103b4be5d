import * as v from "valibot";
import { operation, optional } from "../operation.ts";
import { configPath, dryRun, features, global, list, targets } from "./fields.ts";
import { viewGenerate } from "./generate-view.ts";

const flag = (description: string) => optional(v.boolean(), { description });

const input = v.strictObject({
  targets,
  features,
  delete: flag("Also remove, after a backup, what else is in the managed folders and lists"),
  outputRoots: optional(list, { short: "o", path: true, description: "Folders to generate into" }),
  inputRoots: optional(list, {
    variadic: true,
    path: true,
    description: "Source trees; later ones are laid over earlier ones",
  }),
  inputRoot: optional(v.string(), {
    path: true,
    description: "Deprecated: the parent of a .rulesync folder",
  }),
  configPath,
  global,
  simulateCommands: flag("Write commands for tools that have none"),
  simulateSubagents: flag("Write subagents for tools that have none"),
  simulateSkills: flag("Write skills for tools that have none"),
  retireTargets: optional(list, {
    description: "Remove the outputs of tools that are no longer used; needs --features",
  }),
  dryRun,
  check: flag("Fail when a file is out of date, and write nothing"),
  strict: flag("Fail, and write nothing, when a tool would not enforce a restriction"),
  staged: optional(v.boolean(), {
    description: "With --check or --diff: judge what is staged in Git, for a commit hook",
    cliOnly: "It reads the whole repository",
  }),
  diff: flag("Show the changes as a unified diff, and write nothing"),
  watch: optional(v.boolean(), {
    short: "w",
    description: "Generate again whenever a source changes",
    cliOnly: "It never returns",
  }),
});

export type GenerateInput = v.InferOutput<typeof input>;

export const generate = operation({
  name: "generate",
  summary: "Write each tool's files from the sources",
  input,
  writes: true,
  previews: ({ dryRun, check, diff }) => Boolean(dryRun || check || diff),
  run: async (input, context) => (await import("./run-generate.ts")).runGenerate(input, context),
  view: viewGenerate,
});

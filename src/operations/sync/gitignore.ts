import * as v from "valibot";
import { count } from "../../base/words.ts";
import { operation } from "../operation.ts";
import { features, targets } from "./fields.ts";

export const gitignore = operation({
  name: "gitignore",
  summary: "List the generated files in .gitignore",
  input: v.strictObject({ targets, features }),
  writes: true,
  async run(input, context) {
    const [{ commit }, { planGitignore }] = await Promise.all([
      import("../../engine/state/apply.ts"),
      import("../../engine/gitignore.ts"),
    ]);
    const { changes, entriesAdded, alreadyExisted, entriesRemoved, gitexcludePath } = await commit(
      context,
      "gitignore",
      () => planGitignore(context, input),
    );
    const [gitignorePath, gitattributesPath] = [`${context.cwd}/.gitignore`, `${context.cwd}/.gitattributes`];
    const files = changes.map(({ label }) => label).join(" and ");
    return {
      data: {
        entriesAdded,
        gitignorePath,
        gitattributesPath,
        gitexcludePath,
        alreadyExisted,
        entriesRemoved,
      },
      message: files
        ? `Updated ${files}: ${
          count(entriesAdded.length, "entry", "entries")
        } added, ${entriesRemoved.length} removed`
        : "The entries are up to date",
    };
  },
  view: ({ entriesAdded, entriesRemoved }, { green, red }, { verbose }) =>
    verbose
      ? [
        ...entriesAdded.map((entry) => `${green("+")} ${entry}`),
        ...entriesRemoved.map((entry) => `${red("-")} ${entry}`),
      ].join("\n")
      : "",
});

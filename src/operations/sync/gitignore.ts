import * as v from "valibot";
import { childOf } from "../../base/paths.ts";
import { count, listed } from "../../base/words.ts";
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
      import("../../engine/gitignore/plan.ts"),
    ]);
    const { changes, entriesAdded, alreadyExisted, entriesRemoved, stillTracked, gitexcludePath } =
      await commit(
        context,
        "gitignore",
        () => planGitignore(context, input),
      );
    if (stillTracked.length > 0) {
      context.warn(
        "These outputs are tracked by Git, so ignoring them has no effect until you run " +
          `\`git rm -r --cached\` on them: ${listed(stillTracked, 40)}`,
      );
    }
    const [gitignorePath, gitattributesPath] = [".gitignore", ".gitattributes"].map((name) =>
      childOf(context.cwd, name)
    );
    const files = changes.map(({ label }) => label).join(" and ");
    return {
      data: {
        entriesAdded,
        gitignorePath,
        gitattributesPath,
        gitexcludePath,
        alreadyExisted,
        entriesRemoved,
        stillTracked,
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

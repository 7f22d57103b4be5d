import * as v from "valibot";
import { count } from "../../base/words.ts";
import { operation, optional } from "../operation.ts";
import { list } from "./fields.ts";
import { fileChanges, SHORT_LIST, viewChanges } from "./report.ts";

export const init = operation({
  name: "init",
  summary: "Set up .rulesync/, adopting the tools' files that are already here",
  input: v.strictObject({
    targets: optional(list, { short: "t", description: "The tools to set up, such as claudecode,cursor" }),
  }),
  writes: true,
  async run({ targets }, context) {
    const [{ commit }, { planInit }] = await Promise.all([
      import("../../engine/state/apply.ts"),
      import("../../engine/init.ts"),
    ]);
    const { changes, skipped, adopted, seededFrom } = await commit(
      context,
      "init",
      () => planInit(context, targets),
    );
    const created = changes.filter(({ before }) => !before).map(({ label }) => label);
    const done = adopted.length > 0 ? `Adopted ${adopted.join(", ")} and wrote` : "Wrote";
    const seeded = seededFrom ? `Seeded targets and features from ${seededFrom}. ` : "";
    return {
      data: { created, skipped, adopted, seededFrom, changes: fileChanges(changes) },
      message: changes.length > 0
        ? `${seeded}${done} ${count(changes.length, "file")}. Next: rulesync generate`
        : "Already set up",
    };
  },
  view: ({ changes }, style, { verbose }) =>
    verbose || changes.length <= SHORT_LIST ? viewChanges(changes, style) : "",
});

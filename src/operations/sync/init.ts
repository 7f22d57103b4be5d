import * as v from "valibot";
import { listed } from "../../base/words.ts";
import { operation, optional } from "../operation.ts";
import { group, sections } from "../workspace/table.ts";
import { dryRun, list } from "./fields.ts";
import { SHORT_LIST, viewChanges } from "./report.ts";
import { viewLacks } from "./share-view.ts";

export const init = operation({
  name: "init",
  summary: "Set up .rulesync/, adopting the tools' files that are already here",
  input: v.strictObject({
    targets: optional(list, { short: "t", description: "The tools to set up, such as claudecode,cursor" }),
    dryRun,
  }),
  writes: true,
  previews: ({ dryRun }) => Boolean(dryRun),
  async run(input, context) {
    return await (await import("./run-init.ts")).runInit(input, context);
  },
  view({ changes, leftAlone, lacks, dryRun }, style, detail) {
    const isListed = detail.verbose || dryRun || changes.length <= SHORT_LIST;
    const left = leftAlone.map(({ path, entries, reason }) =>
      `${path}${entries ? ` (${listed(entries, 3)})` : ""} ${reason}`
    );
    return sections(
      isListed ? viewChanges(changes, style, dryRun) : "",
      group("Left alone:", left, detail),
      viewLacks(lacks, detail),
    );
  },
});

import * as v from "valibot";
import { operation, optional } from "../operation.ts";
import { dryRun, list } from "./fields.ts";
import { viewShare } from "./share-view.ts";

export const share = operation({
  name: "share",
  summary: "Offer sources to the configured tools that lack them",
  input: v.strictObject({
    sources: optional(list, {
      positional: true,
      description: "Such as skills, rules/style or mcp/docs. By default, all that neither runs nor grants",
    }),
    targets: optional(list, {
      short: "t",
      description: "The tools that get them. By default, all configured",
    }),
    layout: optional(v.picklist(["shared", "separate"]), { description: "Also set the config's layout" }),
    dryRun,
  }),
  writes: true,
  previews: ({ dryRun }) => Boolean(dryRun),
  async run(input, context) {
    return await (await import("./run-share.ts")).runShare(input, context);
  },
  view: viewShare,
});

import * as v from "valibot";
import type { SourceStatus } from "../../remote/outdated.ts";
import type { ReviewedChange } from "../../remote/review.ts";
import { operation, optional } from "../operation.ts";
import { configPath } from "../sync/fields.ts";
import { failingAs, token } from "./common.ts";
import { viewInstall } from "./views.ts";

const input = v.strictObject({
  source: optional(v.string(), { positional: true, description: "With --update, the one source to move" }),
  mode: optional(v.picklist(["rulesync", "apm", "gh"]), {
    description: "The layout to install; by default rulesync",
  }),
  update: optional(v.boolean(), {
    description: "Move every source to its newest revision, and list what changed",
  }),
  diff: optional(v.boolean(), {
    description: "Show what the lock would take in as a diff, and write nothing",
  }),
  frozen: optional(v.boolean(), {
    description: "Install what the lock file says, and fail if it falls short",
  }),
  outdated: optional(v.boolean(), { description: "Tell which sources are behind, and write nothing" }),
  token,
  configPath,
});

export type InstallInput = v.InferOutput<typeof input>;

/** The mode's counts, or with `outdated` each source's status. */
export interface InstallData {
  sources?: SourceStatus[];
  upToDate?: boolean;
  /** What a change of the lock adds, changes and removes. */
  changes?: ReviewedChange[];
  diff?: string;
  [count: string]: unknown;
}

export const install = operation({
  name: "install",
  summary: "Install the declared sources",
  input,
  writes: true,
  previews: ({ outdated, diff }) => Boolean(outdated || diff),
  run: (input, context) =>
    failingAs("INSTALL_FAILED", async () => (await import("./run-install.ts")).runInstall(input, context)),
  view: viewInstall,
});

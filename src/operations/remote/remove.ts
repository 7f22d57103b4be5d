import * as v from "valibot";
import { operation, required } from "../operation.ts";
import { configPath } from "../sync/fields.ts";
import { failingAs, token } from "./common.ts";
import { viewInstall } from "./views.ts";

const input = v.strictObject({
  source: required(v.string(), {
    positional: true,
    description: "The source as it is declared; its ref may be left out",
  }),
  token,
  configPath,
});

export const remove = operation({
  name: "remove",
  summary: "Take a shared source out of the config and the lock, with what it installed",
  input,
  writes: true,
  run: ({ source, ...options }, context) =>
    failingAs(
      "REMOVE_FAILED",
      async () => (await import("./run-remove.ts")).runRemove(source, options, context),
    ),
  view: viewInstall,
});

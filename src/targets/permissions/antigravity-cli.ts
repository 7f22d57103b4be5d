import * as v from "valibot";
import { pick } from "../../base/data.ts";
import type { Support } from "../../features/adapter.ts";
import { knownSettings } from "../../features/permissions/settings.ts";
import { antigravityPermissions } from "./antigravity.ts";

export const permissions: Support<"permissions"> = (at) => {
  if (!at.global) return undefined;
  const fields = {
    toolPermission: v.picklist(["request-review", "proceed-in-sandbox", "always-proceed", "strict"]),
    enableTerminalSandbox: v.boolean(),
    artifactReviewPolicy: v.picklist(["asks-for-review", "agent-decides", "always-proceed"]),
    allowNonWorkspaceAccess: v.boolean(),
    agentMode: v.picklist(["default", "accept-edits", "plan"]),
  };
  return antigravityPermissions(at, {
    path: ".gemini/antigravity-cli/settings.json",
    schema: v.partial(v.looseObject(fields)),
    settings: {
      emit: (settings, notes) => knownSettings(settings, Object.keys(fields), notes),
      ingest: (file) =>
        pick(
          file,
          Object.entries(fields).filter(([key, field]) => v.is(field, file[key])).map(([key]) => key),
        ),
    },
  });
};

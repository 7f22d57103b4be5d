import * as v from "valibot";
import { pick } from "../../base/data.ts";
import type { Support } from "../../features/adapter.ts";
import { permissionFile } from "../../features/permissions/file.ts";
import { rulesOf } from "../../features/permissions/policy.ts";
import { knownSettings } from "../../features/permissions/settings.ts";
import { noteDropped } from "../../features/permissions/translate.ts";

export const permissions: Support<"permissions"> = (at) =>
  permissionFile(at, {
    path: at.global ? ".pi/agent/settings.json" : ".pi/settings.json",
    claim: { dedicated: true },
    schema: v.looseObject({ defaultTools: v.optional(v.array(v.string())) }),
    emit({ policy, settings }, notes) {
      noteDropped(rulesOf(policy), notes);
      return knownSettings(settings, ["defaultTools"], notes);
    },
    ingest: (file) => ({
      rules: [],
      settings: Array.isArray(file.defaultTools) ? pick(file, ["defaultTools"]) : {},
    }),
  });

import { asData, nonEmpty, omit } from "../../base/data.ts";
import type { Support } from "../../features/adapter.ts";
import { GLOBAL_ONLY, leaveOut } from "../../features/permissions/settings.ts";
import { configFile } from "../opencode/config.ts";
import { opencodePermissions } from "../shared/opencode/permissions.ts";

export const permissions: Support<"permissions"> = (at) =>
  opencodePermissions(at, {
    path: configFile(at, "kilo"),
    keys: { agent: "task", notebookedit: "notebook_edit" },
    settings: {
      emit(settings, notes) {
        // A project may only tighten the sandbox.
        const loosening = at.global
          ? []
          : Object.keys(omit(asData(settings.sandbox), ["enabled", "network"]));
        return {
          sandbox: leaveOut(settings, loosening.map((key) => `sandbox.${key}`), GLOBAL_ONLY, notes).sandbox,
        };
      },
      ingest: (file) => ({ sandbox: nonEmpty(asData(file.sandbox)) }),
    },
  });

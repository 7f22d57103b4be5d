import { pick } from "../../base/data.ts";
import type { Support } from "../../features/adapter.ts";
import { words } from "../../features/name-lists.ts";
import { ruleList, withPersonalFile } from "../../features/permissions/file.ts";
import { commandLists } from "../../features/permissions/lists.ts";
import { keysSet, noteTrusting } from "../../features/permissions/settings.ts";

const SETTINGS = ".factory/settings.json";
const LOCAL_SETTINGS = ".factory/settings.local.json";

const DROID_SECURITY = words(`
  commandBlocklist networkPolicy sandbox mcpPolicy enableDroidShield sessionDefaultSettings
  maxAutonomyLevel subagentAutonomyLevel interactionMode mcpAutonomyOverrides extraKnownMarketplaces
  enabledPlugins hooksDisabled disabledSkills modelPolicy missionPolicy
`);
const DROID_TRUST = ["hooks", "extraKnownMarketplaces", "enabledPlugins", "mcpAutonomyOverrides"];

export const permissions: Support<"permissions"> = (at) =>
  withPersonalFile(
    at,
    LOCAL_SETTINGS,
    commandLists(at, {
      path: SETTINGS,
      claim: { collections: [ruleList(["commandBlocklist"], "deny")] },
      lists: { allow: ["commandAllowlist"], deny: ["commandDenylist"] },
      sorted: true,
      fields: DROID_SECURITY,
      settings: {
        first: true,
        emit(settings, notes) {
          noteTrusting(keysSet(settings, DROID_TRUST), notes);
          return settings;
        },
        ingest: (file) => pick(file, DROID_SECURITY),
      },
    }),
  );

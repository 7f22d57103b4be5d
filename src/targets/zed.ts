import { isData, omit, pick } from "../base/data.ts";
import type { Place, Support } from "../features/adapter.ts";
import { ignoreList } from "../features/ignore/families.ts";
import { serverMap } from "../features/mcp/server-map.ts";
import { connectionOf, optionsOf } from "../features/mcp/server.ts";
import { words } from "../features/name-lists.ts";
import { rename } from "../features/reshape.ts";
import { ruleFiles } from "../features/rules/rule-files.ts";
import { SHARED_SKILLS, skillFolders } from "../features/skills/folders.ts";
import { MANUAL_ONLY } from "../features/skills/mod.ts";
import { standardViolation } from "../features/skills/standard.ts";
import type { Target } from "./target.ts";
import { permissions } from "./permissions/zed.ts";

const userDir = (at: Place): string => at.os === "win32" ? "AppData/Roaming/Zed" : ".config/zed";
const settingsFile = (at: Place): string => `${at.global ? userDir(at) : ".zed"}/settings.json`;

const NOT_FOR_ZED = words("alwaysAllow trust cwd networkTimeout tools kiroAutoApprove kiroAutoBlock");

const mcp: Support<"mcp"> = (at) =>
  serverMap(at, {
    file: settingsFile(at),
    keys: ["context_servers"],
    dedicated: at.global,
    transports: ["stdio", "http"],
    // An entry with no transport configures a server that an extension provides.
    takesBare: true,
    off: "enabled",
    variables: "inherited",
    write: (server) => ({
      ...omit(optionsOf(server), [...NOT_FOR_ZED, "env", "headers", "timeout", "disabled"]),
      ...connectionOf(server),
      ...pick(server, ["timeout", "disabled"]),
    }),
    // Older settings hold the command as an object.
    read: (entry) =>
      isData(entry.command) ? { ...entry, ...rename(entry.command, { path: "command" }) } : entry,
  });

export const zed: Target = {
  id: "zed",
  name: "Zed",
  features: {
    rules: (at) =>
      ruleFiles(at, {
        root: at.global ? `${userDir(at)}/AGENTS.md` : ".rules",
      }),
    skills: (at) =>
      skillFolders(at, { dir: SHARED_SKILLS, fields: [MANUAL_ONLY, "*"], objection: standardViolation }),
    mcp,
    permissions,
    ignore: (at) =>
      ignoreList(at, { path: settingsFile(at), keys: ["private_files"], empty: at.global ? {} : undefined }),
  },
};

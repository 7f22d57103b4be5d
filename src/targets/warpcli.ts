import {
  asData,
  type Data,
  defineTarget,
  expressionReader,
  type Found,
  type Input,
  nest,
  pick,
  textsOf,
} from "./kit.ts";
import warp from "./warp.ts";

const PROFILE = ["agents", "execution_profiles", "default"];
const BYPASS = "auto_approve_bypasses_command_denylist";

function readExpressions(_file: Data, { listed }: Input): Found {
  const reader = expressionReader();
  return { rules: listed.map(reader.read), ...reader.enforcement() };
}

export default defineTarget({
  id: "warpcli",
  name: "Warp CLI",
  dir: {
    project: "",
    global: ".config/warp-terminal/cli",
    macos: ".warp_cli",
    windows: "AppData/Local/warp/Warp/config/cli",
  },
  mcp: { ...warp.mcp, project: false },
  permissions: {
    ...pick({ ...warp.permissions }, ["only", "restate", "commands", "prompts", "entries", "sorted"]),
    project: false,
    file: "{dir}/settings.toml",
    lists: { allow: [...PROFILE, "command_allowlist"], deny: [...PROFILE, "command_denylist"] },
    settings: {
      keys: { execution_profile: "table", [BYPASS]: "boolean" },
      held: "execution_profile",
      places: { [BYPASS]: ["agents", "warp_agent", "other", BYPASS] },
    },
    render({ rules, settings, note }) {
      if (textsOf(rules, "deny")) note("notice", "The deny rules replace the tool's built-in deny list");
      return nest(PROFILE, asData(settings.execution_profile));
    },
    read: readExpressions,
  },
});

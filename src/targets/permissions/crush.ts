import { asStrings, type Data, nonEmpty, valueAt } from "../../base/data.ts";
import type { Place, Support } from "../../features/adapter.ts";
import { permissionFile, ruleList } from "../../features/permissions/file.ts";
import {
  isMcp,
  mcpTool,
  toolLevels,
  toolNames,
  toolsAt,
  wholeTools,
} from "../../features/permissions/levels.ts";
import { ALL_TOOLS, type Permission, spreadRules } from "../../features/permissions/policy.ts";
import { readData } from "../../features/read-data.ts";
import { firstFile } from "../../host/tree.ts";

const CONFIG = "crush.json";
const HIDDEN_CONFIG = ".crush.json";

function configFile(at: Place): string {
  return at.global ? `.config/crush/${CONFIG}` : firstFile(at.tree, [HIDDEN_CONFIG]) ?? CONFIG;
}

const ALLOWED_TOOLS = ["permissions", "allowed_tools"];
const DISABLED_TOOLS = ["options", "disabled_tools"];
const CRUSH_TOOLS = toolNames({ read: "view", webfetch: "fetch" });

/** Only Crush's own tools can be disabled. */
function crushTool({ category, action }: Permission): string | undefined {
  if (!isMcp(category)) return category === ALL_TOOLS ? undefined : CRUSH_TOOLS.toolOf(category);
  const parts = action === "deny" ? undefined : mcpTool(category);
  return parts && `mcp_${parts.join("_")}`;
}

function crushRules(files: Data[]): Permission[] {
  const listed = (keys: string[]): string[] => files.flatMap((file) => asStrings(valueAt(file, keys)));
  // `tool:action` is narrower than any rule of the source.
  const allowed = listed(ALLOWED_TOOLS).filter((tool) => !tool.includes(":"));
  return [
    ...wholeTools(listed(DISABLED_TOOLS), CRUSH_TOOLS.categoryOf, "deny"),
    ...wholeTools(allowed, CRUSH_TOOLS.categoryOf, "allow"),
  ];
}

export const permissions: Support<"permissions"> = (at) => {
  const path = configFile(at);
  // Crush joins the lists of both files.
  const beside = path === HIDDEN_CONFIG ? CONFIG : undefined;
  const adapter = permissionFile(at, {
    path,
    claim: { collections: [ruleList(ALLOWED_TOOLS, "allow"), ruleList(DISABLED_TOOLS, "deny")] },
    emit({ policy }, notes) {
      const rules = spreadRules(policy, ["bash", "read", "edit", "write", "grep", "glob", "webfetch"]);
      const levels = toolLevels(rules, { toolOf: crushTool }, notes);
      if (beside && crushRules([readData(at.tree, beside)]).length > 0) {
        notes.note("notice", `The tool lists in ${beside} also apply`);
      }
      const [allowed, disabled] = [nonEmpty(toolsAt(levels, "allow")), nonEmpty(toolsAt(levels, "deny"))];
      return {
        permissions: allowed && { allowed_tools: allowed },
        options: disabled && { disabled_tools: disabled },
      };
    },
    ingest: (file) => ({ rules: crushRules([beside ? readData(at.tree, beside) : {}, file]) }),
  });
  return beside
    ? { ...adapter, claims: [...adapter.claims, { kind: "shared", path: beside, importOnly: true }] }
    : adapter;
};

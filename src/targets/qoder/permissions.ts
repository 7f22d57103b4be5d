import { COMMON_TOOLS, type Declared, hostOf, isCatchAll, isRestriction } from "../kit.ts";

export const permissions: Declared<"permissions"> = {
  file: "{dir}/settings.json",
  personal: "{dir}/settings.local.json",
  tools: COMMON_TOOLS,
  patternTools: { write: "Edit" },
  only: "bash read edit write grep glob webfetch websearch agent",
  folds: { write: "edit" },
  commands: "wildcard",
  paths: "gitignore",
  hosts: {
    // It compares the host as it stands, so a restriction on a part of a site takes in the whole site.
    write(rule) {
      const { host, whole } = hostOf(rule.pattern);
      return whole || isRestriction(rule) ? host : undefined;
    },
    matches: ({ pattern }) => isCatchAll(pattern) || !hostOf(pattern).host.includes("*"),
  },
  // No form of a path under `glob` is documented.
  patterns: { glob: "none" },
  mcp: { tool: "mcp__{server}__{tool}", server: "mcp__{server}__*", all: "mcp__*" },
  allTools: "suffices",
  sorted: true,
  settings: {
    keys: {
      outputStyle: "string",
      "general.defaultPermissionMode": "string",
      "tools.core": "strings",
      "tools.exclude": "strings",
      "mcp.allowed": "strings",
      "mcp.excluded": "strings",
      "mcp.enableAllProjectMcpServers": "boolean",
      "mcp.enabledProjectMcpServers": "strings",
      "mcp.lazyLoad": "boolean",
      "agents.overrides": "table",
      "security.disableYoloMode": "boolean",
      agentsMdExcludes: "strings",
      "autoMode.allow": "strings",
      "autoMode.soft_deny": "strings",
      "autoMode.environment": "strings",
    },
    globalOnly: "autoMode",
    denyLists: "tools.exclude mcp.excluded",
    trusting: "mcp.enableAllProjectMcpServers mcp.enabledProjectMcpServers agents.overrides autoMode.allow",
    safe: { "general.defaultPermissionMode": ["default", "plan", "dont_ask", "dontAsk"] },
  },
};

// Written by `deno task derive`.
// deno-fmt-ignore-file
import page0 from "../../../docs/architecture.md" with { type: "text" };
import page1 from "../../../docs/baselines.md" with { type: "text" };
import page2 from "../../../docs/checks.md" with { type: "text" };
import page3 from "../../../docs/cli.md" with { type: "text" };
import page4 from "../../../docs/commands.md" with { type: "text" };
import page5 from "../../../docs/configuration.md" with { type: "text" };
import page6 from "../../../docs/custom-tools.md" with { type: "text" };
import page7 from "../../../docs/doctor.md" with { type: "text" };
import page8 from "../../../docs/hooks.md" with { type: "text" };
import page9 from "../../../docs/hooks-tools.md" with { type: "text" };
import page10 from "../../../docs/ignore.md" with { type: "text" };
import page11 from "../../../docs/import.md" with { type: "text" };
import page12 from "../../../docs/install.md" with { type: "text" };
import page13 from "../../../docs/layout.md" with { type: "text" };
import page14 from "../../../docs/limits.md" with { type: "text" };
import page15 from "../../../docs/mcp.md" with { type: "text" };
import page16 from "../../../docs/mcp-servers.md" with { type: "text" };
import page17 from "../../../docs/monorepos.md" with { type: "text" };
import page18 from "../../../docs/ownership.md" with { type: "text" };
import page19 from "../../../docs/performance.md" with { type: "text" };
import page20 from "../../../docs/permissions.md" with { type: "text" };
import page21 from "../../../docs/permissions-tools.md" with { type: "text" };
import page22 from "../../../docs/plugins.md" with { type: "text" };
import page23 from "../../../docs/rules.md" with { type: "text" };
import page24 from "../../../docs/shared-sources.md" with { type: "text" };
import page25 from "../../../docs/skills.md" with { type: "text" };
import page26 from "../../../docs/subagents.md" with { type: "text" };
import page27 from "../../../docs/switching.md" with { type: "text" };
import page28 from "../../../docs/team.md" with { type: "text" };
import page29 from "../../../docs/tools.md" with { type: "text" };
import page30 from "../../../docs/workspace.md" with { type: "text" };

export const PAGES: Readonly<Record<string, string>> = {
  "architecture": page0,
  "baselines": page1,
  "checks": page2,
  "cli": page3,
  "commands": page4,
  "configuration": page5,
  "custom-tools": page6,
  "doctor": page7,
  "hooks": page8,
  "hooks-tools": page9,
  "ignore": page10,
  "import": page11,
  "install": page12,
  "layout": page13,
  "limits": page14,
  "mcp": page15,
  "mcp-servers": page16,
  "monorepos": page17,
  "ownership": page18,
  "performance": page19,
  "permissions": page20,
  "permissions-tools": page21,
  "plugins": page22,
  "rules": page23,
  "shared-sources": page24,
  "skills": page25,
  "subagents": page26,
  "switching": page27,
  "team": page28,
  "tools": page29,
  "workspace": page30,
};

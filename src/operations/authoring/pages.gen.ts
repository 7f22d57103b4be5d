// Written by `deno task derive`.
// deno-fmt-ignore-file
import page0 from "../../../docs/architecture.md" with { type: "text" };
import page1 from "../../../docs/checks.md" with { type: "text" };
import page2 from "../../../docs/cli.md" with { type: "text" };
import page3 from "../../../docs/commands.md" with { type: "text" };
import page4 from "../../../docs/configuration.md" with { type: "text" };
import page5 from "../../../docs/custom-tools.md" with { type: "text" };
import page6 from "../../../docs/doctor.md" with { type: "text" };
import page7 from "../../../docs/hooks.md" with { type: "text" };
import page8 from "../../../docs/ignore.md" with { type: "text" };
import page9 from "../../../docs/import.md" with { type: "text" };
import page10 from "../../../docs/install.md" with { type: "text" };
import page11 from "../../../docs/limits.md" with { type: "text" };
import page12 from "../../../docs/mcp.md" with { type: "text" };
import page13 from "../../../docs/mcp-servers.md" with { type: "text" };
import page14 from "../../../docs/monorepos.md" with { type: "text" };
import page15 from "../../../docs/ownership.md" with { type: "text" };
import page16 from "../../../docs/performance.md" with { type: "text" };
import page17 from "../../../docs/permissions.md" with { type: "text" };
import page18 from "../../../docs/permissions-tools.md" with { type: "text" };
import page19 from "../../../docs/rules.md" with { type: "text" };
import page20 from "../../../docs/shared-sources.md" with { type: "text" };
import page21 from "../../../docs/skills.md" with { type: "text" };
import page22 from "../../../docs/subagents.md" with { type: "text" };
import page23 from "../../../docs/switching.md" with { type: "text" };
import page24 from "../../../docs/team.md" with { type: "text" };
import page25 from "../../../docs/tools.md" with { type: "text" };
import page26 from "../../../docs/workspace.md" with { type: "text" };

export const PAGES: Readonly<Record<string, string>> = {
  "architecture": page0,
  "checks": page1,
  "cli": page2,
  "commands": page3,
  "configuration": page4,
  "custom-tools": page5,
  "doctor": page6,
  "hooks": page7,
  "ignore": page8,
  "import": page9,
  "install": page10,
  "limits": page11,
  "mcp": page12,
  "mcp-servers": page13,
  "monorepos": page14,
  "ownership": page15,
  "performance": page16,
  "permissions": page17,
  "permissions-tools": page18,
  "rules": page19,
  "shared-sources": page20,
  "skills": page21,
  "subagents": page22,
  "switching": page23,
  "team": page24,
  "tools": page25,
  "workspace": page26,
};

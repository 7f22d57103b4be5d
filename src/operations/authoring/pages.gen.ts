// Written by `deno task derive`.
// deno-fmt-ignore-file
import page0 from "../../../docs/architecture.md" with { type: "text" };
import page1 from "../../../docs/checks.md" with { type: "text" };
import page2 from "../../../docs/cli.md" with { type: "text" };
import page3 from "../../../docs/commands.md" with { type: "text" };
import page4 from "../../../docs/configuration.md" with { type: "text" };
import page5 from "../../../docs/doctor.md" with { type: "text" };
import page6 from "../../../docs/hooks.md" with { type: "text" };
import page7 from "../../../docs/ignore.md" with { type: "text" };
import page8 from "../../../docs/import.md" with { type: "text" };
import page9 from "../../../docs/install.md" with { type: "text" };
import page10 from "../../../docs/limits.md" with { type: "text" };
import page11 from "../../../docs/mcp.md" with { type: "text" };
import page12 from "../../../docs/mcp-servers.md" with { type: "text" };
import page13 from "../../../docs/monorepos.md" with { type: "text" };
import page14 from "../../../docs/ownership.md" with { type: "text" };
import page15 from "../../../docs/performance.md" with { type: "text" };
import page16 from "../../../docs/permissions.md" with { type: "text" };
import page17 from "../../../docs/permissions-tools.md" with { type: "text" };
import page18 from "../../../docs/rules.md" with { type: "text" };
import page19 from "../../../docs/shared-sources.md" with { type: "text" };
import page20 from "../../../docs/skills.md" with { type: "text" };
import page21 from "../../../docs/subagents.md" with { type: "text" };
import page22 from "../../../docs/switching.md" with { type: "text" };
import page23 from "../../../docs/team.md" with { type: "text" };
import page24 from "../../../docs/tools.md" with { type: "text" };
import page25 from "../../../docs/workspace.md" with { type: "text" };

export const PAGES: Readonly<Record<string, string>> = {
  "architecture": page0,
  "checks": page1,
  "cli": page2,
  "commands": page3,
  "configuration": page4,
  "doctor": page5,
  "hooks": page6,
  "ignore": page7,
  "import": page8,
  "install": page9,
  "limits": page10,
  "mcp": page11,
  "mcp-servers": page12,
  "monorepos": page13,
  "ownership": page14,
  "performance": page15,
  "permissions": page16,
  "permissions-tools": page17,
  "rules": page18,
  "shared-sources": page19,
  "skills": page20,
  "subagents": page21,
  "switching": page22,
  "team": page23,
  "tools": page24,
  "workspace": page25,
};

// Written by `deno task derive`.
// deno-fmt-ignore-file
import page0 from "../../../docs/adoption.md" with { type: "text" };
import page1 from "../../../docs/architecture.md" with { type: "text" };
import page2 from "../../../docs/baselines.md" with { type: "text" };
import page3 from "../../../docs/checks.md" with { type: "text" };
import page4 from "../../../docs/cli.md" with { type: "text" };
import page5 from "../../../docs/commands.md" with { type: "text" };
import page6 from "../../../docs/configuration.md" with { type: "text" };
import page7 from "../../../docs/custom-tools.md" with { type: "text" };
import page8 from "../../../docs/doctor.md" with { type: "text" };
import page9 from "../../../docs/gemini-cli.md" with { type: "text" };
import page10 from "../../../docs/hooks.md" with { type: "text" };
import page11 from "../../../docs/hooks-tools.md" with { type: "text" };
import page12 from "../../../docs/ignore.md" with { type: "text" };
import page13 from "../../../docs/import.md" with { type: "text" };
import page14 from "../../../docs/install.md" with { type: "text" };
import page15 from "../../../docs/layout.md" with { type: "text" };
import page16 from "../../../docs/limits.md" with { type: "text" };
import page17 from "../../../docs/mcp.md" with { type: "text" };
import page18 from "../../../docs/mcp-servers.md" with { type: "text" };
import page19 from "../../../docs/monorepos.md" with { type: "text" };
import page20 from "../../../docs/opencode.md" with { type: "text" };
import page21 from "../../../docs/ownership.md" with { type: "text" };
import page22 from "../../../docs/performance.md" with { type: "text" };
import page23 from "../../../docs/permissions.md" with { type: "text" };
import page24 from "../../../docs/permissions-tools.md" with { type: "text" };
import page25 from "../../../docs/plugins.md" with { type: "text" };
import page26 from "../../../docs/rules.md" with { type: "text" };
import page27 from "../../../docs/shared-sources.md" with { type: "text" };
import page28 from "../../../docs/skills.md" with { type: "text" };
import page29 from "../../../docs/subagents.md" with { type: "text" };
import page30 from "../../../docs/switching.md" with { type: "text" };
import page31 from "../../../docs/team.md" with { type: "text" };
import page32 from "../../../docs/tools.md" with { type: "text" };
import page33 from "../../../docs/workspace.md" with { type: "text" };

export const PAGES: Readonly<Record<string, string>> = {
  "adoption": page0,
  "architecture": page1,
  "baselines": page2,
  "checks": page3,
  "cli": page4,
  "commands": page5,
  "configuration": page6,
  "custom-tools": page7,
  "doctor": page8,
  "gemini-cli": page9,
  "hooks": page10,
  "hooks-tools": page11,
  "ignore": page12,
  "import": page13,
  "install": page14,
  "layout": page15,
  "limits": page16,
  "mcp": page17,
  "mcp-servers": page18,
  "monorepos": page19,
  "opencode": page20,
  "ownership": page21,
  "performance": page22,
  "permissions": page23,
  "permissions-tools": page24,
  "plugins": page25,
  "rules": page26,
  "shared-sources": page27,
  "skills": page28,
  "subagents": page29,
  "switching": page30,
  "team": page31,
  "tools": page32,
  "workspace": page33,
};

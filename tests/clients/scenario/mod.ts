/** The one scenario that every tool plays. `../README.md` describes a check. */
import agents from "./agents.ts";
import commandDenies from "./command-denies.ts";
import commands from "./commands.ts";
import hooks from "./hooks.ts";
import ignores from "./ignores.ts";
import neighbours from "./neighbours.ts";
import once from "./once.ts";
import pathDenies from "./path-denies.ts";
import pathForms from "./path-forms.ts";
import rules from "./rules.ts";
import serverLimits from "./server-limits.ts";
import servers from "./servers.ts";
import skills from "./skills.ts";
import webDenies from "./web-denies.ts";

/** Where the files are generated, and where the tool starts. */
export const SETTINGS = [
  { id: "top" },
  { id: "subfolder", folder: "packages/web/" },
  { id: "global", global: true },
  {
    id: "shared",
    config: { layout: "shared" },
    beside: ["claudecode", "codexcli", "copilotcli", "cursor", "geminicli"],
  },
  { id: "neighbours" },
  { id: "fallback" },
];

/** The model makes its calls in this order. Servers come late, since a tool may connect them in the background. */
const GROUPS = {
  rules,
  skills,
  agents,
  commands,
  hooks,
  servers,
  "server-limits": serverLimits,
  "command-denies": commandDenies,
  "path-denies": pathDenies,
  "path-forms": pathForms,
  "web-denies": webDenies,
  ignores,
  once,
  neighbours,
};

export const CHECKS = Object.entries(GROUPS).flatMap(([group, checks]) =>
  Object.entries(checks).map(([title, check]) => ({
    group,
    title,
    in: ["top", "subfolder", "global"],
    ...check,
  }))
);

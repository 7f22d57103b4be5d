import { unique } from "../../src/base/data.ts";
import type { FeatureName } from "../../src/config/features.ts";
import type { Binding } from "../../src/engine/emit.ts";
import type { Claim } from "../../src/features/artifact.ts";
import { words } from "../../src/features/name-lists.ts";
import { TARGETS } from "../../src/targets/mod.ts";
import type { Target } from "../../src/targets/target.ts";
import { DRIVERS } from "../../tests/clients/drivers.ts";
import { bindingsOf } from "./bindings.ts";

const COLUMNS: FeatureName[] = [
  "rules",
  "commands",
  "subagents",
  "skills",
  "mcp",
  "hooks",
  "permissions",
  "ignore",
  "checks",
];

export const MOST_USED = words(
  "agentsmd antigravity-ide claudecode cline codexcli copilot copilotcli cursor devin geminicli kiro-ide opencode",
);

const row = (cells: string[]): string => `| ${cells.join(" | ")} |`;
const table = (head: string[], rows: string[][]): string =>
  [head, head.map(() => "---"), ...rows].map(row).join("\n");
const titleOf = ({ name, status }: Target): string =>
  status === "deprecated" || status === "shut down" ? `${name} (${status})` : name;
const sorted = TARGETS.toSorted((a, b) => a.id < b.id ? -1 : 1);

function scopesCell([project, global]: (Binding | undefined)[]): string {
  const inProject = project?.adapter.simulated ? "S" : "P";
  return `${project ? inProject : ""}${global ? "G" : ""}`;
}

/** How far `deno task test:clients` runs the real tool. */
function runCell({ id }: Target): string {
  const drivers = DRIVERS.filter(({ target }) => target === id);
  if (drivers.length === 0) return "";
  return drivers.every(({ wantsLogin }) => wantsLogin) ? "partly" : "yes";
}

export function supportTable(ids?: readonly string[]): string {
  return table(
    ["Tool", "Id", ...COLUMNS, "Run"],
    sorted.filter(({ id }) => !ids || ids.includes(id)).map((target) => [
      titleOf(target),
      `\`${target.id}\``,
      ...COLUMNS.map((feature) => scopesCell(bindingsOf(target, feature))),
      runCell(target),
    ]),
  );
}

function describe(claim: Claim, prefix: string): string {
  const path = claim.path.startsWith("/~/") ? claim.path.slice(1) : prefix + claim.path;
  const keys = claim.kind === "shared" && claim.format !== "lines"
    ? unique(claim.collections?.map(({ at }) => at[0]) ?? [])
    : [];
  const name = `\`${claim.kind === "file" && claim.nested ? "**/" : ""}${path}${
    claim.kind === "folder" ? "/" : ""
  }\``;
  return keys.length > 0 ? `${name} (${keys.join(", ").replaceAll("*", "\\*")})` : name;
}

export function toolReference(): string {
  return sorted.map((target) => {
    const rows = COLUMNS.filter((feature) => bindingsOf(target, feature).some(Boolean)).map((feature) => {
      const bindings = bindingsOf(target, feature);
      const paths = (importOnly: boolean): string[][] =>
        bindings.map((binding, global) =>
          (binding?.adapter.claims ?? []).filter((claim) => Boolean(claim.importOnly) === importOnly).map((
            claim,
          ) => describe(claim, global ? "~/" : ""))
        );
      const fields = unique(bindings.flatMap((binding) => binding?.adapter.fields ?? [])).map((field) =>
        `\`${field}\``
      );
      return [
        feature,
        ...[...paths(false), paths(true).flat(), fields].map((list) => unique(list).join(", ")),
      ];
    });
    return `### ${titleOf(target)}: \`${target.id}\`\n\n${
      table(["Feature", "Project", "Global", "Also imports", "Fields"], rows)
    }`;
  }).join("\n\n");
}

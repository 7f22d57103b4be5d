import { unique } from "../../src/base/data.ts";
import type { FeatureName } from "../../src/config/features.ts";
import { bind, type Binding } from "../../src/engine/emit.ts";
import type { Claim } from "../../src/features/artifact.ts";
import { createContext } from "../../src/host/context.ts";
import { memoryTree } from "../../src/host/tree.ts";
import { TARGETS } from "../../src/targets/mod.ts";
import type { Target } from "../../src/targets/target.ts";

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
const context = createContext({ cwd: "/project", os: "linux", home: () => "/~", env: () => undefined });

/** The project's adapter and the global one. */
function scopes(target: Target, feature: FeatureName): (Binding | undefined)[] {
  return [false, true].map((global) =>
    bind({ context, global, settings: {}, treeAt: (root) => memoryTree({}, root) }, {
      target,
      feature,
      root: "/project",
      options: {},
    })
  );
}

const row = (cells: string[]): string => `| ${cells.join(" | ")} |`;
const table = (head: string[], rows: string[][]): string =>
  [head, head.map(() => "---"), ...rows].map(row).join("\n");
const titleOf = ({ name, status }: Target): string => status === "deprecated" ? `${name} (deprecated)` : name;
const sorted = TARGETS.toSorted((a, b) => a.id < b.id ? -1 : 1);

export function supportTable(): string {
  const cell = ([project, global]: (Binding | undefined)[]): string =>
    `${project ? project.adapter.simulated ? "S" : "P" : ""}${global ? "G" : ""}`;
  return table(
    ["Tool", "Id", ...COLUMNS],
    sorted.map((target) => [
      titleOf(target),
      `\`${target.id}\``,
      ...COLUMNS.map((feature) => cell(scopes(target, feature))),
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
    const rows = COLUMNS.filter((feature) => scopes(target, feature).some(Boolean)).map((feature) => {
      const bindings = scopes(target, feature);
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

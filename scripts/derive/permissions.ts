// What each tool makes of each kind of restriction, found by translating one.
import type { Binding } from "../../src/engine/emit.ts";
import type { EmitContext } from "../../src/features/adapter.ts";
import { TARGETS } from "../../src/targets/mod.ts";
import type { Target } from "../../src/targets/target.ts";
import { bindingsOf } from "./bindings.ts";

const PROBES = {
  "Command deny": { bash: { "git push *": "deny" } },
  "Command ask": { bash: { "git push *": "ask" } },
  "Inner `*`": { bash: { "curl * -k": "deny" } },
  "Read deny": { read: { "keys/**": "deny" } },
  "Edit deny": { edit: { "keys/**": "deny" } },
  "Host deny": { webfetch: { "example.com": "deny" } },
  "MCP deny": { mcp__db__drop: "deny" },
};

function outcome({ adapter }: Binding, permission: object): string {
  const kinds: string[] = [];
  const context: EmitContext = {
    note: (kind, _message, about) => void kinds.push(about ? kind : `only ${kind}`),
    sibling: () => undefined,
  };
  adapter.emit({ permission } as never, context);
  if (kinds.includes("dropped")) return "no";
  if (kinds.includes("widened")) return "weaker";
  return kinds.includes("only narrowed") ? "stricter" : "yes";
}

/** One row, or one for each scope where they differ. */
function rowsOf(target: Target): string[][] {
  const scopes = bindingsOf(target, "permissions").flatMap((binding, index) =>
    binding ? { name: "PG"[index], cells: Object.values(PROBES).map((probe) => outcome(binding, probe)) } : []
  );
  return Array.from(Map.groupBy(scopes, ({ cells }) => cells.join()).values(), (same) => [
    `\`${target.id}\``,
    same.map(({ name }) => name).join(""),
    ...same[0].cells,
  ]);
}

function blockLines(targets: readonly Target[]): string[] {
  const blocks = new Map<string, Set<string>>();
  for (const binding of targets.flatMap((target) => bindingsOf(target, "permissions"))) {
    if (!binding?.adapter.fields?.length) continue;
    const keys = blocks.getOrInsert(binding.adapter.block ?? binding.at.block, new Set());
    for (const field of binding.adapter.fields) keys.add(`\`${field}\``);
  }
  return Array.from(blocks, ([block, keys]) => `- **${block}**: ${[...keys].join(", ")}`);
}

export function permissionReference(): string {
  const targets = TARGETS.filter(({ status }) => status !== "legacy").toSorted((a, b) =>
    a.id < b.id ? -1 : 1
  );
  const head = ["Tool", "Scope", ...Object.keys(PROBES)];
  const rows = [head, head.map(() => "---"), ...targets.flatMap(rowsOf)];
  const table = rows.map((cells) => `| ${cells.join(" | ")} |`);
  return [...table, "", "## The keys of each block", "", ...blockLines(targets)].join("\n");
}

import { asData } from "../../base/data.ts";
import { foldName, nameOf } from "../../base/paths.ts";
import type { FeatureName } from "../../config/features.ts";
import type { Item } from "../../features/feature.ts";
import { serversIn } from "../../features/mcp/document.ts";
import { completed, type Skill } from "../../features/skills/mod.ts";
import { standardViolation } from "../../features/skills/standard.ts";
import { levelsOf, type Slip } from "../../features/slips.ts";
import type { Checkup } from "./checkup.ts";
import { checkHooks } from "./hooks.ts";
import { misspeltServer } from "./names.ts";
import type { SourceFile } from "./sources.ts";

type Check = (checkup: Checkup, source: SourceFile) => Slip[];

/** What only one feature's sources can get wrong. */
export const FEATURE_CHECKS: Partial<Record<FeatureName, Check>> = {
  hooks: checkHooks,
  mcp: checkAddresses,
  permissions: checkServerRules,
  skills: checkSkill,
  subagents: checkAgentName,
};

/** A variable may hold the scheme. */
const ADDRESS_START = /^(?:[a-z][a-z\d+.-]*:\/\/|[$%{]|$)/i;

function checkAddresses(_checkup: Checkup, { data }: SourceFile): Slip[] {
  return levelsOf(data, "mcpServers").flatMap(({ level, above }) =>
    [...serversIn(level)].flatMap(([name, server]) =>
      ["url", "httpUrl"].filter((key) => !ADDRESS_START.test(String(server?.[key] ?? ""))).map((key) => ({
        code: "invalid-url",
        path: [...above, "mcpServers", name, key],
        reason: `The address of the server "${name}" has no scheme`,
        hint: "Start it with https://, or with http:// on this machine",
      }))
    )
  );
}

function checkServerRules(checkup: Checkup, { data }: SourceFile): Slip[] {
  return levelsOf(data, "permission").flatMap(({ level, above }) =>
    Object.keys(asData(level.permission)).flatMap((category) =>
      misspeltServer(checkup, category, [...above, "permission", category])
    )
  );
}

function checkSkill(_checkup: Checkup, { item, data }: SourceFile): Slip[] {
  const folder = nameOf(typeof data.replaces === "string" ? data.replaces : item!.name);
  const skill = completed({ ...item as Skill, name: folder });
  const violation = standardViolation(skill);
  if (!violation) return [];
  const { name, description = "" } = skill.frontmatter;
  const reason = `Some tools skip the skill "${name}": ${violation}`;
  if (violation.startsWith("its description")) {
    const hint = `It has ${description.length}. Say briefly what the skill does and when to use it`;
    return [{ code: "skill-description", path: ["description"], reason, hint }];
  }
  const plain = folder.toLowerCase().split(/[^a-z\d]+/).filter(Boolean).join("-").slice(0, 64) || "my-skill";
  return [{
    code: "skill-name",
    path: ["name"],
    reason,
    hint: `Give the skill and its folder one name, such as "${plain}"`,
  }];
}

function shareTool({ frontmatter: a }: Item, { frontmatter: b }: Item): boolean {
  const [first, second] = [a.targets ?? ["*"], b.targets ?? ["*"]];
  return first.some((id) => second.some((other) => id === other || id === "*" || other === "*"));
}

const agentsByRun = new WeakMap<Checkup, Map<string, SourceFile[]>>();

function agentName({ item, data }: SourceFile): string {
  return foldName(String(data.name ?? item!.name));
}

/** A file that replaces another, by its key or from a later tree, is meant to have its name. */
function checkAgentName(checkup: Checkup, source: SourceFile): Slip[] {
  const byName = agentsByRun.getOrInsertComputed(
    checkup,
    () => Map.groupBy(checkup.sources.of("subagents"), agentName),
  );
  const agent = source.item!;
  const rivals = byName.get(agentName(source))!.filter(({ data }) => !data.replaces);
  const first = rivals.find(({ item }) =>
    item === agent || (item!.name !== agent.name && shareTool(item!, agent))
  );
  if (!first || first === source || source.data.replaces) return [];
  return [{
    code: "duplicate-name",
    path: ["name"],
    reason: `${first.file} has the name "${agentName(source)}" too, and a tool loads only one of the two`,
    hint: "Rename one, or give each its own targets",
  }];
}

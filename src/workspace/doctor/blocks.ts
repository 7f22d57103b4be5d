import { type Data, isData, unique } from "../../base/data.ts";
import type { FeatureName } from "../../config/features.ts";
import { bind, blockKeyOf } from "../../engine/emit.ts";
import { findTarget } from "../../engine/names.ts";
import { stageOf } from "../../engine/stage.ts";
import { misspeltKeys, type Slip } from "../../features/slips.ts";
import type { KeyPath } from "../../formats/syntax.ts";
import { type Checkup, unlessBroken } from "./checkup.ts";
import { unknownServer, unknownSkill, unknownTool } from "./names.ts";
import type { SourceFile } from "./sources.ts";

const TOOL_LISTS = ["tools", "disallowedTools", "allowed-tools", "disallowed-tools"];
const SHARED_KEYS = ["name", "description"];
/** One entry of a list that was typed as text. A comma or space in parentheses belongs to it. */
const ENTRY = /(?:[^\s,(]|\([^()]*\)|\()+/g;

const fieldsByRun = new WeakMap<Checkup, Map<string, readonly string[]>>();

/** The keys that a tool documents for its block. */
function fieldsOf(checkup: Checkup, feature: FeatureName, block: string): readonly string[] {
  return fieldsByRun.getOrInsert(checkup, new Map()).getOrInsertComputed(`${feature} ${block}`, () => {
    const { project, root } = checkup;
    const target = findTarget(block, project?.custom);
    if (!project || !target) return [];
    const binding = unlessBroken(() =>
      bind(stageOf(project), { target, feature, root: root.root, options: {} })
    );
    return binding && blockKeyOf(binding) === block ? binding.adapter.fields ?? [] : [];
  });
}

/** The keys and names in each tool's block. */
export function checkBlocks(checkup: Checkup, { feature, data, item }: SourceFile): Slip[] {
  return Object.entries(data).flatMap(([block, settings]) => {
    if (!isData(settings) || !findTarget(block, checkup.project?.custom)) return [];
    const fields = fieldsOf(checkup, feature, block);
    if (item) {
      const misspelt = misspeltKeys(settings, unique([...fields, ...SHARED_KEYS]), [block]);
      return [...misspelt, ...unknownNames(checkup, settings, block)];
    }
    return feature === "permissions"
      ? misspeltKeys(settings, [...fields, "permission", "permissions"], [block])
      : [];
  });
}

function unknownNames(checkup: Checkup, settings: Data, block: string): Slip[] {
  const each = (key: string, check: (name: string, path: KeyPath) => Slip[]): Slip[] => {
    const value = settings[key];
    const names: unknown[] = typeof value === "string" ? value.match(ENTRY) ?? [] : [value].flat();
    return names.flatMap((name, index) => typeof name === "string" ? check(name, [block, key, index]) : []);
  };
  return [
    ...TOOL_LISTS.flatMap((key) => each(key, (name, path) => unknownTool(checkup, name, path, block))),
    ...each("skills", (name, path) => /^[\w-]+$/.test(name) ? unknownSkill(checkup, name, path) : []),
    ...each("mcpServers", (name, path) => unknownServer(checkup, name, path)),
  ];
}

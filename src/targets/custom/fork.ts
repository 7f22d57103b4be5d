// A declaration that extends a built-in tool.
import { asData, asText, type Data, isData, mapValues, omit } from "../../base/data.ts";
import { FEATURE_NAMES } from "../../config/features.ts";
import { foldersOf } from "../folders.ts";
import type { Target } from "../target.ts";

const SCOPES = ["project", "global"];
/** The keys of `rules` whose paths repeat the root file's name. */
const NAMED_AFTER_ROOT = ["rootName", "fallbacks", "extras", "personal", "nested"];

/** The parent's facts, with each key that `own` sets replaced. A fork reads its parent's blocks. */
export function fork(parent: Target, own: Data): Data {
  // Variables and absolute folders lead to the parent's own home.
  const inherited: Data = {
    ...omit({ ...parent }, ["status", "homes"]),
    dir: omit({ ...foldersOf(parent) }, ["globalEnv"]),
    block: parent.block ?? parent.id,
    tools: { ...parent.tools, ...asData(own.tools) },
  };
  if (parent.rules) inherited.rules = renamedAfterRoot({ ...parent.rules }, asText(asData(own.rules).root));
  if (parent.mcp) inherited.mcp = { blocks: [own.block ?? inherited.block], ...parent.mcp };
  const features = FEATURE_NAMES.filter((name) => isData(own[name]))
    .map((name) => [name, overlay(asData(inherited[name]), asData(own[name]))]);
  return { ...inherited, ...omit(own, ["tools"]), ...Object.fromEntries(features) };
}

/** A key that the fork sets for both scopes also replaces what the parent sets for one. */
function overlay(parent: Data, own: Data): Data {
  const merged = { ...parent, ...own };
  for (const scope of SCOPES) {
    if (!isData(parent[scope]) || own[scope] === false) continue;
    merged[scope] = { ...omit(parent[scope], Object.keys(own)), ...asData(own[scope]) };
  }
  return merged;
}

/** With `ACME.md` in place of `CLAUDE.md`, the personal file is `ACME.local.md`, and so on. */
function renamedAfterRoot(rules: Data, root: string | undefined): Data {
  const [before, after] = [asText(rules.root), root].map((path) => /^([\w-]+)\.md$/.exec(path ?? "")?.[1]);
  if (!before || !after) return rules;
  const rename = (value: unknown): unknown => JSON.parse(JSON.stringify(value).replaceAll(before, after));
  return mapValues(rules, (value, key) => value && NAMED_AFTER_ROOT.includes(key) ? rename(value) : value);
}

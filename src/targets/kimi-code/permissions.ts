import * as v from "valibot";

import {
  type Action,
  ACTIONS,
  asData,
  asList,
  canonical,
  COMMON_TOOLS,
  type Data,
  type Declared,
  distinct,
  firstMatchList,
  firstMatchOrder,
  formatCall,
  type Found,
  isAction,
  isCatchAll,
  isMcp,
  nonEmpty,
  omit,
  type Output,
  parseCall,
  type Permission,
  valueAt,
  type Written,
} from "../kit.ts";
import { COMMAND_SYNTAX, URL_SYNTAX } from "./globs.ts";

const RULE_TOOLS = omit(COMMON_TOOLS, ["webfetch"]) as typeof COMMON_TOOLS;

const decisionOf = (entry: unknown): Action | undefined => [asData(entry).decision].find(isAction);
const entryPattern = ({ tool, texts }: Written): string => formatCall(tool, texts[0]);

/** By tool, and then the most literal first. */
function byToolAndLength(a: Written, b: Written): number {
  const groupOf = ({ tool }: Written): string => isMcp(tool) ? "mcp" : tool;
  const literal = (rule: Written): number => entryPattern(rule).replace(/^[^(]*\(|\)$|[*?]/g, "").length;
  const length = (rule: Written): number => isMcp(rule.tool) || !isCatchAll(rule.pattern) ? literal(rule) : 0;
  return groupOf(a).localeCompare(groupOf(b)) || length(b) - length(a);
}

function renderRules({ rules, settings }: Output): Data {
  const entries = firstMatchOrder(rules, byToolAndLength)
    .flatMap(({ action, tool, texts }) =>
      texts.map((text) => ({ decision: action, pattern: formatCall(tool, text), scope: "user" }))
    );
  return { permission: { rules: distinct([...asList(settings.rules), ...entries]) } };
}

/** The rules stay in the block, since no other tool reads their globs as Kimi does. */
function readRules(file: Data): Found {
  const entries = asList(asData(file.permission).rules)
    .filter((entry) => decisionOf(entry) && typeof asData(entry).pattern === "string");
  return { rules: [], settings: { rules: nonEmpty(entries) } };
}

/** Nothing for an entry that says more than a rule of the source can. */
function readEntry(entry: unknown, { categoryOf }: Output): Permission | undefined {
  const { decision: _decision, pattern, scope = "user", ...rest } = asData(entry);
  const [action, call] = [decisionOf(entry), parseCall(String(pattern))];
  if (!action || !call || scope !== "user" || nonEmpty(rest)) return undefined;
  if (isMcp(call.tool)) return { category: call.tool, pattern: call.pattern, action };
  const category = categoryOf(call.tool);
  return category === call.tool ? undefined : { category, pattern: call.pattern, action };
}

/** The entries after the block's own become shared rules again. */
function traceRules(block: Data, output: Output): Found {
  const own = new Set(asList(output.settings.rules).map(canonical));
  const generated = valueAt(renderRules({ ...output, settings: {} }), ["permission", "rules"]);
  const fromShared = new Set(asList(generated).map(canonical));
  const entries = asList(block.rules);
  const lastOwn = entries.findLastIndex((entry) => own.has(canonical(entry)));
  const rules = entries.filter((entry, index) => index > lastOwn || fromShared.has(canonical(entry)))
    .flatMap((entry) => readEntry(entry, output) ?? []);
  // The block's entries are written first, so it also takes all that stand before one that only it can hold.
  const last = Math.max(lastOwn, entries.findLastIndex((entry) => !readEntry(entry, output)));
  return { rules, settings: { ...block, rules: nonEmpty(entries.slice(0, last + 1)) } };
}

export const permissions: Declared<"permissions"> = {
  dedicated: true,
  tools: RULE_TOOLS,
  only: Object.keys(COMMON_TOOLS),
  spread: Object.keys(COMMON_TOOLS),
  commands: COMMAND_SYNTAX,
  paths: "glob",
  hosts: URL_SYNTAX,
  mcp: { tool: "mcp__{server}__{tool}", server: "mcp__{server}__*", wildcards: true },
  settings: {
    first: true,
    keys: {
      defaultPermissionMode: ["manual", "yolo", "auto"],
      rules: () => v.array(v.looseObject({ decision: v.picklist(ACTIONS), pattern: v.string() })),
      dangerousCommandGuard: "boolean",
      "tools.enabled": "strings",
      "tools.disabled": "strings",
    },
    places: {
      defaultPermissionMode: ["default_permission_mode"],
      dangerousCommandGuard: ["permission", "dangerous_command_guard"],
    },
    held: "rules",
    imports: "defaultPermissionMode dangerousCommandGuard tools",
    safe: { defaultPermissionMode: ["manual"], dangerousCommandGuard: [true] },
    denyLists: "tools.disabled",
  },
  collections: [firstMatchList(["permission", "rules"], decisionOf)],
  render: renderRules,
  read: readRules,
  trace: traceRules,
};

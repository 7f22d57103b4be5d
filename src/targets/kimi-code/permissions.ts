import * as v from "valibot";
import { asData, asList, canonical, type Data, nonEmpty } from "../../base/data.ts";
import type { Notes, Place, Support } from "../../features/adapter.ts";
import { SILENT } from "../../features/notes.ts";
import { withPlainSpellings } from "../../features/permissions/commands.ts";
import { asEnforced, firstMatchIn } from "../../features/permissions/enforced.ts";
import {
  type Given,
  givenTo,
  permissionFile,
  ruleList,
  toPermissionsSource,
} from "../../features/permissions/file.ts";
import { defaultsLast, distinct, firstMatchList } from "../../features/permissions/first-match.ts";
import { isMcp } from "../../features/permissions/levels.ts";
import { COMMON_TOOLS, formatCall, parseCall } from "../../features/permissions/lists.ts";
import type { PermissionsSource } from "../../features/permissions/mod.ts";
import { isCatchAll } from "../../features/permissions/patterns.ts";
import { type Action, ACTIONS, type Permission, spreadRules } from "../../features/permissions/policy.ts";
import { knownSettings, noteLoosening } from "../../features/permissions/settings.ts";
import { translate } from "../../features/permissions/translate.ts";

const KIMI_MODES = ["manual", "yolo", "auto"];
const KIMI_TOOLS = new Map(Object.entries({ ...COMMON_TOOLS, webfetch: "FetchURL" }));

function kimiPattern({ category, pattern, action }: Permission): string | undefined {
  const tool = KIMI_TOOLS.get(category);
  if (tool) return formatCall(tool, pattern);
  if (category === "mcp") return `mcp__${pattern}`;
  // Kimi does not match an MCP tool's arguments, so a deny takes in the whole tool.
  return isMcp(category) && (isCatchAll(pattern) || action === "deny") ? category : undefined;
}

function decisionOf(entry: unknown): Action | undefined {
  return ACTIONS.find((action) => action === asData(entry).decision);
}

/** The reverse of `kimiPattern`. Nothing for an entry that says more than a rule of the source can. */
function readKimiEntry(entry: unknown): Permission | undefined {
  const { decision: _decision, pattern, scope = "user", ...rest } = asData(entry);
  const [action, call] = [decisionOf(entry), parseCall(String(pattern))];
  if (!action || !call || scope !== "user" || nonEmpty(rest)) return undefined;
  const [category] = [...KIMI_TOOLS].find(([, tool]) => tool === call.tool) ?? [];
  return category || isMcp(call.tool)
    ? { category: category ?? call.tool, pattern: call.pattern, action }
    : undefined;
}

function kimiOrder(a: Permission, b: Permission): number {
  const literal = ({ pattern }: Permission): number => pattern.replace(/[*?]/g, "").length;
  const toolOf = (rule: Permission): string => KIMI_TOOLS.get(rule.category) ?? "mcp";
  const nameLength = (rule: Permission): number => kimiPattern(rule)!.replaceAll("*", "").length;
  return toolOf(a).localeCompare(toolOf(b)) ||
    (toolOf(a) === "mcp" ? nameLength(b) - nameLength(a) : literal(b) - literal(a));
}

function emitKimi({ policy, settings }: Given, notes: Notes): Data {
  const known = knownSettings(settings, ["defaultPermissionMode", "rules", "tools"], notes);
  noteLoosening(known, { defaultPermissionMode: (mode) => mode !== "manual" }, notes);
  const { deny, ask, allow } = translate(withPlainSpellings(spreadRules(policy, [...KIMI_TOOLS.keys()])), {
    write: (rule) => kimiPattern(rule) ? rule : undefined,
    holds: ({ category, pattern }) => !isCatchAll(pattern) || !KIMI_TOOLS.has(category),
  }, notes);
  const rules = defaultsLast([deny, ask, allow].flatMap((list) => list.sort(kimiOrder)))
    .map((rule) => ({ decision: rule.action, pattern: kimiPattern(rule), scope: "user" }));
  return {
    default_permission_mode: known.defaultPermissionMode,
    tools: known.tools,
    permission: { rules: distinct([...asList(known.rules), ...rules]) },
  };
}

/** `ingest` keeps the list whole in the block. Here the entries after the block's own become shared rules again. */
function traceKimi(at: Place, read: PermissionsSource, authored: PermissionsSource): PermissionsSource {
  const { policy, settings, ...given } = givenTo(at, authored);
  const own = new Set(asList(settings.rules).map(canonical));
  const generated = asData(emitKimi({ ...given, policy, settings: {} }, SILENT).permission).rules;
  const fromShared = new Set(asList(generated).map(canonical));
  const block = asData(read[at.block]);
  const entries = asList(block.rules);
  const lastOwn = entries.findLastIndex((entry) => own.has(canonical(entry)));
  const rules = entries.filter((entry, index) => index > lastOwn || fromShared.has(canonical(entry)))
    .flatMap((entry) => readKimiEntry(entry) ?? []);
  // The block's entries are written first, so it also takes all that stand before one that only it can hold.
  const last = Math.max(lastOwn, entries.findLastIndex((entry) => !readKimiEntry(entry)));
  return toPermissionsSource(
    {
      rules: asEnforced(rules, { wins: firstMatchIn(rules) }, SILENT),
      settings: { ...block, rules: nonEmpty(entries.slice(0, last + 1)) },
    },
    at.block,
    SILENT,
  );
}

export const permissions: Support<"permissions"> = (at) => {
  if (!at.global) return undefined;
  const names = v.optional(v.array(v.string()));
  const adapter = permissionFile(at, {
    path: `${at.dir}/config.toml`,
    claim: {
      dedicated: true,
      collections: [
        firstMatchList(["permission", "rules"], decisionOf),
        ruleList(["tools", "disabled"], "deny"),
      ],
    },
    schema: v.partial(v.looseObject({
      defaultPermissionMode: v.picklist(KIMI_MODES),
      rules: v.array(v.looseObject({ decision: v.picklist(ACTIONS), pattern: v.string() })),
      tools: v.looseObject({ enabled: names, disabled: names }),
    })),
    emit: emitKimi,
    // The rules stay one ordered list, since their order is their meaning.
    ingest: (file) => ({
      rules: [],
      settings: {
        defaultPermissionMode: KIMI_MODES.find((mode) => mode === file.default_permission_mode),
        rules: nonEmpty(
          asList(asData(file.permission).rules).filter((rule) =>
            decisionOf(rule) && typeof asData(rule).pattern === "string"
          ),
        ),
        tools: nonEmpty(asData(file.tools)),
      },
    }),
  });
  return { ...adapter, trace: (read, authored) => traceKimi(at, read, authored) };
};

import * as v from "valibot";
import { asData, asList, asStrings, type Data, nonEmpty, omit, unique } from "../../base/data.ts";
import type { Notes, Place, Support } from "../../features/adapter.ts";
import { noteUnmatched, withPlainSpellings } from "../../features/permissions/commands.ts";
import { asEnforced, firstMatchIn } from "../../features/permissions/enforced.ts";
import { type Found, type Given, permissionFile, ruleList } from "../../features/permissions/file.ts";
import { defaultsLast, distinct, firstMatchList } from "../../features/permissions/first-match.ts";
import { isMcp, toolNames, wholeTools } from "../../features/permissions/levels.ts";
import { isCatchAll } from "../../features/permissions/patterns.ts";
import {
  type Action,
  ACTIONS,
  ALL_TOOLS,
  type Permission,
  spreadPatterns,
} from "../../features/permissions/policy.ts";
import { widestPattern } from "../../features/permissions/regex.ts";
import { isOn, knownSettings, noteLoosening } from "../../features/permissions/settings.ts";
import { rulesInList, translate } from "../../features/permissions/translate.ts";
import { firstFile } from "../../host/tree.ts";

const configDir = (at: Place): string => at.global ? ".config/amp" : ".amp";

function settingsFile(at: Place): string {
  const stem = `${configDir(at)}/settings`;
  return firstFile(at.tree, [`${stem}.jsonc`]) ?? `${stem}.json`;
}

const AMP_ACTIONS = { allow: "allow", ask: "ask", deny: "reject" };
const AMP_TOOLS = toolNames({ bash: "Bash" });

function ampAction(entry: unknown): Action | undefined {
  return ACTIONS.find((action) => AMP_ACTIONS[action] === asData(entry).action);
}

/** A pattern is matched against `cmd`, an argument that only the shell has. */
function isMatchedByAmp({ category, pattern }: Permission): boolean {
  return category === "bash" || category === ALL_TOOLS || isCatchAll(pattern);
}

function ampOrder(a: Permission, b: Permission): number {
  return Number(isCatchAll(a.pattern)) - Number(isCatchAll(b.pattern)) ||
    a.category.localeCompare(b.category) || a.pattern.localeCompare(b.pattern);
}

function emitAmp({ policy, settings }: Given, notes: Notes): Data {
  const known = knownSettings(settings, [
    "permissions",
    "mcpPermissions",
    "guardedFiles",
    "dangerouslyAllowAll",
  ], notes);
  noteLoosening(known, { dangerouslyAllowAll: isOn, "guardedFiles.allowlist": isOn }, notes);
  const rules = withPlainSpellings(
    spreadPatterns(policy).map((rule) => ({ ...rule, category: AMP_TOOLS.categoryOf(rule.category) })),
  );
  noteUnmatched(rules, isMatchedByAmp, notes);
  // An allow for all tools would grant what an unmatched restriction names.
  const isLeaky = rules.some((rule) => rule.action !== "allow" && !isMatchedByAmp(rule));
  const { deny, ask, allow } = translate(rules, {
    write: (rule) => isLeaky && rule.category === ALL_TOOLS && rule.action === "allow" ? undefined : rule,
    holds: (restriction, allow) =>
      isCatchAll(restriction.pattern)
        ? restriction.action === "deny" || isMcp(restriction.category)
        : isMatchedByAmp(restriction) || !isMatchedByAmp(allow),
  }, notes);
  const disabled = deny.filter(({ pattern }) => isCatchAll(pattern));
  const rejected = deny.filter(({ pattern }) => !isCatchAll(pattern));
  // The entry for all tools says what its copies would.
  const isCopy = ({ inherited, pattern }: Permission): boolean =>
    Boolean(inherited) && Object.hasOwn(policy[ALL_TOOLS], pattern);
  const ordered = [rejected, ask, allow].flatMap((list) =>
    list.filter((rule) => !isCopy(rule)).sort(ampOrder)
  );
  const entries = defaultsLast(ordered).map((rule) => ({
    tool: AMP_TOOLS.toolOf(rule.category),
    action: AMP_ACTIONS[rule.action],
    ...isCatchAll(rule.pattern) ? {} : { matches: { cmd: rule.pattern } },
  }));
  return {
    "amp.tools.disable": unique(disabled.map(({ category }) => AMP_TOOLS.toolOf(category))).sort(),
    "amp.permissions": nonEmpty(distinct([...entries, ...asList(known.permissions)])),
    "amp.guardedFiles.allowlist": asData(known.guardedFiles).allowlist,
    "amp.dangerouslyAllowAll": known.dangerouslyAllowAll,
    "amp.mcpPermissions": known.mcpPermissions,
  };
}

/** Nothing for an entry that says more than a tool, an action and one command pattern. */
function readAmpEntry(entry: Data): Permission | undefined {
  const { cmd: pattern = "*", ...others } = asData(entry.matches);
  const action = ampAction(entry);
  const isPlain = !nonEmpty(others) && !nonEmpty(omit(entry, ["tool", "action", "matches"]));
  if (!action || !isPlain || typeof entry.tool !== "string" || typeof pattern !== "string") return undefined;
  return /^\/.+\/$/.test(pattern)
    ? undefined
    : { category: AMP_TOOLS.categoryOf(entry.tool), pattern, action };
}

function ingestAmp(file: Data, notes: Notes): Found {
  const entries = asList(file["amp.permissions"]).map(asData);
  const allowlist = file["amp.guardedFiles.allowlist"];
  const rules = [
    ...wholeTools(file["amp.tools.disable"], AMP_TOOLS.categoryOf, "deny"),
    ...entries.flatMap((entry) => readAmpEntry(entry) ?? []),
  ];
  const opaque = entries.filter((entry) => !readAmpEntry(entry) && entry.action !== "allow").flatMap(
    (entry) => {
      const patterns = asStrings(asData(entry.matches).cmd ?? "*")
        .map((cmd) => /^\/.+\/$/.test(cmd) ? widestPattern(cmd.slice(1, -1)) : cmd);
      return rulesInList(patterns, AMP_TOOLS.categoryOf(String(entry.tool)), "deny");
    },
  );
  const isEarlier = firstMatchIn(rules);
  const wins = (restriction: Permission, rule: Permission): boolean =>
    !isMatchedByAmp(rule) || isEarlier(restriction, rule);
  return {
    rules: asEnforced(rules, { wins, opaque }, notes),
    settings: {
      permissions: nonEmpty(entries.filter((entry) => !readAmpEntry(entry))),
      mcpPermissions: file["amp.mcpPermissions"],
      guardedFiles: allowlist ? { allowlist } : undefined,
      dangerouslyAllowAll: file["amp.dangerouslyAllowAll"],
    },
  };
}

export const permissions: Support<"permissions"> = (at) => {
  const entries = v.array(v.looseObject({}));
  return permissionFile(at, {
    path: settingsFile(at),
    claim: {
      dedicated: at.global,
      collections: [
        ruleList(["amp.tools.disable"], "deny"),
        firstMatchList(["amp.permissions"], ampAction),
        firstMatchList(["amp.mcpPermissions"], ampAction),
      ],
    },
    schema: v.partial(v.looseObject({
      permissions: entries,
      mcpPermissions: entries,
      guardedFiles: v.looseObject({ allowlist: v.optional(v.array(v.string())) }),
      dangerouslyAllowAll: v.boolean(),
    })),
    emit: emitAmp,
    ingest: ingestAmp,
  });
};

import { asData, asList, type Data, defined, nonEmpty, unique } from "../../base/data.ts";
import type { Notes, Place, Support } from "../../features/adapter.ts";
import { withPlainSpellings } from "../../features/permissions/commands.ts";
import { asEnforced } from "../../features/permissions/enforced.ts";
import { type Found, permissionFile, ruleList } from "../../features/permissions/file.ts";
import { isMcp, toolNames } from "../../features/permissions/levels.ts";
import { isCatchAll } from "../../features/permissions/patterns.ts";
import { ALL_TOOLS, type Permission, spreadRules } from "../../features/permissions/policy.ts";
import { noteDropped, rulesInList, translate } from "../../features/permissions/translate.ts";

const configDir = (at: Place): string => at.global ? ".config/poolside" : ".poolside";
const settingsFile = (at: Place): string => `${configDir(at)}/settings.yaml`;

const POOL_TOOLS = toolNames({ bash: "shell", webfetch: "web_fetch", websearch: "web_search" });
const POOL_FILES = ["read", "edit", "write"];
const POOL_LISTS = ["allow", "deny"] as const;

/** Pool has no list of asks, and no wildcard but the star. */
function fitsPool({ pattern, action }: Permission): boolean {
  return action !== "ask" && !/[?[]|\{.*,.*\}/.test(pattern);
}

function poolTools(rules: Permission[], notes: Notes): Data | undefined {
  const { allow, deny } = translate(withPlainSpellings(rules), {
    write: (rule) =>
      fitsPool(rule) && rule.category !== ALL_TOOLS && !isMcp(rule.category) ? rule : undefined,
  }, notes);
  const byCategory = Map.groupBy([...allow, ...deny], ({ category }) => category);
  const tables = unique(rules.map(({ category }) => category)).filter((category) => byCategory.has(category))
    .map((category) => {
      const lists = POOL_LISTS.map((action) => {
        const listed = byCategory.get(category)!.filter((rule) => rule.action === action);
        return [action, nonEmpty(unique(listed.map(({ pattern }) => pattern.replace(/\*+/g, "*"))))];
      });
      return [POOL_TOOLS.toolOf(category), Object.fromEntries(lists)];
    });
  return nonEmpty(Object.fromEntries(tables));
}

/** One entry grants a path's reads, or its reads and writes. A deny stops both. */
function poolPaths(rules: Permission[], isGlobal: boolean, notes: Notes): Data | undefined {
  const pathOf = ({ pattern }: Permission): string => isCatchAll(pattern) ? "**" : pattern;
  const fits = (rule: Permission): boolean =>
    fitsPool(rule) && /^(?:[/~]|\w:[/\\])/.test(rule.pattern) === isGlobal;
  const unreadable = new Set(
    rules.filter((rule) => rule.category === "read" && rule.action === "deny").map(pathOf),
  );
  const isWritten = (rule: Permission): boolean =>
    fits(rule) && (rule.action === "allow" || unreadable.has(pathOf(rule)));
  const reads = rules.filter(({ category }) => category === "read");
  const readable = translate(reads, { write: (rule) => fits(rule) ? pathOf(rule) : undefined }, notes);
  const writable = translate(rules, {
    write: (rule) =>
      rule.category === "read" && rule.action === "allow" || !isWritten(rule) ? undefined : pathOf(rule),
    folds: { read: "edit", write: "edit" },
  }, { note: (kind, message) => kind === "narrowed" && notes.note(kind, message) });
  noteDropped(rules.filter((rule) => rule.category !== "read" && !rule.inherited && !isWritten(rule)), notes);
  const writes = new Set(writable.allow);
  const allow = unique([...readable.allow, ...writes]).map((path) =>
    writes.has(path) ? { path, write: true } : { path }
  );
  return nonEmpty(
    defined({ allow: nonEmpty(allow), deny: nonEmpty(readable.deny.map((path) => ({ path }))) }),
  );
}

function ingestPool(file: Data, notes: Notes): Found {
  const tools = Object.entries(asData(file.tools)).flatMap(([tool, value]) => {
    const [category, table] = [POOL_TOOLS.categoryOf(tool), asData(value)];
    const denied = [...asList(table.deny), ...table.disabled === true ? ["*"] : []];
    return [...rulesInList(denied, category, "deny"), ...rulesInList(table.allow, category, "allow")];
  });
  const paths = [...POOL_LISTS].reverse().flatMap((action) =>
    asList(asData(file.paths)[action]).map(asData).flatMap(({ path, write }) =>
      (action === "deny" || write === true ? POOL_FILES : ["read"]).flatMap((category) =>
        rulesInList(path, category, action)
      )
    )
  );
  return { rules: asEnforced([...tools, ...paths], {}, notes) };
}

export const permissions: Support<"permissions"> = (at) =>
  permissionFile(at, {
    path: settingsFile(at),
    claim: {
      collections: POOL_LISTS.flatMap((
        action,
      ) => [ruleList(["tools", "*", action], action), ruleList(["paths", action], action)]),
    },
    emit({ policy }, notes) {
      const rules = spreadRules(policy, ["bash", "read"]).map((rule) => ({
        ...rule,
        category: POOL_TOOLS.categoryOf(rule.category),
      }));
      const isFile = ({ category }: Permission): boolean => POOL_FILES.includes(category);
      return {
        tools: poolTools(rules.filter((rule) => !isFile(rule)), notes),
        paths: poolPaths(rules.filter(isFile), at.global, notes),
      };
    },
    ingest: ingestPool,
  });

import {
  asList,
  bareHost,
  canonical,
  type Data,
  type Declared,
  hostOf,
  inCategory,
  isCatchAll,
  isStricter,
  noteRules,
  omit,
  type Output,
  parentOf,
  type Permission,
  readData,
  SILENT,
  type Written,
} from "../kit.ts";
import { configFile, configFiles, OPENCODE, refuseNewShape, wantsNewShape } from "./config.ts";
import { type Lineage, opencodePermissions, renderPermission } from "./permissions.ts";
import { beats, type ListedRule, listOfMap, mapOfList, RULE_LIST, rulesIn } from "./rule-list.ts";

// Both lines of OpenCode read the `permission` map. OpenCode 2 then applies the `permissions` list, and
// OpenCode 1 refuses a file that has one.

const SITE_ENDINGS = ["", "/*", ":*"];

/** A fetch is matched by its whole URL, in which `*` is any text. An allow must not match another site's. */
function urlsOf({ pattern, action }: Permission): string[] {
  if (isCatchAll(pattern)) return ["*"];
  const { host, whole } = hostOf(pattern);
  const address = bareHost(pattern).replace(/^[\w*]+:\/\//, "");
  const places = whole ? SITE_ENDINGS.map((ending) => host + ending) : [address];
  if (action !== "allow") return places.map((place) => `*://${place}`);
  if (host.includes("*")) return [];
  const scheme = /^\w+:\/\//.exec(pattern)?.[0] ?? "https://";
  // After a colon, `name:password@` could lead to any host.
  return places.filter((place) => !place.endsWith(":*")).map((place) => scheme + place);
}

/** The pattern of the source for one that `urlsOf` may have written. */
function siteOf(url: string): string {
  return url.replace(/^(?:\*|https):\/\/([^/]+?)(?:[/:]\*)?$/, "$1").replace(/^\*:\/\//, "");
}

function withUrls(rules: Written[]): Written[] {
  return rules.flatMap((rule) =>
    rule.category === "webfetch" ? urlsOf(rule).map((pattern) => ({ ...rule, pattern })) : rule
  );
}

/** OpenCode 2 takes a `write` key for more rules of `edit`, which already holds its restrictions. */
function mapOf(output: Output, lineage: Lineage): Data {
  return omit(renderPermission(output, lineage), ["write"]);
}

/** Someone else's denies in the map are repeated where a rule of ours would overrule them. */
function listOf(output: Output, lineage: Lineage, file: Data): ListedRule[] {
  const own = listOfMap(mapOf({ ...output, rules: withUrls(output.rules) }, { ...lineage, plain: [] }));
  const asMap = new Set(listOfMap(mapOf({ ...output, ...SILENT }, lineage)).map(canonical));
  const overruled = listOfMap(file.permission).filter((rule) =>
    rule.effect === "deny" && !asMap.has(canonical(rule)) && own.some((other) => beats(rule, other))
  );
  return [...own, ...overruled];
}

function noteUnwritten(output: Output, isList: boolean): void {
  const allows = output.rules.filter(({ action }) => action === "allow");
  const edits = new Set(inCategory(allows, "edit").map(({ pattern }) => pattern));
  const writes = inCategory(allows, "write").filter(({ pattern }) => !edits.has(pattern));
  noteRules(output, "narrowed", "The rules of edit also decide on new files, so it does not grant", writes);
  const sites = inCategory(isList ? allows : [], "webfetch").filter((rule) => urlsOf(rule).length === 0);
  noteRules(output, "narrowed", "A wildcard in a host could match any site, so it does not grant", sites);
}

/** The file in the tool's folder is applied after the one beside it. */
function noteLaterFiles(output: Output, own: ListedRule[]): void {
  const { at } = output;
  const written = configFile(at, OPENCODE);
  const later = configFiles(at, OPENCODE).filter((path) => parentOf(path) !== parentOf(written));
  for (const path of later.filter((path) => at.tree.kind(path))) {
    const { permission, permissions } = readData(at.tree, path);
    const undoes = (other: ListedRule): boolean =>
      own.some((rule) => isStricter(rule.effect, other.effect) && beats(rule, other));
    if (![...listOfMap(permission), ...rulesIn(permissions)].some(undoes)) continue;
    output.note(
      "widened",
      `Rules in ${path} overrule restrictions in ${written}. Remove them`,
      "restriction",
    );
  }
}

function render(output: Output, lineage: Lineage, isOldLine: boolean): Data {
  const { at } = output;
  if (isOldLine) refuseNewShape(at);
  const file = output.current();
  const isList = wantsNewShape(at, !isOldLine && Array.isArray(file.permissions));
  noteUnwritten(output, isList);
  if (isList) {
    const permissions = listOf(output, lineage, file);
    noteLaterFiles(output, permissions);
    return { permissions };
  }
  const permission = mapOf(output, lineage);
  noteLaterFiles(output, listOfMap(permission));
  if (file.permissions === undefined) return { permission };
  // A list that only we wrote goes away. One that stays needs our rules, or its allows would beat our denies.
  const permissions = listOf({ ...output, ...SILENT }, lineage, {});
  const ours = new Set(permissions.map(canonical));
  const found = asList(file.permissions);
  if (found.length > 0 && found.every((rule) => ours.has(canonical(rule)))) return { permission };
  output.note("notice", 'OpenCode 1 refuses a config with a "permissions" list. Import it, then remove it');
  return { permission, permissions };
}

/** The file as OpenCode 2 applies it, in the form of a map. */
function withListInMap(file: Data): Data {
  if (!Array.isArray(file.permissions)) return file;
  const rules = [...listOfMap(file.permission), ...rulesIn(file.permissions)].map((rule) =>
    rule.action === "webfetch" ? { ...rule, resource: siteOf(rule.resource) } : rule
  );
  return { permission: mapOfList(rules) };
}

/** `isOldLine`: only OpenCode 1 is to read the file. */
export function inEitherShape(lineage: Lineage, { isOldLine = false } = {}): Declared<"permissions"> {
  const declared = opencodePermissions(OPENCODE, lineage);
  return {
    ...declared,
    collections: [...declared.collections!, RULE_LIST],
    render: (output) => render(output, lineage, isOldLine),
    read: (file, input) => declared.read!(withListInMap(file), input),
  };
}

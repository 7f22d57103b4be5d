import {
  type Action,
  asData,
  asList,
  byTool,
  type Data,
  type Declared,
  defined,
  type Found,
  type Given,
  type Input,
  isCatchAll,
  isMcp,
  mapValues,
  nonEmpty,
  type Notes,
  type Output,
  type Permission,
  ruleList,
  rulesInList,
  textsOf,
  unique,
} from "../kit.ts";

// One path entry grants reads, or reads and writes. A deny stops both.

const FILE_CATEGORIES = ["read", "edit", "write"];

const isFile = ({ category }: Permission): boolean => FILE_CATEGORIES.includes(category);
const pathOf = ({ pattern }: Permission): string => isCatchAll(pattern) ? "**" : pattern;

/** Marks the denies on writing that cannot be written, since they would also stop reading. */
function restate(rules: Permission[], _notes: Notes, { at }: Given): Permission[] {
  const unreadable = new Set(
    rules.filter((rule) => rule.category === "read" && rule.action === "deny").map(pathOf),
  );
  const fits = (rule: Permission): boolean =>
    /^(?:[/~]|\w:[/\\])/.test(rule.pattern) === at.global &&
    (rule.action === "allow" || unreadable.has(pathOf(rule)));
  return rules.map((rule) => isFile(rule) && !fits(rule) ? { ...rule, mark: "unfit" } : rule);
}

/** Pool has no wildcard but the star. */
function toolOf({ category, pattern, mark }: Permission, usual: string | undefined): string | undefined {
  return mark || isMcp(category) || /[?[]|\{.*,.*\}/.test(pattern) ? undefined : usual;
}

function renderPermissions({ rules }: Output): Data {
  const tools = mapValues(byTool(rules.filter((rule) => !isFile(rule))), (group) => {
    const listOf = (action: Action): string[] | undefined =>
      nonEmpty(unique(textsOf(group, action)?.map((text) => text.replace(/\*+/g, "*")) ?? []));
    return { allow: listOf("allow"), deny: listOf("deny") };
  });
  const pathsOf = (categories: string[], action: Action): string[] =>
    unique(rules.filter((rule) => categories.includes(rule.category) && rule.action === action).map(pathOf));
  const writes = new Set(pathsOf(["edit", "write"], "allow"));
  const allow = unique([...pathsOf(["read"], "allow"), ...writes])
    .map((path) => writes.has(path) ? { path, write: true } : { path });
  const deny = pathsOf(["read"], "deny").map((path) => ({ path }));
  return {
    tools: nonEmpty(tools),
    paths: nonEmpty(defined({ allow: nonEmpty(allow), deny: nonEmpty(deny) })),
  };
}

function readPermissions(file: Data, { categoryOf }: Input): Found {
  const tools = Object.entries(asData(file.tools)).flatMap(([tool, value]) => {
    const [category, table] = [categoryOf(tool), asData(value)];
    const denied = [...asList(table.deny), ...table.disabled === true ? ["*"] : []];
    return [...rulesInList(denied, category, "deny"), ...rulesInList(table.allow, category, "allow")];
  });
  const paths = (["deny", "allow"] as const).flatMap((action) =>
    asList(asData(file.paths)[action]).map(asData).flatMap(({ path, write }) => {
      const categories = action === "deny" || write === true ? FILE_CATEGORIES : ["read"];
      return categories.flatMap((category) => rulesInList(path, category, action));
    })
  );
  return { rules: [...tools, ...paths] };
}

export const permissions: Declared<"permissions"> = {
  actions: ["allow", "deny"],
  commands: "wildcard",
  folds: { read: "edit", write: "edit" },
  prompts: "bash",
  restate,
  toolOf,
  holds: (restriction, allow, usual) =>
    usual || (allow.category === "read" && restriction.category !== "read"),
  collections: (["allow", "deny"] as const).flatMap((action) => [
    ruleList(["tools", "*", action], action),
    ruleList(["paths", action], action),
  ]),
  render: renderPermissions,
  read: readPermissions,
};

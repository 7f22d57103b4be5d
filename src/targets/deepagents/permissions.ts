import {
  asData,
  asList,
  asStrings,
  type Data,
  type Declared,
  type Found,
  isRestriction,
  type Notes,
  noteUnread,
  type Output,
  type Permission,
  rulesInList,
  spaced,
  textsOf,
} from "../kit.ts";

const EXTENSION_TRUST = ["ask", "always", "never"];

const programOf = ({ pattern }: Permission): string => spaced(pattern).trim().split(/\s+/)[0];
const isEverything = ({ pattern }: Permission): boolean => /^\*+(?: \*)?$/.test(spaced(pattern));

/** dcode compares a command's first word with each name, and keeps two words for itself. */
function isExecutable(name: string): boolean {
  return /^[^\s*?[\]{}()<>|&;$`'"\\,]{1,255}$/.test(name) && !/^(?:all|recommended)$/i.test(name);
}

/** `all` also turns off dcode's own check for dangerous commands, so it needs a source that restricts nothing. */
function withoutUnsafeAll(rules: Permission[]): Permission[] {
  return rules.some(isRestriction)
    ? rules.filter((rule) => isRestriction(rule) || !isEverything(rule))
    : rules;
}

/** The list is one entry, since `all` must stand alone in it. */
function renderAllowList({ rules }: Output): Data {
  const names = textsOf(rules, "allow")?.sort();
  return { shell: names && { allow_list: names.includes("all") ? ["all"] : names } };
}

/** dcode takes a list, or one text with commas. */
function namesOf(value: unknown): string[] {
  const names = typeof value === "string" ? value.split(",") : asStrings(value);
  return names.map((name) => name.trim()).filter(Boolean);
}

function readAllowList(file: Data, notes: Notes): Found {
  const list = asData(file.shell).allow_list;
  const names = namesOf(list);
  const hasAll = names.some((name) => name.toLowerCase() === "all");
  // dcode ignores the whole list when it holds anything but text, or `all` beside a name.
  const isIgnored = (hasAll && names.length > 1) || asList(list).some((name) => typeof name !== "string");
  const usable = isIgnored ? [] : names.filter((name) => hasAll || isExecutable(name));
  noteUnread(names.filter((name) => !usable.includes(name)), notes);
  const trust = String(asData(file.extensions).trust).trim().toLowerCase();
  const disabled = asData(file.mcp).disabled_project_servers;
  return {
    rules: rulesInList(usable.map((name) => hasAll ? "*" : name), "bash", "allow"),
    settings: {
      extensions: EXTENSION_TRUST.includes(trust) ? { trust } : undefined,
      mcp: disabled === undefined ? undefined : { disabled_project_servers: namesOf(disabled) },
    },
  };
}

export const permissions: Declared<"permissions"> = {
  only: "bash",
  actions: ["allow"],
  commands: {
    write: (rule) => isEverything(rule) ? "all" : [programOf(rule)].filter(isExecutable),
    reach: (rule) => isEverything(rule) ? "*" : `${programOf(rule)} *`,
  },
  prompts: "bash",
  restate: withoutUnsafeAll,
  settings: {
    keys: {
      "startup.mode": ["manual", "auto", "yolo"],
      "startup.yolo_switcher": "boolean",
      "startup.read_project_dotenv": "boolean",
      "extensions.enabled": "boolean",
      "extensions.trust": EXTENSION_TRUST,
      "mcp.disabled_project_servers": "strings",
    },
    refused: {
      "the tool records approvals there itself": "startup.recent mcp.enabled_project_server_approvals",
    },
    safe: { "startup.mode": ["manual"], "extensions.trust": ["ask", "never"], "extensions.extra_paths": [] },
    denyLists: "mcp.disabled_project_servers",
  },
  render: renderAllowList,
  read: readAllowList,
};

import {
  asStrings,
  COMMON_TOOLS,
  type Data,
  type Declared,
  type Found,
  type Input,
  isCatchAll,
  isRestriction,
  parseCall,
  PATHS,
  type Permission,
  prefixOf,
  spaced,
  type Syntax,
  unique,
  valueAt,
} from "../kit.ts";

const PATCH = "ApplyPatch";

/** A command is exact, or `text:*` for all that starts with the text, even within a word. */
const commands: Syntax = {
  write(rule) {
    const { text, rest } = prefixOf(rule.pattern);
    if (isCatchAll(rule.pattern)) return "*";
    if (rest === "pattern") return undefined;
    return rest === "none" ? text : `${text}:*`;
  },
  read: (text, action) => text.replace(/\s*:\*$/, action === "allow" ? " *" : "*"),
  reach: ({ pattern }) => spaced(pattern).replace(/ \*$/, "*"),
};

/** Its wildcards skip names that start with a dot, so a restriction needs a spelling that has them. */
function withHidden(pattern: string): string {
  const hidden = (part: string): string =>
    part === "**" ? "{**,**/.*,**/.*/**}" : part.replace(/^\*/, "{*,.*}");
  return pattern.split("/").map(hidden).join("/");
}

const paths: Syntax = {
  ...PATHS.glob,
  write: (rule) =>
    isRestriction(rule) && !isCatchAll(rule.pattern)
      ? unique([rule.pattern, withHidden(rule.pattern)])
      : rule.pattern,
  read: (text) => text.replaceAll("{**,**/.*,**/.*/**}", "**").replaceAll("{*,.*}", "*"),
};

const changesFiles = (rule: Permission): boolean =>
  ["edit", "write"].includes(rule.category) && isRestriction(rule);

/** A patch obeys no rule for a path, so the user is asked about each one. */
function withPatches(rules: Permission[]): Permission[] {
  const ask: Permission = { category: PATCH, pattern: "*", action: "ask", added: true };
  return rules.some(changesFiles) ? [...rules, ask] : rules;
}

function read(file: Data, { listed, categoryOf }: Input): Found {
  const isImplied = ({ category, action }: Permission): boolean =>
    category === PATCH && action === "ask" && listed.some(changesFiles);
  // A plain ask gives way to any allow.
  const asks = asStrings(valueAt(file, ["permissions", "ask"])).flatMap((entry): Permission[] => {
    const { tool, pattern } = parseCall(entry) ?? { tool: entry, pattern: "*" };
    return [{ category: categoryOf(tool), pattern: spaced(pattern), action: "ask" }];
  });
  return { rules: [...listed.filter((rule) => !isImplied(rule)), ...asks] };
}

export const permissions: Declared<"permissions"> = {
  file: "{dir}/settings.json",
  personal: "{dir}/settings.local.json",
  // Only `alwaysAsk` is checked before the mode and the allows.
  lists: {
    allow: ["permissions", "allow"],
    ask: ["permissions", "alwaysAsk"],
    deny: ["permissions", "deny"],
  },
  tools: COMMON_TOOLS,
  only: `bash read edit write glob grep agent ${PATCH}`,
  aliases: {
    shell: "bash",
    Shell: "bash",
    read_file: "read",
    write_file: "write",
    MultiEdit: "edit",
    Task: "agent",
  },
  commands,
  paths,
  otherPatterns: "whole-tool",
  spread: "write",
  sorted: true,
  restate: withPatches,
  read,
};

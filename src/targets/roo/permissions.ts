import {
  type Declared,
  defaultOf,
  isCatchAll,
  type Permission,
  prefixOf,
  rulesInList,
  withBareDenies,
} from "../kit.ts";

// A permission entry is a literal prefix, or `*` for every command. The longest match decides, and a deny wins a tie.

/** The prefix that stands for a rule. It takes in all that a deny matches, and no wildcard of an allow is lost. */
function rooPrefix({ pattern, action }: Permission): string | undefined {
  if (isCatchAll(pattern)) return "*";
  const { text, rest } = prefixOf(pattern);
  const prefix = rest === "arguments" ? `${text} ` : text;
  if (action === "allow") return rest === "pattern" ? undefined : prefix;
  if (/[|()]/.test(pattern)) return undefined;
  return /^\/?\^([\w -]+)/.exec(pattern)?.[1] ?? (prefix.trim() ? prefix : undefined);
}

/** The prefix `git ` does not allow a bare `git`, as the source's `git *` does, so a deny of `*` still stops it. */
function bareDenies(rules: readonly Permission[]): Permission[] {
  if (defaultOf(rules) !== "deny") return [];
  const allowed = rules.filter(({ action }) => action === "allow").map(({ pattern }) => prefixOf(pattern));
  const isAllowed = (command: string): boolean =>
    allowed.some(({ text, rest }) =>
      rest === "none" ? command.startsWith(text) : rest === "arguments" && command.startsWith(`${text} `)
    );
  const bare = allowed.filter(({ text, rest }) => rest === "arguments" && !isAllowed(text));
  return rulesInList(bare.map(({ text }) => text), "bash", "deny");
}

export const permissions: Declared<"permissions"> = {
  only: "bash",
  commands: {
    respell: (rules) => withBareDenies(rules, "allowed"),
    write: (rule) =>
      rule.action === "allow" ? rooPrefix(rule) : [rule.pattern, rooPrefix(rule) ?? rule.pattern],
    read: (entry) => entry.replace(/(?<=\S) $/, " *"),
    reach: ({ pattern }) => prefixOf(pattern).rest === "none" ? `${pattern}*` : pattern,
  },
  holds: (deny, allow, usual) => usual && (rooPrefix(deny)?.length ?? 0) >= (rooPrefix(allow)?.length ?? 0),
  prompts: "bash",
  entries: "pattern",
  lists: { allow: ["roo-cline.allowedCommands"], deny: ["roo-cline.deniedCommands"] },
  // Without the key, the extension's default allows some git commands.
  always: ["allow"],
  read: (_file, { listed }) => ({ rules: [...listed, ...bareDenies(listed)] }),
};

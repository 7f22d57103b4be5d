import type { Adapter, Place } from "../../features/adapter.ts";
import { withBareDenies } from "../../features/permissions/commands.ts";
import { commandLists } from "../../features/permissions/lists.ts";
import { isCatchAll, prefixOf } from "../../features/permissions/patterns.ts";
import type { Permission } from "../../features/permissions/policy.ts";

// A permission entry is a literal prefix, or `*` for every command. The longest match decides, and a deny wins a tie.

/** The prefix that stands for a rule. It takes in all that a deny matches, and no wildcard of an allow is lost. */
function rooPrefix({ pattern, action }: Permission): string | undefined {
  if (isCatchAll(pattern)) return "*";
  const { text, rest } = prefixOf(pattern);
  if (action === "allow") return rest === "pattern" ? undefined : rest === "arguments" ? `${text} ` : text;
  if (/[|()]/.test(pattern)) return undefined;
  const anchored = /^\/?\^([\w -]+)/.exec(pattern)?.[1];
  return anchored ?? (rest === "arguments" ? `${text} ` : text.trim() ? text : undefined);
}

/** The prefix `git ` does not allow a bare `git`, as the source's `git *` does, so a deny of `*` still stops it. */
function bareDenies(rules: readonly Permission[]): Permission[] {
  if (!rules.some(({ pattern, action }) => action === "deny" && isCatchAll(pattern))) return [];
  const allowed = rules.filter(({ action }) => action === "allow").map(({ pattern }) => prefixOf(pattern));
  const isAllowed = (command: string): boolean =>
    allowed.some(({ text, rest }) =>
      rest === "none" ? command.startsWith(text) : rest === "arguments" && command.startsWith(`${text} `)
    );
  return allowed.filter(({ text, rest }) => rest === "arguments" && !isAllowed(text))
    .map(({ text }) => ({ category: "bash", pattern: text, action: "deny" }));
}

export function rooPermissions(at: Place, extension: string): Adapter<"permissions"> {
  return commandLists(at, {
    path: ".vscode/settings.json",
    lists: { allow: [`${extension}.allowedCommands`], deny: [`${extension}.deniedCommands`] },
    // Without the key, the extension's default allows some git commands.
    always: ["allow"],
    adjust: (rules) => withBareDenies(rules, "allowed"),
    write: (rule) =>
      rule.action === "allow" ? rooPrefix(rule) : [rule.pattern, rooPrefix(rule) ?? rule.pattern],
    reach: ({ pattern }) => prefixOf(pattern).rest === "none" ? `${pattern}*` : pattern,
    holds: (deny, allow) => (rooPrefix(deny)?.length ?? 0) >= (rooPrefix(allow)?.length ?? 0),
    read: (entry) => ({ category: "bash", pattern: entry.replace(/(?<=\S) $/, " *") }),
    implied: bareDenies,
  });
}

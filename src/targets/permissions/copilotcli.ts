import type { Notes, Support } from "../../features/adapter.ts";
import { commandLists } from "../../features/permissions/lists.ts";
import { bareHost, isCatchAll } from "../../features/permissions/patterns.ts";
import type { Permission } from "../../features/permissions/policy.ts";

/** An entry without a scheme stands for HTTPS alone, and no entry stands for every host. */
function withHttpDenies(rules: Permission[], notes: Notes): Permission[] {
  const denies = rules.filter(({ action }) => action === "deny");
  if (denies.some(({ pattern }) => isCatchAll(pattern))) {
    notes.note("widened", "Cannot deny every address, so it asks before it opens one that is not listed");
  }
  const hosts = denies.filter(({ pattern }) => !isCatchAll(pattern) && !pattern.includes("://"));
  return [...rules, ...hosts.map((rule) => ({ ...rule, pattern: `http://${bareHost(rule.pattern)}` }))];
}

export const permissions: Support<"permissions"> = (at) =>
  commandLists(at, {
    path: at.global ? ".copilot/settings.json" : ".github/copilot/settings.json",
    category: "webfetch",
    // A repository may only add denials.
    lists: at.global ? { deny: ["deniedUrls"], allow: ["allowedUrls"] } : { deny: ["deniedUrls"] },
    adjust: withHttpDenies,
    write: ({ pattern }) => bareHost(pattern),
  });

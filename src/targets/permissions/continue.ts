import { mapValues, nonEmpty } from "../../base/data.ts";
import type { Support } from "../../features/adapter.ts";
import { withPlainSpellings } from "../../features/permissions/commands.ts";
import { asEnforced } from "../../features/permissions/enforced.ts";
import { permissionFile, ruleList } from "../../features/permissions/file.ts";
import { readEntries, toolCalls } from "../../features/permissions/lists.ts";
import { bareHost, isCatchAll } from "../../features/permissions/patterns.ts";
import { type Permission, spreadPatterns } from "../../features/permissions/policy.ts";
import { translate } from "../../features/permissions/translate.ts";

const CONTINUE_LISTS = { exclude: "deny", ask: "ask", allow: "allow" } as const;
const CONTINUE_CALLS = toolCalls({
  bash: "Bash",
  read: "Read",
  edit: "Edit",
  write: "Write",
  webfetch: "Fetch",
});

function writeContinueRule(rule: Permission): string | undefined {
  const { category, pattern, action } = rule;
  // Continue fails on the whole file when an entry has a parenthesis of its own.
  if (/[()]/.test(category + pattern)) return undefined;
  // It matches the whole URL, which a host alone never does.
  const isHost = category === "webfetch" && action !== "allow" && !isCatchAll(pattern) &&
    !pattern.includes("://");
  return CONTINUE_CALLS.write(
    isHost ? { ...rule, pattern: `*://${bareHost(pattern).replace(/\*+$/, "")}*` } : rule,
  );
}

export const permissions: Support<"permissions"> = (at) =>
  !at.global ? undefined : permissionFile(at, {
    path: ".continue/permissions.yaml",
    claim: { collections: Object.entries(CONTINUE_LISTS).map(([key, action]) => ruleList([key], action)) },
    emit({ policy }, notes) {
      const entries = translate(
        withPlainSpellings(spreadPatterns(policy)),
        { write: writeContinueRule },
        notes,
      );
      return mapValues(CONTINUE_LISTS, (action) => nonEmpty(entries[action]));
    },
    ingest(file, notes) {
      const rules = Object.entries(CONTINUE_LISTS).flatMap(([key, action]) =>
        readEntries(file[key], action, (entry) =>
          CONTINUE_CALLS.read(entry.replace(/^Fetch\(\*:\/\/(.+)\*\)$/, "Fetch($1)"), action), notes)
      );
      return { rules: asEnforced(rules, {}, notes) };
    },
  });

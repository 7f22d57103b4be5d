import { asData, type Data, isData, nonEmpty, omit, pick, valueAt } from "../../base/data.ts";
import type { Notes, Place } from "../../features/adapter.ts";
import { words } from "../../features/name-lists.ts";
import { asEnforced } from "../../features/permissions/enforced.ts";
import { type Found, type Given, permissionFile, ruleList } from "../../features/permissions/file.ts";
import { type Permission, rulesFor, rulesOf } from "../../features/permissions/policy.ts";
import { expressionReader, isRegex, toRegex, widestPattern } from "../../features/permissions/regex.ts";
import { noteDropped, rulesInList, translate } from "../../features/permissions/translate.ts";
import { readData } from "../../features/read-data.ts";
import type { Support } from "../../features/adapter.ts";

const OLDER_PROFILE = ["agents", "profiles"];
const PROFILES = ["agents", "execution_profiles"];
const DEFAULT_PROFILE = [...PROFILES, "default"];
const OLDER_LISTS = {
  allow: "agent_mode_command_execution_allowlist",
  deny: "agent_mode_command_execution_denylist",
};
const PROFILE_LISTS = { allow: "command_allowlist", deny: "command_denylist" };
const LISTED = ["allow", "deny"] as const;
const OLDER_SWITCHES = [
  "agent_mode_coding_permissions",
  "agent_mode_coding_file_read_allowlist",
  "agent_mode_execute_readonly_commands",
];
const PROFILE_SWITCHES = words(`
  read_files apply_code_diffs execute_commands mcp_permissions write_to_pty ask_user_question run_agents
  computer_use directory_allowlist mcp_allowlist mcp_denylist
`);

function warpSettings({ os }: Place): string {
  if (os === "win32") return "AppData/Local/warp/Warp/config/settings.toml";
  return os === "darwin" ? ".warp/settings.toml" : ".config/warp-terminal/settings.toml";
}

function warpLists(rules: Permission[], notes: Notes): Record<"allow" | "deny", string[]> {
  // Expressions are compared by the widest pattern that each could mean, which tells nothing of which is
  // narrower. So an ask that is one withholds every allow that it overlaps.
  const originals = new Map(rules.map((rule): [Permission, Permission] => {
    if (!isRegex(rule.pattern)) return [rule, rule];
    const action = rule.action === "ask" ? "deny" : rule.action;
    return [
      { ...rule, action, pattern: widestPattern(rule.pattern).replace(/^\*$/, "***"), inherited: true },
      rule,
    ];
  }));
  return translate([...originals.keys()], {
    write(compared) {
      const rule = originals.get(compared)!;
      // Any deny list replaces Warp's own, which is too high a price for a rule that may not be a command.
      return rule.action === "ask" || rule.inherited ? undefined : toRegex(rule);
    },
  }, notes);
}

function emitWarp({ policy, settings }: Given, isMigrated: boolean, notes: Notes): Data {
  noteDropped(rulesOf(policy).filter((rule) => rule.category !== "bash"), notes);
  const entries = warpLists(rulesFor(policy, "bash"), notes);
  if (entries.deny.length > 0) notes.note("notice", "The deny rules replace the tool's built-in deny list");
  const lists = (keys: typeof PROFILE_LISTS): Data =>
    Object.fromEntries(LISTED.map((action) => [keys[action], nonEmpty(entries[action].sort())]));
  if (settings.execution_profile && !isMigrated) {
    notes.note("dropped", "Left out execution_profile: the tool has not created its execution profiles yet");
  }
  return {
    agents: {
      profiles: { ...omit(settings, ["execution_profile"]), ...lists(OLDER_LISTS) },
      // Creating this table would end Warp's one migration early, and strand the older settings.
      execution_profiles: isMigrated
        ? { default: { ...asData(settings.execution_profile), ...lists(PROFILE_LISTS) } }
        : undefined,
    },
  };
}

function ingestWarp(file: Data, notes: Notes): Found {
  const [older, profile] = [OLDER_PROFILE, DEFAULT_PROFILE].map((keys) => asData(valueAt(file, keys)));
  const [table, keys] = isData(valueAt(file, PROFILES)) ? [profile, PROFILE_LISTS] : [older, OLDER_LISTS];
  const reader = expressionReader();
  const rules = LISTED.flatMap((action) => rulesInList(table[keys[action]], "bash", action)).map(reader.read);
  return {
    rules: asEnforced(rules, reader.enforcement(), notes),
    settings: {
      ...pick(older, OLDER_SWITCHES),
      execution_profile: nonEmpty(pick(profile, PROFILE_SWITCHES)),
    },
  };
}

export const permissions: Support<"permissions"> = (at) =>
  !at.global ? undefined : permissionFile(at, {
    path: warpSettings(at),
    claim: {
      collections: [
        ...LISTED.map((action) => ruleList([...OLDER_PROFILE, OLDER_LISTS[action]], action)),
        ...LISTED.map((action) => ruleList([...DEFAULT_PROFILE, PROFILE_LISTS[action]], action)),
        ruleList([...DEFAULT_PROFILE, "mcp_denylist"], "deny"),
      ],
    },
    emit: (given, notes) =>
      emitWarp(given, isData(valueAt(readData(at.tree, warpSettings(at)), PROFILES)), notes),
    ingest: ingestWarp,
  });

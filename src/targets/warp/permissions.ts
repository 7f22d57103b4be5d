import {
  asData,
  type Data,
  type Declared,
  deepMerge,
  expressionReader,
  type Found,
  type Input,
  isData,
  isRegex,
  lookUp,
  nest,
  nonEmpty,
  type Output,
  type OwnCode,
  type Permission,
  permissionRules,
  pick,
  ruleList,
  rulesInList,
  spaced,
  textsOf,
  toRegex,
  valueAt,
  widestPattern,
  words,
  type Written,
} from "../kit.ts";

const OLDER_PROFILE = ["agents", "profiles"];
const OLDER_DENIES = [...OLDER_PROFILE, "agent_mode_command_execution_denylist"];
const PROFILES = ["agents", "execution_profiles"];
const DEFAULT_PROFILE = [...PROFILES, "default"];
const BYPASS = "auto_approve_bypasses_command_denylist";
const PROFILE_SWITCHES =
  `read_files apply_code_diffs execute_commands mcp_permissions write_to_pty ask_user_question
  run_agents computer_use directory_allowlist mcp_allowlist mcp_denylist`;

/** What Warp asks about until a deny list takes the place of its own. */
const BUILT_IN = "bash fish pwsh sh zsh curl eval exec source wget dig nslookup host ssh scp rsync telnet rm";

const builtInEntry = (program: string): string => `${program}(\\s.*)?`;

/**
 * An expression is compared by the widest pattern that it could mean, which tells nothing of which is
 * narrower. So an ask that is one withholds every allow that it overlaps.
 */
function asComparable(rule: Permission): Permission {
  if (!isRegex(rule.pattern)) return rule;
  const action = rule.action === "ask" ? "deny" : rule.action;
  return { ...rule, action, pattern: widestPattern(rule.pattern).replace(/^\*$/, "***") };
}

/** A rule under `*` may not be a command. */
function commandExpression({ origin }: Permission): string | undefined {
  return origin!.action === "ask" || origin!.inherited ? undefined : toRegex(origin!);
}

/** Our denies, and Warp's own but for the programs that the source allows with any arguments. */
function denyList(rules: Written[]): string[] | undefined {
  const denies = textsOf(rules, "deny")?.sort();
  const allowed = new Set(
    rules.filter(({ action }) => action === "allow").map(({ pattern }) => spaced(pattern)),
  );
  const builtIn = words(BUILT_IN).filter((program) => !allowed.has(`${program} *`)).map(builtInEntry);
  return denies && [...denies, ...builtIn];
}

function renderProfile({ rules, settings, current, note }: Output): Data {
  const [allow, deny] = [textsOf(rules, "allow")?.sort(), denyList(rules)];
  const older = deny ? nest(OLDER_DENIES, deny) : {};
  const profile = { ...asData(settings.execution_profile), command_allowlist: allow, command_denylist: deny };
  if (isData(valueAt(current(), PROFILES))) return deepMerge(older, nest(DEFAULT_PROFILE, profile));
  // Creating this table would end Warp's one migration early, and strand the older settings.
  if (settings.execution_profile) {
    note(
      "dropped",
      "Left out execution_profile: the tool has not created its execution profiles yet",
      "restriction",
    );
  }
  return older;
}

function readProfile(file: Data, { listed }: Input): Found {
  const profile = asData(valueAt(file, DEFAULT_PROFILE));
  const migrated = [
    ...rulesInList(profile.command_allowlist, "bash", "allow"),
    ...rulesInList(profile.command_denylist, "bash", "deny"),
  ];
  const reader = expressionReader();
  const builtIn = words(BUILT_IN).map(builtInEntry);
  const found = (isData(valueAt(file, PROFILES)) ? migrated : listed).map(reader.read);
  const rules = found.filter(({ action, pattern }) => action === "allow" || !builtIn.includes(pattern));
  const settings = { execution_profile: nonEmpty(pick(profile, words(PROFILE_SWITCHES))) };
  return { rules, settings, ...reader.enforcement() };
}

const SETTINGS_FOLDERS = { win32: "AppData/Local/warp/Warp/config", darwin: ".warp" };

export const inSettingsFile: OwnCode<"permissions"> = (at, declared) => {
  const folder = lookUp(SETTINGS_FOLDERS, at.os) ?? ".config/warp-terminal";
  return permissionRules(at, { ...declared, file: `${folder}/settings.toml` });
};

export const permissions: Declared<"permissions"> = {
  only: "bash",
  restate: (rules) => rules.map(asComparable),
  commands: { write: commandExpression },
  prompts: "bash",
  cannotRefuse: true,
  entries: "pattern",
  lists: {
    allow: [...OLDER_PROFILE, "agent_mode_command_execution_allowlist"],
    deny: OLDER_DENIES,
  },
  sorted: true,
  settings: {
    open: true,
    first: true,
    under: OLDER_PROFILE,
    held: "execution_profile",
    places: { [BYPASS]: ["agents", "warp_agent", "other", BYPASS] },
    imports: `agent_mode_coding_permissions agent_mode_coding_file_read_allowlist
      agent_mode_execute_readonly_commands ${BYPASS}`,
    trusting: BYPASS,
  },
  collections: [
    ruleList([...DEFAULT_PROFILE, "command_allowlist"], "allow"),
    ruleList([...DEFAULT_PROFILE, "command_denylist"], "deny"),
    ruleList([...DEFAULT_PROFILE, "mcp_denylist"], "deny"),
  ],
  render: renderProfile,
  read: readProfile,
};

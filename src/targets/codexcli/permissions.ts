import {
  asData,
  asText,
  type Collection,
  type Data,
  type Declared,
  type Found,
  inCategory,
  leaveOut,
  type Notes,
  omit,
  type Output,
  pick,
  rulesOf,
  valueAt,
  verdictKey,
  withDir,
  words,
} from "../kit.ts";
import { HOST_SYNTAX, PATH_SYNTAX, pathHolds, readProfile, renderProfile } from "./permissions-profile.ts";
import { hasPrompts, PREFIX_SYNTAX, prefixHolds, renderPrefixRules } from "./permissions-rules.ts";

const RULES_FILE = "{dir}/rules/rulesync.rules";
const PROFILE = "rulesync";
/** A profile cannot extend this one: it is selected in place of ours. */
const NO_SANDBOX = ":danger-full-access";
const BASE_PROFILES = [":read-only", ":workspace"];
const TOP_LEVEL_KEYS = words(
  "approval_policy sandbox_mode sandbox_workspace_write apps approvals_reviewer tui",
);

function adjustSettings(settings: Data, notes: Notes): Data {
  if (settings.sandbox_mode) {
    notes.note("notice", "sandbox_mode turns off the path and network rules: use base_permission_profile");
  }
  const retired = settings.approval_policy === "untrusted" ? ["approval_policy"] : [];
  return leaveOut(settings, retired, 'Codex no longer starts with "untrusted"', notes);
}

/** An automatic reviewer would answer the prompts that the source wants a person to see. */
function defaultsFor({ policy, rules }: Output): Data {
  const prompts = rulesOf(policy).some(({ action }) => action === "ask") || hasPrompts(rules);
  return { approval_policy: "on-request", approvals_reviewer: prompts ? "user" : "auto_review" };
}

function renderConfig(output: Output): Data {
  const { settings } = output;
  const base = asText(settings.base_permission_profile) ?? ":workspace";
  const opensGit = base === ":workspace" && settings.git_write_rules !== false;
  const current = output.current();
  // A default gives way to another value in the file, unless Codex would refuse to start with that.
  const unclaimed = Object.entries(defaultsFor(output)).filter(([key, value]) =>
    !(key in settings) && [undefined, value, "untrusted"].includes(current[key])
  );
  const profile = base === NO_SANDBOX
    ? undefined
    : { [PROFILE]: { extends: base, ...renderProfile(output, opensGit) } };
  return {
    default_permissions: profile ? PROFILE : base,
    permissions: profile,
    ...Object.fromEntries(unclaimed),
  };
}

function readConfig(file: Data): Found {
  const selected = asText(file.default_permissions) ?? PROFILE;
  const profile = asData(valueAt(file, ["permissions", selected]) ?? valueAt(file, ["permissions", PROFILE]));
  const base = selected === NO_SANDBOX ? selected : BASE_PROFILES.find((name) => name === profile.extends);
  return {
    ...readProfile(profile),
    categories: profile.filesystem ? ["read", "edit"] : [],
    settings: {
      ...omit(pick(file, TOP_LEVEL_KEYS), file.approval_policy === "untrusted" ? ["approval_policy"] : []),
      base_permission_profile: base,
    },
  };
}

function guardedMap(...keys: string[]): Collection[] {
  const at = ["permissions", PROFILE, ...keys];
  return [
    { at, kind: "map", protects: ({ value }) => value === "deny" || value === "read" },
    verdictKey([...at, "*"], "deny"),
  ];
}

export const permissions: Declared<"permissions"> = {
  only: "bash read edit write webfetch",
  spread: "write",
  commands: PREFIX_SYNTAX,
  paths: PATH_SYNTAX,
  hosts: HOST_SYNTAX,
  folds: { edit: "read", write: "read" },
  restate: (rules, _notes, { settings }) =>
    settings.base_permission_profile === NO_SANDBOX ? inCategory(rules, "bash") : rules,
  holds(restriction, allow, usual) {
    if (allow.category === "bash") return usual && prefixHolds(restriction, allow);
    return allow.category === "webfetch" ? usual : pathHolds(restriction, allow);
  },
  settings: {
    keys: {
      base_permission_profile: [...BASE_PROFILES, NO_SANDBOX],
      git_write_rules: "boolean",
      approval_policy: "any",
      sandbox_mode: ["read-only", "workspace-write", "danger-full-access"],
      sandbox_workspace_write: "any",
      apps: "any",
      approvals_reviewer: "any",
      tui: "any",
    },
    held: "base_permission_profile git_write_rules",
    imports: [],
    adjust: adjustSettings,
  },
  defaults: defaultsFor,
  collections: [
    ...guardedMap("filesystem", ":workspace_roots"),
    ...guardedMap("network", "domains"),
    verdictKey(["permissions", PROFILE, "filesystem", "*"], "deny"),
  ],
  claims: [{ kind: "file", path: RULES_FILE }],
  files: (output) => [{ path: withDir(RULES_FILE, output.at.dir), content: renderPrefixRules(output) }],
  render: renderConfig,
  read: readConfig,
};

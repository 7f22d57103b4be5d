import {
  HOST_SYNTAX,
  opensGitFolder,
  PATH_SYNTAX,
  pathHolds,
  readProfile,
  renderProfile,
} from "./permissions-profile.ts";
import {
  asData,
  asText,
  type Collection,
  type Data,
  type Declared,
  type Found,
  type Given,
  inCategory,
  leaveOut,
  type Notes,
  omit,
  type Output,
  type Permission,
  pick,
  subjectOf,
  valueAt,
  verdictKey,
  withDir,
  words,
} from "../kit.ts";
import { PREFIX_SYNTAX, prefixHolds, renderPrefixRules } from "./permissions-rules.ts";

const RULES_FILE = "{dir}/rules/rulesync.rules";
const PROFILE = "rulesync";
/** A profile cannot extend this one: it is selected in place of ours. */
const NO_SANDBOX = ":danger-full-access";
const BASE_PROFILES = [":read-only", ":workspace"];
const TOP_LEVEL_KEYS = words(
  "approval_policy sandbox_mode sandbox_workspace_write apps approvals_reviewer tui auto_review tools",
);

function adjustSettings(settings: Data, notes: Notes): Data {
  if (settings.sandbox_mode) {
    notes.note("notice", "sandbox_mode turns off the path and network rules: use base_permission_profile");
  }
  const retired = settings.approval_policy === "untrusted" ? ["approval_policy"] : [];
  return leaveOut(settings, retired, 'Codex no longer starts with "untrusted"', notes, "restriction");
}

/** The profile that the file already builds on, so that ours grants no more than it did. */
function currentBase(file: Data): string {
  const selected = asText(file.default_permissions);
  const base = selected === PROFILE ? asText(valueAt(file, ["permissions", PROFILE, "extends"])) : selected;
  return base === undefined || base === NO_SANDBOX ? ":workspace" : base;
}

function renderConfig(output: Output): Data {
  const { settings, rules, current, note } = output;
  if (current().approval_policy === "untrusted" && !("approval_policy" in settings)) {
    note("notice", 'The file has approval_policy = "untrusted", with which today\'s Codex does not start');
  }
  const stated = asText(settings.base_permission_profile);
  if (stated === NO_SANDBOX) return { default_permissions: stated };
  const opensGit = settings.git_write_rules === true;
  // A profile takes the place of the user's own choice of sandbox, so commands alone get none.
  if (!stated && !opensGit && rules.every(({ category }) => category === "bash")) return {};
  const base = stated ?? currentBase(current());
  return {
    default_permissions: PROFILE,
    permissions: {
      [PROFILE]: { extends: base, ...renderProfile(output, opensGit && base !== ":read-only") },
    },
  };
}

/** A drive letter keeps Codex from starting on another system, where a project's file may be checked out. */
function restate(rules: Permission[], _notes: Notes, { at, settings }: Given): Permission[] {
  if (settings.base_permission_profile === NO_SANDBOX) return inCategory(rules, "bash");
  if (at.global && at.os === "win32") return rules;
  return rules.filter(({ category, pattern }) =>
    subjectOf(category) !== "path" || !/^[A-Za-z]:[\\/]/.test(pattern)
  );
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
      git_write_rules: opensGitFolder(profile) || undefined,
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
  restate,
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
      auto_review: "table",
      tools: "table",
      bash_canonical_matching: "boolean",
    },
    held: "base_permission_profile git_write_rules bash_canonical_matching",
    imports: [],
    adjust: adjustSettings,
  },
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

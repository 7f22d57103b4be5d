import * as v from "valibot";
import {
  type Action,
  asData,
  asStrings,
  type Data,
  type Declared,
  deepMerge,
  defaultOf,
  formatCall,
  type Found,
  type Given,
  inCategory,
  type Input,
  isRestriction,
  leaveOut,
  lookUp,
  nest,
  nonEmpty,
  type Notes,
  type Output,
  parseCall,
  type Permission,
  pick,
  type Place,
  readData,
  ruleList,
  rulesInList,
  rulesOf,
  textsOf,
  unique,
  valueAt,
  verdictKey,
  without,
  withoutDefaults,
  words,
} from "../kit.ts";
import { activeProvider, runtimeOptions, runtimeProvider } from "./permissions-provider.ts";

/** Takt has one mode for all of a provider's tools. Each imports as this catch-all. */
const MODES: Record<string, [category: string, action: Action]> = {
  readonly: ["bash", "deny"],
  edit: ["edit", "allow"],
  full: ["bash", "allow"],
};

const CLAUDE_DENIES = ["provider_options", "claude", "permissions", "deny"];
const CLAUDE_PROVIDERS = ["claude", "claude-sdk", "claude-headless"];

/** Switches that admit user-supplied code. */
const POLICIES = words(`
  workflow_arpeggio.custom_data_source_modules workflow_arpeggio.custom_merge_inline_js
  workflow_arpeggio.custom_merge_files workflow_runtime_prepare.custom_scripts workflow_command_gates.custom_scripts
  workflow_system_commands.custom_scripts sync_conflict_resolver.auto_approve_tools allow_git_hooks allow_git_filters
`);

/** Takt refuses the whole file for a key that it does not know. */
function adjustSettings(settings: Data, notes: Notes, at: Place): Data {
  const groups = unique(POLICIES.map((key) => key.split(".")[0]));
  const stated = groups.flatMap((group) =>
    Object.keys(asData(settings[group])).map((key) => `${group}.${key}`)
  );
  const known = leaveOut(
    settings,
    stated.filter((key) => !POLICIES.includes(key)),
    "the tool has no such key",
    notes,
  );
  const moved = runtimeProvider(at, "all") ? ["provider_options"] : [];
  return leaveOut(known, moved, "set it in runtime.yaml, which the tool now uses", notes);
}

/** The mode that the allows call for, unless it would grant something that the source restricts. */
function modeOf(rules: Permission[]): string {
  const has = (action: Action, categories?: string[]): boolean =>
    rules.some((rule) => rule.action === action && (categories?.includes(rule.category) ?? true));
  if (has("deny")) return "readonly";
  if (has("allow", ["edit", "write"])) return has("ask", ["edit", "write", "*"]) ? "readonly" : "edit";
  return defaultOf(inCategory(rules, "bash")) === "allow" && !has("ask") ? "full" : "readonly";
}

/** Of reads, only a deny has a place: among Claude's options, which runtime.yaml takes over. */
function restate(rules: Permission[], _notes: Notes, { at }: Given): Permission[] {
  const runtime = runtimeProvider(at, "all");
  const takesDenies = !runtime &&
    CLAUDE_PROVIDERS.includes(activeProvider(readData(at.tree, `${at.dir}/config.yaml`), runtime));
  return rules.filter(({ category, action }) => category !== "read" || (takesDenies && action === "deny"));
}

function renderMode({ at, rules, policy, settings, current, note }: Output): Data {
  // A restriction that no mode can hold still rules out the looser modes.
  const stated = rulesOf(policy);
  const mode = modeOf([...rules, ...stated.filter(isRestriction)]);
  if (stated.length > 1 || withoutDefaults(stated).length > 0) {
    note(
      mode === "readonly" ? "narrowed" : "widened",
      `The tool has one mode in place of rules, and gets "${mode}"`,
    );
  }
  const profile = { default_permission_mode: mode, ...pick(settings, ["step_permission_overrides"]) };
  const denies = textsOf(inCategory(rules, "read"), "deny")?.map((text) => formatCall("Read", text));
  const ownDenies = asStrings(valueAt(settings, CLAUDE_DENIES));
  return {
    provider_profiles: { [activeProvider(current(), runtimeProvider(at, "all"))]: profile },
    ...denies && nest(CLAUDE_DENIES, unique([...ownDenies, ...denies])),
  };
}

function readMode(file: Data, { at }: Input): Found {
  const runtime = runtimeProvider(at, "own");
  const profiles = asData(file.provider_profiles);
  const profile = asData(
    lookUp(profiles, activeProvider(file, runtime)) ?? (file.provider ? {} : profiles.claude),
  );
  const denies = asStrings(valueAt(file, CLAUDE_DENIES));
  const reads = denies.map(parseCall).filter((call) => call?.tool === "Read");
  const otherDenies = nonEmpty(denies.filter((entry) => parseCall(entry)?.tool !== "Read"));
  const options = deepMerge(
    without(file, [CLAUDE_DENIES.join(".")]),
    otherDenies ? nest(CLAUDE_DENIES, otherDenies) : {},
  );
  const mode = lookUp(MODES, String(profile.default_permission_mode));
  return {
    rules: [
      ...mode ? rulesInList("*", ...mode) : [],
      ...rulesInList(reads.map((call) => call!.pattern), "read", "deny"),
    ],
    settings: {
      step_permission_overrides: profile.step_permission_overrides,
      provider_options: nonEmpty(deepMerge(asData(options.provider_options), ...runtimeOptions(runtime))),
    },
  };
}

export const permissions: Declared<"permissions"> = {
  gitignore: true,
  order: "first-match",
  only: "bash edit write read",
  patterns: { read: "gitignore" },
  restate,
  prompts: "bash",
  settings: {
    keys: {
      step_permission_overrides: () => v.record(v.string(), v.picklist(Object.keys(MODES))),
      provider_options: "table",
      ...Object.fromEntries(POLICIES.map((key) => [key, "boolean"])),
    },
    held: "step_permission_overrides",
    imports: POLICIES,
    trusting: POLICIES,
    adjust: adjustSettings,
  },
  collections: [
    verdictKey(["provider_profiles", "*", "default_permission_mode"], "readonly"),
    ruleList(CLAUDE_DENIES, "deny"),
  ],
  render: renderMode,
  read: readMode,
};

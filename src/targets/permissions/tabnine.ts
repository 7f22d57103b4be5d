import { asData, asStrings, type Data, defined, nonEmpty, pick, unique } from "../../base/data.ts";
import type { Notes, Support } from "../../features/adapter.ts";
import { fitsWordPrefix, patternOfPrefix, withArguments } from "../../features/permissions/commands.ts";
import { asEnforced } from "../../features/permissions/enforced.ts";
import { type Found, type Given, permissionFile, ruleList } from "../../features/permissions/file.ts";
import { toolNames } from "../../features/permissions/levels.ts";
import { parseCall } from "../../features/permissions/lists.ts";
import { isCatchAll, prefixOf } from "../../features/permissions/patterns.ts";
import { type Action, ALL_TOOLS, type Permission, spreadRules } from "../../features/permissions/policy.ts";
import {
  isOn,
  knownSettings,
  leaveOut,
  noteLoosening,
  without,
} from "../../features/permissions/settings.ts";
import { translate } from "../../features/permissions/translate.ts";

const SETTINGS = ".tabnine/agent/settings.json";

const TABNINE_NAMES = {
  bash: "run_shell_command",
  read: "read_file",
  edit: "replace",
  write: "write_file",
  webfetch: "web_fetch",
  websearch: "google_web_search",
  grep: "grep_search",
  glob: "glob",
};
const TABNINE_SETTINGS = ["general", "tools"];
const TABNINE_TOOLS = toolNames(TABNINE_NAMES);
/** Each names a program that Tabnine starts, or the host that gets its credentials. */
const TABNINE_PROGRAMS = [
  ...["tools.discoveryCommand", "tools.callCommand", "tools.shell.pager", "tools.sandbox.command"],
  ...["general.tabnineHost", "general.preferredEditor"],
];

function writeTabnineRule({ category, pattern, action, inherited }: Permission): string | undefined {
  const tool = TABNINE_TOOLS.toolOf(category);
  if (action === "ask" || category === ALL_TOOLS) return undefined;
  if (isCatchAll(pattern)) return tool;
  return category === "bash" && !inherited && fitsWordPrefix(pattern)
    ? `${tool}(${prefixOf(pattern).text})`
    : undefined;
}

function readTabnineEntry(entry: string, action: Action): Permission | undefined {
  const call = parseCall(entry);
  if (!call) return undefined;
  const category = TABNINE_TOOLS.categoryOf(call.tool);
  return category === "bash" || call.pattern === "*"
    ? { category, pattern: patternOfPrefix(call.pattern), action }
    : undefined;
}

function emitTabnine({ policy, settings }: Given, notes: Notes): Data {
  const known = knownSettings(settings, TABNINE_SETTINGS, notes);
  const groups = leaveOut(
    known,
    TABNINE_PROGRAMS,
    "set these by hand, as they choose a program or a host",
    notes,
  );
  noteLoosening(groups, {
    "tools.allowed": isOn,
    "tools.sandbox": (sandbox) => sandbox !== true,
    "general.defaultApprovalMode": (mode) => mode !== "default" && mode !== "plan",
  }, notes);
  const tools = asData(groups.tools);
  // The block's own allows are held to the source's restrictions like any other.
  const extra = asStrings(tools.allowed).map((entry) => ({ entry, rule: readTabnineEntry(entry, "allow") }));
  const rules = [
    ...spreadRules(policy, Object.keys(TABNINE_NAMES)),
    ...extra.flatMap(({ rule }) => rule ?? []),
  ];
  // Existing files have no entry for the older spelling `cmd:*`, so those go last.
  rules.sort((a, b) => Number(a.pattern.endsWith(":*")) - Number(b.pattern.endsWith(":*")));
  const { allow, deny } = translate(rules, {
    write: writeTabnineRule,
    // Tabnine documents a command prefix only for an allow.
    holds: ({ pattern }) => isCatchAll(pattern),
    reach: withArguments,
  }, notes);
  const excluded = new Set(deny);
  const allowed = unique([...allow, ...extra.filter(({ rule }) => !rule).map(({ entry }) => entry)]);
  return {
    general: groups.general,
    tools: {
      ...tools,
      allowed: nonEmpty(allowed.filter((entry) => !excluded.has(entry))),
      exclude: nonEmpty(unique([...deny, ...asStrings(tools.exclude)])),
    },
  };
}

function ingestTabnine(file: Data, notes: Notes): Found {
  const groups = without(pick(file, ["tools", "general"]), TABNINE_PROGRAMS);
  const tools = asData(groups.tools);
  const read = (key: string, action: Action): Permission[] =>
    asStrings(tools[key]).flatMap((entry) => readTabnineEntry(entry, action) ?? []);
  const unread = (key: string): string[] | undefined =>
    nonEmpty(asStrings(tools[key]).filter((entry) => !readTabnineEntry(entry, "allow")));
  const rest = defined({ ...tools, allowed: unread("allowed"), exclude: unread("exclude") });
  return {
    rules: asEnforced([...read("exclude", "deny"), ...read("allowed", "allow")], {}, notes),
    settings: { tools: nonEmpty(rest), general: groups.general },
  };
}

export const permissions: Support<"permissions"> = (at) =>
  permissionFile(at, {
    path: SETTINGS,
    claim: { collections: [ruleList(["tools", "allowed"], "allow"), ruleList(["tools", "exclude"], "deny")] },
    fields: TABNINE_SETTINGS,
    emit: emitTabnine,
    ingest: ingestTabnine,
  });

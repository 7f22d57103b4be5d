import * as v from "valibot";
import { asData, asStrings, type Data, nonEmpty, pick, unique } from "../../base/data.ts";
import type { Notes, Place, Support } from "../../features/adapter.ts";
import type { Collection } from "../../features/artifact.ts";
import { asEnforced } from "../../features/permissions/enforced.ts";
import { type Found, type Given, permissionFile, ruleList } from "../../features/permissions/file.ts";
import { COMMON_TOOLS, readEntries, toolCalls } from "../../features/permissions/lists.ts";
import { ACTIONS, spreadPatterns } from "../../features/permissions/policy.ts";
import { isOn, knownSettings, leaveOut, noteLoosening } from "../../features/permissions/settings.ts";
import { translate } from "../../features/permissions/translate.ts";

const configFile = (at: Place): string => at.global ? ".reasonix/config.toml" : "reasonix.toml";

const REASONIX_CALLS = toolCalls({ ...COMMON_TOOLS, notebookedit: "NotebookEdit" });
const RAW_LISTS = { allow: "rawAllow", ask: "rawAsk", deny: "rawDeny" };

/** `Bash=<literal>` matches one whole command. Reasonix writes these itself, for approvals to remember. */
function isExact(entry: unknown): boolean {
  return /^[^(=]+=/.test(String(entry));
}

function emitReasonix({ policy, settings }: Given, notes: Notes): Data {
  const known = knownSettings(
    settings,
    ["sandbox", "agent", "allowDynamicBash", ...Object.values(RAW_LISTS)],
    notes,
  );
  const { sandbox, agent } = leaveOut(
    known,
    ["agent.plan_mode_allowed_tools"],
    "the tool no longer reads it",
    notes,
  );
  noteLoosening(known, {
    allowDynamicBash: isOn,
    "sandbox.bash": (mode) => mode !== "enforce",
    "sandbox.network": isOn,
    "sandbox.allow_write": isOn,
    "sandbox.workspace_root": (path) => /^[/\\~]|^\w:|[$%]|(?:^|[/\\])\.\.(?:$|[/\\])/.test(String(path)),
  }, notes);
  const entries = translate(spreadPatterns(policy), REASONIX_CALLS, notes);
  const lists = ACTIONS.map((action) => [
    action,
    nonEmpty(unique([...entries[action], ...asStrings(known[RAW_LISTS[action]])]).sort()),
  ]);
  return {
    permissions: { ...Object.fromEntries(lists), allow_dynamic_bash: known.allowDynamicBash },
    sandbox,
    agent,
  };
}

function ingestReasonix(file: Data, notes: Notes): Found {
  const table = asData(file.permissions);
  const raw = ACTIONS.map((
    action,
  ) => [RAW_LISTS[action], nonEmpty(asStrings(table[action]).filter(isExact))]);
  const rules = ACTIONS.flatMap((action) => {
    const calls = asStrings(table[action]).filter((entry) => !isExact(entry));
    return readEntries(calls, action, (entry) => REASONIX_CALLS.read(entry, action), notes);
  });
  return {
    rules: asEnforced(rules, {}, notes),
    settings: {
      allowDynamicBash: typeof table.allow_dynamic_bash === "boolean" ? table.allow_dynamic_bash : undefined,
      sandbox: nonEmpty(asData(file.sandbox)),
      agent: nonEmpty(pick(asData(file.agent), ["plan_mode_allowed_tools", "plan_mode_read_only_commands"])),
      ...Object.fromEntries(raw),
    },
  };
}

export const permissions: Support<"permissions"> = (at) => {
  const [list, table] = [v.array(v.string()), v.looseObject({})];
  return permissionFile(at, {
    path: configFile(at),
    claim: {
      dedicated: at.global,
      collections: [
        ...ACTIONS.map((action): Collection => ({
          ...ruleList(["permissions", action], action),
          protects: ({ value }) => action === "deny" || isExact(value),
        })),
        ruleList(["sandbox", "forbid_read"], "deny"),
      ],
    },
    schema: v.partial(
      v.looseObject({
        sandbox: table,
        agent: table,
        allowDynamicBash: v.boolean(),
        rawAllow: list,
        rawAsk: list,
        rawDeny: list,
      }),
    ),
    emit: emitReasonix,
    ingest: ingestReasonix,
  });
};

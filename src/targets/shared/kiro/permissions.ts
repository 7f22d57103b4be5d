import { asData, asStrings, type Data, mapValues, nonEmpty, omit, pick, unique } from "../../../base/data.ts";
import type { Adapter, Notes, Place } from "../../../features/adapter.ts";
import { patternOfRegex } from "../../../features/permissions/commands.ts";
import { asEnforced } from "../../../features/permissions/enforced.ts";
import { type Found, type Given, permissionFile, ruleList } from "../../../features/permissions/file.ts";
import { commandRegex, isCatchAll } from "../../../features/permissions/patterns.ts";
import { type Permission, spreadRules } from "../../../features/permissions/policy.ts";
import { widestPattern } from "../../../features/permissions/regex.ts";
import { rulesInList, translate } from "../../../features/permissions/translate.ts";

const PATH_LISTS = { allow: "allowedPaths", deny: "deniedPaths" };
const COMMAND_LISTS = { allow: "allowedCommands", deny: "deniedCommands" };

/** Each category's entry in `toolsSettings`. */
const KIRO_TOOLS = new Map(
  Object.entries({ bash: "shell", read: "read", write: "write", grep: "grep", glob: "glob" }),
);
/** These can only be trusted whole, in `allowedTools`. */
const WEB_TOOLS = new Map(Object.entries({ webfetch: "web_fetch", websearch: "web_search" }));
const ALWAYS_WRITTEN = ["shell", "read", "write"];

const listsOf = (tool: string): typeof PATH_LISTS => tool === "shell" ? COMMAND_LISTS : PATH_LISTS;

function kiroEntry({ category, pattern, action }: Permission): { tool: string; text: string } | undefined {
  const web = WEB_TOOLS.get(category);
  if (web) return action === "allow" && isCatchAll(pattern) ? { tool: "allowedTools", text: web } : undefined;
  const tool = KIRO_TOOLS.get(category === "edit" ? "write" : category);
  if (!tool || action === "ask") return undefined;
  // Kiro matches a command against an anchored regular expression.
  return { tool, text: tool === "shell" ? commandRegex(pattern) : pattern };
}

function emitKiro({ policy, settings }: Given, notes: Notes): Data {
  const entries = translate(spreadRules(policy, ["bash", "read", "write"]), {
    write: kiroEntry,
    folds: { edit: "write" },
  }, notes);
  const textsOf = (action: "allow" | "deny", name: string): string[] =>
    entries[action].filter(({ tool }) => tool === name).map(({ text }) => text);
  const authored = asData(settings.toolsSettings);
  const toolsSettings: Data = {};
  for (const tool of KIRO_TOOLS.values()) {
    const own = asData(authored[tool]);
    const lists = (["allow", "deny"] as const).map((action): [string, string[]] => {
      const key = listsOf(tool)[action];
      return [key, unique([...textsOf(action, tool), ...asStrings(own[key])])];
    });
    if (!ALWAYS_WRITTEN.includes(tool) && lists.every(([, list]) => list.length === 0)) continue;
    toolsSettings[tool] = { ...Object.fromEntries(lists), ...omit(own, Object.values(listsOf(tool))) };
  }
  return {
    allowedTools: unique(textsOf("allow", "allowedTools")),
    toolsSettings: { ...toolsSettings, ...omit(authored, Object.keys(toolsSettings)) },
  };
}

/** People also write wildcards here, which Kiro does not read as they mean. */
function commandOf(entry: string): string | undefined {
  return /(^|[ :])\*|^[\w /-]+\*$/.test(entry) ? entry : patternOfRegex(entry);
}

function ingestKiro(file: Data, notes: Notes): Found {
  const tools = mapValues(asData(file.toolsSettings), asData);
  const shell = omit(tools.shell ?? {}, Object.values(COMMAND_LISTS));
  const rules = [...KIRO_TOOLS].flatMap(([category, tool]) =>
    (["allow", "deny"] as const).flatMap((action) => {
      const key = listsOf(tool)[action];
      const entries = asStrings(tools[tool]?.[key]);
      if (tool !== "shell") return rulesInList(entries, category, action);
      // An expression that no pattern can stand for stays in Kiro's own block.
      const expressions = entries.filter((entry) => commandOf(entry) === undefined);
      if (expressions.length > 0) shell[key] = expressions;
      return rulesInList(entries.map(commandOf), category, action);
    })
  );
  for (const [category, tool] of WEB_TOOLS) {
    if (asStrings(file.allowedTools).includes(tool)) rules.push({ category, pattern: "*", action: "allow" });
  }
  const own = pick({ ...tools, shell: nonEmpty(shell) }, ["shell", "aws", "web_fetch"]);
  const opaque = rulesInList(
    asStrings(shell[COMMAND_LISTS.deny]).map((regex) => widestPattern(`^${regex}$`)),
    "bash",
    "deny",
  );
  return { rules: asEnforced(rules, { opaque }, notes), settings: { toolsSettings: nonEmpty(own) } };
}

export function kiroPermissions(at: Place): Adapter<"permissions"> {
  const lists = [...KIRO_TOOLS.values()].flatMap((tool) =>
    (["allow", "deny"] as const).map((action) =>
      ruleList(["toolsSettings", tool, listsOf(tool)[action]], action)
    )
  );
  return permissionFile(at, {
    path: `${at.dir}/agents/default.json`,
    claim: {
      dedicated: true,
      collections: [
        ...lists,
        {
          at: ["allowedTools"],
          kind: "list",
          protects: ({ value }) => ![...WEB_TOOLS.values()].includes(value as string),
        },
      ],
    },
    emit: emitKiro,
    ingest: ingestKiro,
  });
}

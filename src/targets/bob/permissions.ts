import {
  type Action,
  asData,
  asList,
  asStrings,
  type Data,
  type Declared,
  type Found,
  nest,
  type Output,
  patternOfPrefix,
  type Permission,
  prefixOf,
  rulesInList,
  textsOf,
  valueAt,
} from "../kit.ts";

const EXECUTORS = ["approval", "allowedExecutors"];
const SHELL = "execute_command";

function renderCommands({ rules }: Output): Data {
  const [approvedCommands = [], deniedCommands = []] = [textsOf(rules, "allow"), textsOf(rules, "deny")];
  return rules.length === 0 ? {} : nest(EXECUTORS, [{ toolId: SHELL, approvedCommands, deniedCommands }]);
}

function readCommands(file: Data): Found {
  const executors = asList(valueAt(file, EXECUTORS)).map(asData).filter(({ toolId }) => toolId === SHELL);
  const rulesIn = (list: unknown, action: Action): Permission[] =>
    rulesInList(asStrings(list).map((prefix) => patternOfPrefix(prefix.trimEnd())), "bash", action);
  return {
    rules: executors.flatMap((entry) => [
      ...rulesIn(entry.approvedCommands, "allow"),
      ...rulesIn(entry.deniedCommands, "deny"),
    ]),
  };
}

/** An entry is the text that a command starts with, even within a word. */
function prefixText({ pattern }: Permission): string | undefined {
  const { text, rest } = prefixOf(pattern);
  return rest === "pattern" || text === "" ? undefined : text;
}

export const permissions: Declared<"permissions"> = {
  project: false,
  file: "{dir}/settings/settings.json",
  only: "bash",
  actions: ["allow", "deny"],
  commands: { write: prefixText, reach: ({ pattern }) => `${prefixOf(pattern).text}*` },
  prompts: "bash",
  settings: {
    keys: {
      "approval.allowed_permissions": "strings",
      "approval.permissionOptions": "tables",
      autoApprove: "any",
    },
    refused: { "write these as rules": "approval.allowedExecutors" },
    trusting: "approval.allowed_permissions approval.permissionOptions autoApprove",
  },
  collections: [{
    at: EXECUTORS,
    kind: "list",
    groupKey: ["approvedCommands", "deniedCommands"],
    protects: ({ value }) =>
      asData(value).toolId !== SHELL || asList(asData(value).approvedCommands).length === 0,
  }],
  render: renderCommands,
  read: readCommands,
};

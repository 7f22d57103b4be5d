import { asData, asList, asStrings, valueAt } from "../../base/data.ts";
import type { Support } from "../../features/adapter.ts";
import type { Collection } from "../../features/artifact.ts";
import { noteNames } from "../../features/notes.ts";
import { permissionFile, ruleList } from "../../features/permissions/file.ts";
import { toolLevels, toolNames, toolsAt, wholeTools } from "../../features/permissions/levels.ts";
import {
  type Action,
  ACTIONS,
  ALL_TOOLS,
  isStricter,
  spreadRules,
} from "../../features/permissions/policy.ts";
import { readData } from "../../features/read-data.ts";

const GOOSE_LISTS = { allow: "always_allow", ask: "ask_before", deny: "never_allow" };
const GOOSE_TOOLS = toolNames({
  bash: "developer__shell",
  edit: "developer__text_editor",
  write: "developer__text_editor",
});

const GOOSE_PERMISSIONS = ".config/goose/permission.yaml";

/**
 * Goose looks in `never_allow` last, so a tool that someone denied there must stay out of our other lists.
 * Only the merged lists tell their denies from those of ours that are being retracted.
 */
function yieldingToDenies(levelsOf: () => ReadonlyMap<string, Action>): Collection {
  return {
    at: ["user"],
    kind: "map",
    protects: () => true,
    arrange(foreign, ours) {
      const denied = asStrings(ours.find(({ key }) => key === GOOSE_LISTS.deny)?.value);
      const lists = ours.map(({ key, value }) => {
        const yielding = denied.filter((tool) => {
          const level = levelsOf().get(tool);
          return level && level !== "deny" && GOOSE_LISTS[level] === key;
        });
        return { key, value: asList(value).filter((tool) => !yielding.includes(tool as string)) };
      });
      return [...lists, ...foreign];
    },
  };
}

export const permissions: Support<"permissions"> = (at) => {
  if (!at.global) return undefined;
  let levels = new Map<string, Action>();
  return permissionFile(at, {
    path: GOOSE_PERMISSIONS,
    claim: {
      collections: [
        ...ACTIONS.map((action): Collection => ({
          ...ruleList(["user", GOOSE_LISTS[action]], action),
          // Goose reads the loosest list first.
          cancels: ({ value }) => isStricter(levels.get(String(value)) ?? action, action),
        })),
        yieldingToDenies(() => levels),
      ],
    },
    emit({ policy }, notes) {
      levels = toolLevels(spreadRules(policy, ["bash", "edit"]), {
        toolOf: ({ category }) => category === ALL_TOOLS ? undefined : GOOSE_TOOLS.toolOf(category),
        folds: { write: "edit" },
      }, notes);
      const denied = asStrings(valueAt(readData(at.tree, GOOSE_PERMISSIONS), ["user", GOOSE_LISTS.deny]));
      const contested = denied.filter((tool) => (levels.get(tool) ?? "deny") !== "deny");
      noteNames(notes, "narrowed", "These stay denied if never_allow lists them by hand", contested);
      const lists = ACTIONS.map((action) => [GOOSE_LISTS[action], toolsAt(levels, action).sort()]);
      return { user: Object.fromEntries(lists) };
    },
    ingest: (file) => ({
      rules: ACTIONS.flatMap((action) =>
        wholeTools(asData(file.user)[GOOSE_LISTS[action]], GOOSE_TOOLS.categoryOf, action)
      ),
    }),
  });
};

import {
  type Action,
  actionNamed,
  ACTIONS,
  asData,
  asList,
  asStrings,
  type Collection,
  type Data,
  type Declared,
  defaultOf,
  isStricter,
  mapValues,
  type Member,
  noteNames,
  type Output,
  ruleList,
} from "../kit.ts";

const PERMISSION_LISTS = { allow: "always_allow", ask: "ask_before", deny: "never_allow" };

/** Goose reads the loosest list first, so a tool stays only in the strictest that has it, whoever put it there. */
function inStrictestList(foreign: Member[], ours: Member[]): Member[] {
  const lists = ours.map(({ key, value }) => {
    const action = actionNamed(PERMISSION_LISTS, key)!;
    const stricter = ours.filter((other) => isStricter(actionNamed(PERMISSION_LISTS, other.key)!, action));
    const taken = new Set(stricter.flatMap((other) => asList(other.value)));
    return { key, value: asList(value).filter((tool) => !taken.has(tool)) };
  });
  return [...lists, ...foreign];
}

/** A hand-written entry that is looser than ours is replaced, and so backed up. */
function cancellingList(action: Action): Collection {
  const stricter = ACTIONS.filter((other) => isStricter(other, action));
  return {
    ...ruleList(["user", PERMISSION_LISTS[action]], action),
    cancels: ({ key }, isWanted) =>
      stricter.some((other) => isWanted(["user", PERMISSION_LISTS[other], key])),
  };
}

function noteContested({ rules, current, note }: Output): Data {
  for (const action of ["deny", "ask"] as const) {
    const listed = asStrings(asData(current().user)[PERMISSION_LISTS[action]]);
    const levelOf = (tool: string): Action => defaultOf(rules.filter((rule) => rule.tool === tool)) ?? action;
    const contested = listed.filter((tool) => isStricter(action, levelOf(tool)));
    const verdict = action === "deny" ? "denied" : "asked about";
    noteNames(
      { note },
      "narrowed",
      `These stay ${verdict} if ${PERMISSION_LISTS[action]} lists them by hand`,
      contested,
    );
  }
  return {};
}

export const permissions: Declared<"permissions"> = {
  // Its names before 1.27.
  aliases: { developer__shell: "bash", developer__text_editor: "edit" },
  spread: "write",
  otherPatterns: "none",
  holds: () => false,
  fallsBackToAsk: true,
  lists: mapValues(PERMISSION_LISTS, (key) => ["user", key]),
  always: ACTIONS,
  sorted: true,
  strictestOnly: true,
  collections: [...ACTIONS.map(cancellingList), {
    at: ["user"],
    kind: "map",
    protects: () => true,
    arrange: inStrictestList,
  }],
  render: noteContested,
};

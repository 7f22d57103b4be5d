import { isData } from "../../base/data.ts";
import type { Collection, Member } from "../artifact.ts";
import { byPrecedence } from "./order.ts";
import { type Action, isStricter, outranks } from "./policy.ts";

// How our rules stand beside other people's in a shared file. Someone else's deny is never removed.

/** A list of entries with one action. */
export function ruleList(at: readonly string[], action: Action): Collection {
  return { at, kind: "list", protects: () => action === "deny" };
}

/** A key that holds one verdict. Someone else's deny there never gives way to anything looser. */
export function verdictKey(at: readonly string[], deny: unknown): Collection {
  // A map of patterns may say the same as the bare verdict.
  const deniesAll = (value: unknown): boolean =>
    isData(value) ? "*" in value && Object.values(value).every(deniesAll) : value === deny;
  return { at, kind: "value", overrules: (found, wanted) => found === deny && !deniesAll(wanted) };
}

/**
 * The list, where other people's denies come first, and their asks before all of ours but the leading denies.
 * Their allows come last, with the entries that `actionOf` does not know. Only asks and allows are ever swept.
 */
export function firstMatchList(
  at: readonly string[],
  actionOf: (entry: unknown) => Action | undefined,
): Collection {
  return {
    at,
    kind: "list",
    protects: ({ value }) => actionOf(value) !== "allow" && actionOf(value) !== "ask",
    arrange(foreign, ours) {
      const theirs = (...actions: (Action | undefined)[]): Member[] =>
        foreign.filter(({ value }) => actions.includes(actionOf(value)));
      const looser = ours.findIndex(({ value }) => actionOf(value) !== "deny");
      const split = looser < 0 ? ours.length : looser;
      return [
        ...theirs("deny"),
        ...ours.slice(0, split),
        ...theirs("ask"),
        ...ours.slice(split),
        ...theirs("allow", undefined),
      ];
    },
  };
}

/**
 * A map from patterns to verdicts whose order has meaning. Ours and other people's entries are interleaved
 * so that neither undoes the other's restrictions, and someone else's deny is never removed.
 */
export function orderedMap(
  at: readonly string[],
  category: string,
  actionOf: (value: unknown) => Action,
  order: typeof byPrecedence = byPrecedence,
): Collection {
  const arrange = (foreign: Member[], ours: Member[]): Member[] => {
    const sides = order === byPrecedence ? 1 : -1;
    const rules = [...ours, ...foreign].map((member, index) => ({
      category,
      pattern: member.key,
      action: actionOf(member.value),
      member,
      index,
      isForeign: index >= ours.length,
    }));
    return order(
      rules,
      (rule, other) =>
        rule.isForeign && other.isForeign
          ? (rule.index - other.index) * sides > 0 && isStricter(rule.action, other.action)
          : outranks(rule, other),
    ).map(({ member }) => member);
  };
  return {
    at,
    kind: "map",
    protects: ({ value }) => actionOf(value) === "deny",
    arrange(foreign, ours) {
      if (foreign.length === 0) return ours;
      // The next run finds the other entries in the order that this one leaves, and must agree with it.
      const others = new Set(foreign);
      return arrange(arrange(foreign, ours).filter((member) => others.has(member)), ours);
    },
  };
}

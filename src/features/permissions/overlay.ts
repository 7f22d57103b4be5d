import { asData, asStrings, canonical, type Data, isData, omit, sameData, unique } from "../../base/data.ts";
import type { Notes } from "../adapter.ts";
import type { OverlayContext } from "../feature.ts";
import { noteNames } from "../notes.ts";
import { liftedRule } from "./lifting.ts";
import type { PermissionsSource } from "./mod.ts";
import { type Action, isAction, isStricter, type Permission, readPolicy } from "./policy.ts";

/** The key under which a layer names the earlier layers' rules and settings that it lifts. */
export const EXCLUDE = "exclude";

/** As a source's `exclude` in the config spells it. */
const nameOfRule = ({ category, pattern }: Pick<Permission, "category" | "pattern">): string =>
  `permissions/${category}/${pattern}`;

/** Joins two layers by rule. The later one tightens what it likes, and lifts only what its `exclude` names. */
export function overlayPermissions(
  earlier: PermissionsSource,
  later: PermissionsSource,
  context: OverlayContext,
): PermissionsSource {
  const excluded = asStrings(later[EXCLUDE]);
  if (!context.mayLift) noteNames(context, "dropped", "Only the project's own sources can exclude", excluded);
  const join = new Join(new Set(context.mayLift ? excluded : []));
  const joined = { ...earlier, ...later, permission: join.categories(earlier.permission, later.permission) };
  const blocks = Object.keys(joined).filter((key) =>
    key !== "permission" && (isData(earlier[key]) || isData(later[key]))
  );
  const result: Data = omit(joined, [EXCLUDE]);
  for (const key of blocks) {
    const [under, over] = [asData(earlier[key]), asData(later[key])];
    const block = join.settings(
      omit(under, ["permission"]),
      omit(over, ["permission"]),
      `permissions/${key}`,
    ) as Data;
    if (under.permission || over.permission) {
      // A block replaces the shared categories of its own layer only.
      const named = { ...asData(under.permission), ...asData(over.permission) };
      const whole = join.categories(
        { ...earlier.permission, ...asData(under.permission) },
        { ...later.permission, ...asData(over.permission) },
      );
      // A category that this tool does not get must not show through from the shared ones.
      for (const category of Object.keys(joined.permission)) whole[category] ??= {};
      const inherited = Object.keys(whole).filter((category) =>
        !(category in named) && sameData(whole[category], joined.permission[category])
      );
      block.permission = omit(whole, inherited);
    }
    result[key] = block;
  }
  join.report(context);
  return result as PermissionsSource;
}

/** A category as a map, which may hold a tool's own lists beside the patterns. */
function entriesOf(category: unknown): Data {
  return isAction(category) ? { "*": category } : asData(category);
}

class Join {
  readonly #excluded: ReadonlySet<string>;
  readonly #matched = new Set<string>();
  readonly #refused = new Set<string>();

  constructor(excluded: ReadonlySet<string>) {
    this.#excluded = excluded;
  }

  categories(earlier: Data, later: Data): Data {
    const joined = this.#withoutExcluded(earlier);
    const policy = readPolicy(joined);
    for (const [category, value] of Object.entries(later)) {
      const rules = { ...entriesOf(joined[category]) };
      for (const [pattern, action] of Object.entries(entriesOf(value))) {
        if (!isAction(action)) {
          rules[pattern] = this.settings(rules[pattern], action, nameOfRule({ category, pattern }));
          continue;
        }
        const rule = { category, pattern, action };
        const lifted = liftedRule(policy, rule);
        if (lifted) this.#refuse(`${action} ${category} ${JSON.stringify(pattern)}`, nameOfRule(lifted));
        else rules[pattern] = action;
      }
      // A category with no rules of its own may follow another, so none is made of refused rules.
      if (Object.keys(rules).length === 0 && Object.keys(entriesOf(value)).length > 0) continue;
      joined[category] = sameData(rules, entriesOf(value)) && isAction(value) ? value : rules;
    }
    return joined;
  }

  /** A tool's own settings. Which of two values is the looser is seldom known, so the earlier stays. */
  settings(earlier: unknown, later: unknown, name: string): unknown {
    if (this.#isExcluded(name) || earlier === undefined) return later;
    if (isData(earlier) && (isData(later) || later === undefined)) {
      const over = asData(later);
      const keys = unique([...Object.keys(earlier), ...Object.keys(over)]);
      const entries = keys.map((key) => [key, this.settings(earlier[key], over[key], `${name}/${key}`)]);
      return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
    }
    if (later === undefined || sameData(earlier, later)) return earlier;
    if (Array.isArray(earlier) && Array.isArray(later)) {
      return [...new Map([...earlier, ...later].map((item) => [canonical(item), item])).values()];
    }
    if (isAction(earlier) && isAction(later) && isStricter(later as Action, earlier)) return later;
    this.#refuse(JSON.stringify(later), name);
    return earlier;
  }

  report(notes: Notes): void {
    const refusal =
      `These would lift an earlier layer's restriction, so they are left out unless the project's "${EXCLUDE}" names it`;
    noteNames(notes, "narrowed", refusal, [...this.#refused]);
    const unmatched = [...this.#excluded.difference(this.#matched)].map((name) => JSON.stringify(name));
    noteNames(notes, "notice", `No earlier layer has what "${EXCLUDE}" names`, unmatched);
  }

  #withoutExcluded(categories: Data): Data {
    const kept = { ...categories };
    if (this.#excluded.size === 0) return kept;
    for (const [category, value] of Object.entries(categories)) {
      const rules = entriesOf(value);
      const named = Object.keys(rules).filter((pattern) =>
        this.#isExcluded(nameOfRule({ category, pattern })) || this.#isExcluded(`permissions/${category}`)
      );
      if (named.length === Object.keys(rules).length) delete kept[category];
      else if (named.length > 0) kept[category] = omit(rules, named);
    }
    return kept;
  }

  #isExcluded(name: string): boolean {
    if (this.#excluded.has(name)) this.#matched.add(name);
    return this.#matched.has(name);
  }

  #refuse(what: string, restriction: string): void {
    this.#refused.add(`${what} against ${JSON.stringify(restriction)}`);
  }
}

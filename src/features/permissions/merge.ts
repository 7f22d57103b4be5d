import { asData, canonical, type Data, isData, mapValues, omit, sameData, unique } from "../../base/data.ts";
import { listed } from "../../base/words.ts";
import type { Notes } from "../adapter.ts";
import type { Merge } from "../feature.ts";
import { withArguments } from "./commands.ts";
import type { PermissionsSource } from "./mod.ts";
import { bareHost, covers, isCatchAll, overlapFinder, spaced } from "./patterns.ts";
import {
  isStricter,
  outranks,
  type Permission,
  type Policy,
  policyFor,
  quoteRules,
  readPolicy,
  rulesFor,
  rulesOf,
  subjectOf,
} from "./policy.ts";

/** Categories that some tools write as one, so that a rule can come back under another's name. */
const KINDRED = [["edit", "write", "notebookedit"], ["read", "grep", "glob"]];

/** Equal for two spellings of one rule. */
function idOf({ category, pattern }: Pick<Permission, "category" | "pattern">): string {
  const subject = subjectOf(category);
  const plain = subject === "command" ? spaced(pattern) : subject === "host" ? bareHost(pattern) : pattern;
  return `${category}\n${isCatchAll(plain) ? "*" : plain}`;
}

/** The source while it is being changed. Only the categories that change are written back. */
class Draft {
  readonly #source: PermissionsSource;
  readonly #shared: Policy;
  readonly #blocks: Record<string, Policy>;
  readonly #block: string;

  constructor(source: PermissionsSource, block: string) {
    this.#source = source;
    this.#block = block;
    this.#shared = readPolicy(source.permission);
    const blocks = { ...omit(source, ["permission"]), [block]: source[block] };
    this.#blocks = mapValues(blocks, (value) => readPolicy(asData(value).permission));
  }

  /** The map from which the importing tool gets a category. */
  rules(category: string): Policy[string] {
    return this.#blocks[this.#block][category] ?? (this.#shared[category] ??= {});
  }

  add({ category, pattern, action }: Permission): void {
    this.rules(category)[pattern] = action;
    if (action !== "deny" || isCatchAll(pattern)) return;
    // A block replaces the shared category, so its tool would miss a deny that the others get.
    for (const policy of [this.#shared, ...Object.values(this.#blocks)]) {
      if (policy[category] && !Object.hasOwn(policy[category], pattern)) policy[category][pattern] = action;
    }
  }

  /** Gives the importing tool its own copy of a category. */
  fork(category: string): Policy[string] {
    return this.#blocks[this.#block][category] ??= { ...this.#shared[category] };
  }

  result(): PermissionsSource {
    const revised = (authored: unknown, policy: Policy): Data => {
      const before = readPolicy(authored);
      const changed = Object.entries(policy).filter(([category, rules]) =>
        !sameData(rules, before[category])
      );
      return { ...asData(authored), ...Object.fromEntries(changed) };
    };
    const result: Data = { ...this.#source, permission: revised(this.#source.permission, this.#shared) };
    for (const [key, policy] of Object.entries(this.#blocks)) {
      const block = asData(result[key]);
      if (Object.keys(policy).length > 0) {
        result[key] = { ...block, permission: revised(block.permission, policy) };
      }
    }
    return result as PermissionsSource;
  }
}

/** Whether a new rule would overrule a stricter one. A default of `ask` is there to have exceptions. */
function loosensIn(policy: Policy): (rule: Permission) => boolean {
  const finders = new Map<string, (pattern: string) => Permission[]>();
  return (rule) => {
    const { category, pattern, action } = rule;
    const find = finders.get(category) ??
      overlapFinder(rulesFor(policy, category), (other) => other.pattern, subjectOf(category));
    finders.set(category, find);
    return find(pattern).some((other) => {
      if (!isStricter(other.action, action)) return false;
      return isCatchAll(other.pattern)
        ? other.action === "deny" || isCatchAll(pattern)
        : outranks(rule, other);
    });
  };
}

function mergeRules(
  { source, imported, expected, edited, block }: Merge<PermissionsSource>,
  notes: Notes,
): PermissionsSource {
  const draft = new Draft(source, block);
  const current = Map.groupBy(rulesOf(policyFor(source, asData(source[block]))), idOf);
  const was = Map.groupBy(rulesOf(readPolicy(expected?.permission)), idOf);
  const now = Map.groupBy(rulesOf(readPolicy(imported.permission)), idOf);
  /** The source's rules that a rule in the tool's file stands for. */
  const originsOf = (rule: Permission): Permission[] => {
    const kindred = was.has(idOf(rule)) ? KINDRED.find((group) => group.includes(rule.category)) : undefined;
    return current.get(idOf(rule)) ??
      (kindred ?? []).flatMap((category) => current.get(idOf({ ...rule, category })) ?? [])
        .filter(({ category, pattern }) => !was.has(idOf({ category, pattern })));
  };

  /** The source's allows that the tool has no entry of their own for, and that this wider one stands for. */
  const grantedBy = (entry: Permission): Permission[] =>
    entry.action !== "allow" || entry.category !== "bash" || current.has(idOf(entry))
      ? []
      : [...current.values()].flat().filter((rule) =>
        rule.action === "allow" && rule.category === "bash" && !was.has(idOf(rule)) &&
        covers(withArguments(entry), rule.pattern, "command")
      );

  const loosens = loosensIn(readPolicy(source.permission));
  const conflicts: Permission[] = [];
  const overruled: Permission[] = [];
  for (const [id, spellings] of now) {
    const rule = spellings.reduce((a, b) => isStricter(b.action, a.action) ? b : a);
    const origins = originsOf(rule);
    if (was.get(id)?.some(({ action }) => action === rule.action)) {
      const looser = origins.filter(({ action }) => isStricter(rule.action, action));
      overruled.push(...looser.map((origin) => ({ ...origin, action: rule.action })));
      continue;
    }
    if (origins.length === 0 && (edited || !loosens(rule))) draft.add(rule);
    else if (origins.length === 0) conflicts.push(rule);
    for (const origin of origins.filter(({ action }) => action !== rule.action)) {
      if (edited) draft.rules(origin.category)[origin.pattern] = rule.action;
      else conflicts.push({ ...origin, action: rule.action });
    }
  }
  for (const [id, [rule]] of edited ? was : []) {
    if (now.has(id)) continue;
    for (const { category, pattern } of [...originsOf(rule), ...grantedBy(rule)]) {
      delete draft.rules(category)[pattern];
    }
  }
  // The tool's copy of a category may lack the rule that made it stricter than the source.
  const forked = new Set(conflicts.map(({ category }) => category));
  conflicts.push(...overruled.filter(({ category }) => forked.has(category)));
  for (const { category, pattern, action } of conflicts) draft.fork(category)[pattern] = action;
  if (conflicts.length > 0) {
    notes.note(
      "notice",
      `The sources disagree about ${
        quoteRules(conflicts)
      }. The shared rules stay, and this tool's are in "${block}.permission"`,
    );
  }
  return draft.result();
}

export function mergePermissions(merge: Merge<PermissionsSource>, notes: Notes): PermissionsSource {
  const { imported, expected, edited } = merge;
  const conflicts: string[] = [];
  const mergeSetting = (mine: unknown, was: unknown, now: unknown, keys: string[]): unknown => {
    if (sameData(was, now) || sameData(mine, now) || (now === undefined && !edited)) return mine;
    if (isData(now ?? was) && isData(mine ?? {})) {
      const merged = { ...asData(mine) };
      for (const key of unique([now, was].flatMap((side) => Object.keys(asData(side))))) {
        merged[key] = mergeSetting(merged[key], asData(was)[key], asData(now)[key], [...keys, key]);
        if (merged[key] === undefined) delete merged[key];
      }
      return Object.keys(merged).length > 0 ? merged : undefined;
    }
    if (edited || mine === undefined) return now;
    if (Array.isArray(mine) && Array.isArray(now)) {
      const known = new Set(mine.map(canonical));
      return [...mine, ...now.filter((item) => !known.has(canonical(item)))];
    }
    conflicts.push(keys.join("."));
    return mine;
  };
  const blocksOf = (source: Data | undefined): Data => omit(source ?? {}, ["permission"]);
  const merged = mergeSetting(mergeRules(merge, notes), blocksOf(expected), blocksOf(imported), []);
  if (conflicts.length > 0) {
    notes.note("notice", `The tool has another value for ${listed(conflicts)}. The source's is kept`);
  }
  return merged as PermissionsSource;
}

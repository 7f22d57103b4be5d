import { asData, type Data, mapValues, omit, sameData } from "../../base/data.ts";
import { listed } from "../../base/words.ts";
import type { Notes } from "../adapter.ts";
import type { Merge } from "../feature.ts";
import { areLists, carryData, mergeData, mergeLists, type Settle } from "../merge-data.ts";
import { type Comparison, threeWay } from "../rebase.ts";
import { withArguments } from "./commands.ts";
import type { PermissionsSource } from "./mod.ts";
import { covers } from "./compare.ts";
import { overlapFinder } from "./finders.ts";
import { bareHost, isCatchAll, spaced } from "./patterns.ts";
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
  let plain = pattern;
  if (subject === "command") plain = spaced(pattern);
  if (subject === "host") plain = bareHost(pattern);
  return `${category}\n${isCatchAll(plain) ? "*" : plain}`;
}

/** The source while it is being changed. Only the categories that change are written back. */
class PolicyEditor {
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
    const own = this.#blocks[this.#block][category];
    if (own) return own;
    this.#shared[category] ??= {};
    return this.#shared[category];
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
    const own = this.#blocks[this.#block];
    own[category] ??= { ...this.#shared[category] };
    return own[category];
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
  const finders = new Map<string, (pattern: string) => IteratorObject<Permission>>();
  return (rule) => {
    const { category, pattern, action } = rule;
    const find = finders.get(category) ??
      overlapFinder(rulesFor(policy, category), subjectOf(category));
    finders.set(category, find);
    return find(pattern).some((other) => {
      if (!isStricter(other.action, action)) return false;
      return isCatchAll(other.pattern)
        ? other.action === "deny" || isCatchAll(pattern)
        : outranks(rule, other);
    });
  };
}

type RulesById = ReadonlyMap<string, Permission[]>;

const rulesById = (policy: Policy): RulesById => Map.groupBy(rulesOf(policy), idOf);

/** The rules of the source as the tool gets it, of the tool's file as it would be generated, and of that file. */
interface RuleSides {
  current: RulesById;
  was: RulesById;
  now: RulesById;
}

/** The source's rules that a rule in the tool's file stands for. */
function originsOf(rule: Permission, { current, was }: RuleSides): Permission[] {
  const kindred = was.has(idOf(rule)) ? KINDRED.find((group) => group.includes(rule.category)) : undefined;
  return current.get(idOf(rule)) ??
    (kindred ?? []).flatMap((category) => current.get(idOf({ ...rule, category })) ?? [])
      .filter((origin) => !was.has(idOf(origin)));
}

/** The source's allows that the tool has no entry of their own for, and that this wider one stands for. */
function grantedBy(entry: Permission, { current, was }: RuleSides): Permission[] {
  const allowsCommand = ({ action, category }: Permission): boolean =>
    action === "allow" && category === "bash";
  if (!allowsCommand(entry) || current.has(idOf(entry))) return [];
  return [...current.values()].flat().filter((rule) =>
    allowsCommand(rule) && !was.has(idOf(rule)) && covers(withArguments(entry), rule.pattern, "command")
  );
}

function strictest(spellings: readonly Permission[]): Permission {
  return spellings.reduce((a, b) => isStricter(b.action, a.action) ? b : a);
}

function isAmong(rule: Permission, rules: RulesById): boolean {
  return rules.get(idOf(rule))?.some(({ action }) => action === rule.action) ?? false;
}

/** Each difference is an edit: it changes, adds or removes a rule of the source. */
function carryRules(editor: PolicyEditor, sides: RuleSides): void {
  for (const rule of sides.now.values().map(strictest)) {
    if (isAmong(rule, sides.was)) continue;
    const origins = originsOf(rule, sides);
    if (origins.length === 0) editor.add(rule);
    for (const { category, pattern } of origins) editor.rules(category)[pattern] = rule.action;
  }
  for (const [id, [rule]] of sides.was) {
    if (sides.now.has(id)) continue;
    for (const { category, pattern } of [...originsOf(rule, sides), ...grantedBy(rule, sides)]) {
      delete editor.rules(category)[pattern];
    }
  }
}

/** Adds the rules that loosen nothing. The others go into the tool's own block, and are given back. */
function joinRules(editor: PolicyEditor, sides: RuleSides, shared: Policy): Permission[] {
  const loosens = loosensIn(shared);
  const conflicts: Permission[] = [];
  const overruled: Permission[] = [];
  for (const rule of sides.now.values().map(strictest)) {
    const origins = originsOf(rule, sides);
    const differing = origins.filter(({ action }) => action !== rule.action);
    const restated = (origin: Permission): Permission => ({ ...origin, action: rule.action });
    if (isAmong(rule, sides.was)) {
      overruled.push(...differing.filter(({ action }) => isStricter(rule.action, action)).map(restated));
    } else if (origins.length > 0) conflicts.push(...differing.map(restated));
    else if (loosens(rule)) conflicts.push(rule);
    else editor.add(rule);
  }
  // The tool's copy of a category may lack the rule that made it stricter than the source.
  const forked = new Set(conflicts.map(({ category }) => category));
  conflicts.push(...overruled.filter(({ category }) => forked.has(category)));
  for (const { category, pattern, action } of conflicts) editor.fork(category)[pattern] = action;
  return conflicts;
}

function mergeRules(
  { source, imported, expected, edited, block }: Comparison<PermissionsSource>,
  notes: Notes,
): PermissionsSource {
  const editor = new PolicyEditor(source, block);
  const sides = {
    current: rulesById(policyFor(source, asData(source[block]))),
    was: rulesById(readPolicy(expected?.permission)),
    now: rulesById(readPolicy(imported.permission)),
  };
  if (edited) carryRules(editor, sides);
  const conflicts = edited ? [] : joinRules(editor, sides, readPolicy(source.permission));
  if (conflicts.length > 0) {
    notes.note(
      "notice",
      `The sources disagree about ${quoteRules(conflicts)}. ` +
        `The shared rules stay, and this tool's are in "${block}.permission"`,
    );
  }
  return editor.result();
}

/** Adds the tool's settings to the source's. Lists add up, and any other value of the source stays. */
function joinSettings(source: Data, news: Data, notes: Notes): unknown {
  const conflicts: string[] = [];
  const keepOurs: Settle = (sides, path) => {
    if (areLists(sides)) return mergeLists(sides, keepOurs, path).items;
    conflicts.push(path.join("."));
    return sides.ours;
  };
  const joined = mergeData({ base: undefined, ours: source, theirs: news }, keepOurs);
  if (conflicts.length > 0) {
    notes.note("notice", `The tool has another value for ${listed(conflicts)}. The source's is kept`);
  }
  return joined;
}

function layOver(comparison: Comparison<PermissionsSource>, notes: Notes): PermissionsSource {
  const merged = mergeRules(comparison, notes);
  const [was, now] = [comparison.expected, comparison.imported].map((side) =>
    omit(side ?? {}, ["permission"])
  );
  const result = comparison.edited
    ? carryData(merged, was, now)
    : joinSettings(merged, carryData({}, was, now), notes);
  return result as PermissionsSource;
}

/** The tool's rules, less each edit that would lift a deny which its author had not seen. */
function upholdingDenies(base: Policy, imported: Policy, expected: Policy, notes: Notes): Policy {
  const was = rulesById(base);
  const newer = rulesOf(expected).filter((rule) => rule.action === "deny" && !isAmong(rule, was));
  const [ids, loosens] = [new Set(newer.map(idOf)), loosensIn(withRules({}, newer))];
  const lifting = rulesOf(imported).filter((rule) =>
    rule.action !== "deny" && !isAmong(rule, was) && (ids.has(idOf(rule)) || loosens(rule))
  );
  const upheld = structuredClone(imported);
  for (const { category, pattern } of lifting) {
    const before = base[category]?.[pattern];
    if (before) upheld[category][pattern] = before;
    else delete upheld[category][pattern];
  }
  if (lifting.length > 0) {
    notes.note(
      "dropped",
      `Conflict: ${quoteRules(lifting)} would lift a newer deny in the sources. The deny stays: ` +
        "to make an exception, add it there",
    );
  }
  return upheld;
}

/** A newer, wider rule may hide or overrule an unchanged one in the tool's file. An edit must still reach that one. */
function withUnchangedRules(
  expected: Policy,
  base: Policy,
  { source, block }: Merge<PermissionsSource>,
): Policy {
  const current = rulesById(policyFor(source, asData(source[block])));
  return withRules(expected, rulesOf(base).filter((rule) => isAmong(rule, current)));
}

function withRules(policy: Policy, rules: readonly Permission[]): Policy {
  const result = structuredClone(policy);
  for (const { category, pattern, action } of rules) {
    result[category] ??= {};
    result[category][pattern] = action;
  }
  return result;
}

export function mergePermissions(merge: Merge<PermissionsSource>, notes: Notes): PermissionsSource {
  if (!merge.base) return threeWay(layOver)(merge, notes);
  const [base, imported, expected] = [merge.base, merge.imported, merge.expected]
    .map((side) => readPolicy(side?.permission));
  return threeWay(layOver)({
    ...merge,
    base: { ...merge.base, permission: base },
    imported: { ...merge.imported, permission: upholdingDenies(base, imported, expected, notes) },
    expected: { ...merge.expected, permission: withUnchangedRules(expected, base, merge) },
  }, notes);
}

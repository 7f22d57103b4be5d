import type { NoteKind, Notes } from "../adapter.ts";
import { words } from "../name-lists.ts";
import { noteNames } from "../notes.ts";
import { covers } from "./compare.ts";
import type { Given, Written } from "./dialect.ts";
import { isMcp } from "./mcp-names.ts";
import { isCatchAll } from "./patterns.ts";
import {
  ALL_TOOLS,
  isRestriction,
  noteRules,
  type Permission,
  quoteRules,
  rulesOf,
  subjectOf,
} from "./policy.ts";
import type { Vocabulary } from "./vocabulary.ts";

/** `noteRules`, marked as a restriction that the tool will not enforce if any of the rules is one. */
export function noteLoss(notes: Notes, kind: NoteKind, opening: string, rules: readonly Permission[]): void {
  if (rules.length === 0) return;
  // The list may be cut short, so the restrictions come first.
  const restrictions = rules.filter(isRestriction);
  const quoted = quoteRules([...restrictions, ...rules]);
  notes.note(kind, `${opening} ${quoted}`, restrictions.length > 0 ? "restriction" : undefined);
}

/** Reports all that the source has for a tool that no longer reads the file. */
export function noteRetired({ policy, settings }: Given, reason: string, notes: Notes): void {
  noteLoss(notes, "dropped", `${reason}. Left out`, rulesOf(policy));
  noteNames(notes, "dropped", `${reason}. Left out of its block`, Object.keys(settings), "restriction");
}

function asAuthored(rule: Permission): Permission {
  return rule.inherited ? { ...rule, category: ALL_TOOLS } : rule;
}

const MAIN_CATEGORIES = ["bash", "read", "edit", "write", "webfetch"];

/** A copy of a pattern under `*` is no loss where the pattern is plainly meant for other calls. */
function isStrayCopy({ inherited, category, pattern }: Permission): boolean {
  if (!inherited) return false;
  if (!MAIN_CATEGORIES.includes(category)) return true;
  const isCommand = /\s/.test(pattern);
  const isPath = !isCommand && /\*\*\/|\/\*\*/.test(pattern);
  return category === "bash" ? isPath : isCommand;
}

/** Reports the rules that got no entry, or one that does less than they say. */
export function reportLosses(
  stated: readonly Permission[],
  written: readonly Written[],
  vocabulary: Vocabulary,
  notes: Notes,
): void {
  const prompts = words(vocabulary.matching.prompts);
  const carried = new Set(written.map(({ origin }) => origin));
  const isPrompted = ({ category, action }: Permission): boolean =>
    action === "ask" && (prompts.includes(isMcp(category) ? "mcp" : category) || prompts.includes(ALL_TOOLS));
  const missing = stated.filter((rule) =>
    !carried.has(rule) && !rule.added && !isPrompted(rule) && !isStrayCopy(rule)
  );
  const isGeneral = (rule: Permission): boolean =>
    asAuthored(rule).category === ALL_TOOLS && isRestriction(rule);
  noteLoss(notes, "dropped", "The tool has no setting for", missing.filter((rule) => !isGeneral(rule)));

  // A pattern under `*` is judged by its copies. A catch-all there also stands for tools that get none.
  const hasDefault = written.some(({ category, pattern }) => category === ALL_TOOLS && isCatchAll(pattern));
  const partial = missing.filter((rule) =>
    isGeneral(rule) && (isCatchAll(rule.pattern) ? !hasDefault : rule.inherited)
  );
  noteLoss(notes, "dropped", "Only some of its tools can be restricted by", partial.map(asAuthored));

  const unmatched = written.filter((rule) =>
    isRestriction(rule) && !rule.added && !isStrayCopy(rule) && !vocabulary.matches(rule)
  );
  noteLoss(notes, "dropped", "The tool cannot match all of", unmatched.map(asAuthored));
  const denies = vocabulary.matching.cannotRefuse ? written.filter(({ action }) => action === "deny") : [];
  noteLoss(
    notes,
    "widened",
    "The tool has no deny, so it asks about",
    denies.map((rule) => rule.origin ?? rule),
  );
}

/** Reports the allows that grant less or more than they say. */
export function reportChanges(
  allows: { withheld: ReadonlySet<Permission>; kept: readonly Written[]; shadowed: readonly Permission[] },
  vocabulary: Vocabulary,
  notes: Notes,
): void {
  const widened = allows.kept.filter((rule) => {
    const granted = isRestriction(rule) ? undefined : vocabulary.syntaxOf(rule.category).reach?.(rule);
    return granted !== undefined && !covers(rule.pattern, granted, subjectOf(rule.category));
  });
  const withheld = [...allows.withheld];
  noteRules(
    notes,
    "narrowed",
    "Not allowed, as the tool could not keep an ask or deny that overlaps:",
    withheld,
  );
  noteRules(notes, "widened", "The tool matches more than is written for", widened);
  noteRules(notes, "narrowed", "The tool lets a wider ask or deny overrule the allow for", allows.shadowed);
}

import { childOf } from "../../base/paths.ts";
import type { Place } from "../adapter.ts";
import { keyedDialect, type RuleKeys } from "./keyed-dialect.ts";
import type { RuleLayout } from "./layout.ts";
import type { Styles } from "./styles.ts";
import { triggerRules } from "./trigger-dialect.ts";

/** A tool's rules, as it declares them. */
export interface RulesDeclaration extends RuleLayout {
  /** Frontmatter that lists a rule's globs under one key. An odd tool has a `dialect` in its place. */
  frontmatter?: RuleKeys;
  styles?: Styles;
  /** The frontmatter has a `trigger`, as in the tools that descend from Windsurf. This is their block's key. */
  triggersIn?: string;
}

export function layoutOf(at: Place, declared: RulesDeclaration): RuleLayout {
  const { frontmatter, triggersIn } = declared;
  return {
    ...declared,
    ...frontmatter && { dialect: keyedDialect(frontmatter, at.block) },
    ...triggersIn && triggerRules(triggersIn),
    ...at.settings.packages && inMonorepo(declared),
    ...at.global && inHome(at, declared),
  };
}

/** The standard root file may stand in any folder, which keeps every package's rules out of the one at the top. */
function inMonorepo({ root, folder, nested }: RuleLayout): RuleLayout {
  return root === "AGENTS.md" && !folder && !nested ? { nested: { file: root } } : {};
}

/** The home folder has no subprojects and no personal layer, and the root file stands in the tool's folder. */
function inHome({ dir }: Place, { root }: RuleLayout): RuleLayout {
  return {
    root: root && !root.includes("/") ? childOf(dir, root) : root,
    fallbacks: undefined,
    extras: undefined,
    nested: undefined,
    personal: undefined,
  };
}

import { nonEmpty, unique } from "../../base/data.ts";
import type { Written } from "./dialect.ts";
import { isCatchAll } from "./patterns.ts";
import type { Action, Permission } from "./policy.ts";

// For a tool's own `render`, to pick from the rules that it is given.

export function inCategory<R extends Permission>(rules: readonly R[], category: string): R[] {
  return rules.filter((rule) => rule.category === category);
}

export function withoutDefaults<R extends Permission>(rules: readonly R[]): R[] {
  return rules.filter(({ pattern }) => !isCatchAll(pattern));
}

export function byTool(rules: readonly Written[]): Record<string, Written[]> {
  return Object.groupBy(rules, ({ tool }) => tool) as Record<string, Written[]>;
}

/** The texts of the rules with one action. Nothing when there are none. */
export function textsOf(rules: readonly Written[] = [], action: Action): string[] | undefined {
  return nonEmpty(unique(rules.filter((rule) => rule.action === action).flatMap(({ texts }) => texts)));
}

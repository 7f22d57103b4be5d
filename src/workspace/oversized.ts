import { Buffer } from "node:buffer";
import type { Target } from "../targets/target.ts";

/** Room for the heading or the frontmatter that a rule gets in a tool's file. */
const MOST_ADDED_BYTES = 500;

/** False when even all these rules in one file would fit every tool, which spares making a plan. */
export function mayBeOversized(targets: readonly Target[], rules: readonly string[]): boolean {
  const size = rules.reduce((total, text) => total + Buffer.byteLength(text) + MOST_ADDED_BYTES, 0);
  return targets.some(({ loading }) => size > (loading?.limit?.most ?? Infinity));
}

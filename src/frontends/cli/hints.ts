import { nearest } from "../../base/words.ts";

/** What other programs call the same job. */
const SYNONYMS: Readonly<Record<string, readonly string[]>> = {
  doctor: ["lint", "validate", "verify", "diagnose"],
  generate: ["sync", "build", "apply", "gen"],
  "generate --check": ["check"],
  "generate --diff": ["diff"],
  "generate --watch": ["watch"],
  init: ["setup", "adopt"],
  restore: ["undo", "revert"],
  update: ["upgrade"],
  "workspace health": ["status"],
  "--version": ["version"],
};

/** A name that was cut short or slightly mistyped. A looser guess would send the user the wrong way. */
export function closeTo(typed: string, known: readonly string[]): string | undefined {
  const letters = (name: string): string => [...name.toLowerCase()].sort().join("");
  return nearest(typed, known, typed.length > 6 ? 2 : 1) ??
    known.find((name) => letters(name) === letters(typed)) ??
    known.find((name) => typed.length > 2 && name.startsWith(typed));
}

/** For a command that is not among `known`. */
export function commandHint(typed: string, known: readonly string[]): string {
  const groups = known.map((name) => name.split(" ")[0]);
  const meant = Object.keys(SYNONYMS).find((name) => SYNONYMS[name].includes(typed)) ??
    known.find((name) => name.endsWith(` ${typed}`)) ??
    closeTo(typed, [...groups, ...known]);
  return meant ? `Did you mean "${meant}"?` : "See rulesync --help";
}

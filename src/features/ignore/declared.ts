import type { Data } from "../../base/data.ts";
import type { IgnoreSyntax } from "./syntaxes.ts";

/** Where a tool keeps the paths that it must not read. */
export interface IgnoreDeclaration {
  file: string;
  /** Older names of the file, which `import` falls back on. */
  formerly?: readonly string[];
  /** For a settings file, the keys that lead to the list. Otherwise the file is in `.gitignore` syntax. */
  keys?: readonly string[];
  /** The list holds rules for several tools, and each pattern is written as `<tool>(<pattern>)`. */
  tool?: string;
  /** An older name for `tool`, which `import` reads too. */
  formerTool?: string;
  /** How the tool matches an entry. `gitignore` by default. */
  syntax?: IgnoreSyntax;
  /** In the list, a `!` entry exempts from the entries before it. */
  exempts?: boolean;
  /** Settings that the list needs beside it. */
  beside?: Data;
  /** Where the tool still reads what is ignored. It is reported as a lost restriction. */
  caveat?: string;
  /** Top-level keys that the settings need. */
  defaults?: Data;
  /** The settings are one person's. */
  personal?: boolean;
  /** What the settings get for a source with no pattern. Without it, that creates no file. */
  empty?: Data;
}

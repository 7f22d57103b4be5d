import type { Data } from "../../base/data.ts";
import type { Markdown } from "../../formats/markdown.ts";
import type { Naming } from "../file-names.ts";
import type { Activation, When } from "./activation.ts";
import type { Rule, RuleFrontmatter } from "./mod.ts";

/** How one tool's frontmatter says when a rule is active. */
export interface RuleDialect {
  /** What it can say, besides "always". */
  expresses: readonly When[];
  write(rule: Rule, activation: Activation): Data;
  /** The source's keys for a file's. `undefined` when the block means nothing to the tool, and so is text. */
  read(header: Data): RuleFrontmatter | undefined;
  /** The keys that `read` keeps, unless it keeps them all. */
  keys?: readonly string[];
  /** For frontmatter that is not YAML, or text that is more than the body. */
  parse?(text: string, file: string): Markdown;
  render?(header: Data, body: string, rule: Rule): string;
}

/** A file that takes the rules whose tool block has this setting. */
interface Channel {
  path: string;
  setting: readonly [key: string, value: string];
}

/** Where one tool keeps its rules. */
export interface RuleLayout {
  /** Takes the root rules. Without it, they are files in `folder` like the others. */
  root?: string;
  /** Other places of the root file: `import` reads the first that exists when `root` does not. */
  fallbacks?: readonly string[];
  /** What the root file is called as a source, when that is not `overview`. */
  rootName?: string;
  /** Its keys as a source, when they are not one glob for every file. */
  rootKeys?: RuleFrontmatter;
  /** More files that the tool always loads. They are only read, as rules of the names given. */
  extras?: Readonly<Record<string, string>>;
  /** The first takes `localRoot` rules, and `import` reads all. Without it, they end the root file. */
  personal?: readonly string[];
  /** Takes the other rules, one file each. Without it, they are folded into the root file. */
  folder?: string;
  /** Below `folder`, these belong to other features. */
  foreign?: readonly string[];
  /** Another folder for this rule. */
  folderOf?(rule: Rule): string | undefined;
  /** Of the files in `folder`, when it is not `.md`. */
  ending?: string;
  naming?: Naming<Rule>;
  dialect?: RuleDialect;
  channels?: readonly Channel[];
  /** A subproject's rules go into a file in its own folder. */
  nested?: {
    file: string;
    /** Added to the name of an imported rule. */
    suffix?: string;
    /** An imported rule is for this tool alone. */
    exclusive?: boolean;
    /** The subproject is named in the tool's own block, not in the shared one. */
    ownBlock?: boolean;
    /** The file has the dialect's frontmatter. */
    inDialect?: boolean;
  };
  /** The root file lists the other files. */
  list?: {
    /** The tool finds them no other way, so it reads each when it sees fit. */
    needed?: boolean;
    asImports?: boolean;
    /** It is written even where the root file has no text. */
    standsAlone?: boolean;
    /** It leaves out the files in subprojects. */
    skipsNested?: boolean;
    /** A nested file is listed with its folder, even for a rule with no globs. */
    scopesNested?: boolean;
  };
  /** Which files the list gives a description for, when not all. `plain` ones have no frontmatter. */
  describes?: "none" | "plain";
  /** The tool has a setting for the language, so the root file does not state it. */
  setsLanguage?: boolean;
}

import type { GenericSchema } from "valibot";
import type { Data } from "../../base/data.ts";
import type { Format } from "../../formats/data.ts";
import type { Notes, Place } from "../adapter.ts";
import type { Artifact, Claim, Collection } from "../artifact.ts";
import type { Words } from "../name-lists.ts";
import type { Enforcement } from "./enforced.ts";
import type { PermissionsSource } from "./mod.ts";
import type { Action, Permission, Policy } from "./policy.ts";
import type { COMMANDS, HOSTS, OTHERS, PATHS } from "./syntaxes.ts";

// What a tool declares about its permissions. `schema.ts` checks the part that is plain data.

export const ORDERS = [
  "deny-first",
  "longest-allow",
  "allow-before-ask",
  "default-last",
  "first-match",
  "last-match",
] as const;

/**
 * How the tool decides between rules that match one call.
 * - `deny-first`: any deny, then any ask, then any allow. A catch-all is a rule like the others.
 * - `longest-allow`: the same, but an ask gives way to an allowed command that is as long or longer.
 * - `allow-before-ask`: any deny, then any allow, then any ask.
 * - `default-last`: as `deny-first`, but a catch-all decides only where no pattern matches.
 * - `first-match`, `last-match`: by place in the file.
 */
export type Order = typeof ORDERS[number];

/** How the tool matches one kind of pattern. What is left out is as in the source. */
export interface Syntax {
  /** The rules that it applies to, with the further spellings that the tool needs. */
  respell?(rules: Permission[], at: Place): Permission[];
  /** The tool's text for the pattern. Nothing when it has none. */
  write?(rule: Permission): string | string[] | undefined;
  /** The reverse of `write`. */
  read?(text: string, action: Action): string | undefined;
  /** Whether what is written matches all that the rule names. */
  matches?(rule: Permission): boolean;
  /** A pattern for all that the tool grants for an allow. */
  reach?(allow: Permission): string;
  /** A pattern for all that an imported restriction stops, where that is not its `reach`. */
  stops?(restriction: Permission): string;
  /** Where it differs from the tool's. */
  order?: Order;
}

/** The tool's names for what a server offers, with `{server}` and `{tool}` in them. */
export interface McpNames {
  /** By default the target's `mcpTool`. */
  tool?: string;
  /** All the tools of one server. */
  server?: string;
  /** Every server. */
  all?: string;
  /** A name may hold `*`. */
  wildcards?: boolean;
  /** Such a name has no effect among the denies. */
  cannotDeny?: boolean;
  /** `mcp__*` has no effect among the allows. */
  cannotAllowAll?: boolean;
}

export type Call = Pick<Permission, "category" | "pattern">;

/** What the tool can say, and how it matches. */
export interface Matching {
  /** `deny-first` by default. */
  order?: Order;
  commands?: keyof typeof COMMANDS | Syntax;
  paths?: keyof typeof PATHS | Syntax;
  hosts?: keyof typeof HOSTS | Syntax;
  /** For single categories, ahead of the three above. `mcp__*` stands for every server's tools. */
  patterns?: Readonly<Record<string, keyof (typeof COMMANDS & typeof PATHS & typeof HOSTS) | Syntax>>;
  /** For every category that has no other syntax. */
  otherPatterns?: keyof typeof OTHERS | Syntax;
  /** Each category's names in a rule, laid over the target's `tools`. */
  tools?: Readonly<Record<string, string | readonly string[]>>;
  /** The name in a rule that has a pattern, where it is not that of the whole tool. */
  patternTools?: Readonly<Record<string, string>>;
  /** The only categories that it has. Otherwise any name is written. */
  only?: Words;
  /** `"servers"`: as in the source, but it knows a server only as `mcp__<server>`. */
  mcp?: McpNames | "servers";
  /** The actions that it can write. By default, those that have a list. */
  actions?: readonly Action[];
  /**
   * It has an entry for all tools, which `restricts` beside each tool's own, `suffices` for a restriction,
   * or `decides` an allow too.
   */
  allTools?: "restricts" | "suffices" | "decides";
  /** Beyond `bash`, `read`, `edit` and `webfetch`, the categories that get the restrictions under `*`. */
  spread?: Words;
  /** Categories that it cannot tell apart, each mapped to the other. Those with one name need no entry. */
  folds?: Readonly<Record<string, string>>;
  /** Characters that no entry may hold. An allow with one is not imported. */
  reserved?: string;
  /** The categories, or `*`, in which it asks about what no entry allows, so that an ask needs none. */
  prompts?: Words;
  /** It only asks where the source denies. */
  cannotRefuse?: boolean;
  /** A tool's default that cannot be `allow` is written as `ask`. */
  fallsBackToAsk?: boolean;
  /** A restriction that does not hold withholds even an allow that is more specific. */
  strict?: boolean;
  /** Changes or adds rules before they are spelled. A restriction that it loses is reported. */
  restate?(rules: Permission[], notes: Notes, given: Given): Permission[];
  /** Corrects the name that the data gives a rule. Nothing when the tool cannot say the rule. */
  toolOf?(rule: Permission, usual: string | undefined): string | undefined;
  /** Corrects whether the tool obeys a restriction wherever it overlaps an allow. */
  holds?(restriction: Permission, allow: Permission, usual: boolean): boolean;
}

export const SETTING_KINDS = ["any", "boolean", "string", "strings", "table", "tables"] as const;

/** A setting's type, or the values that it may have. */
export type SettingKind = typeof SETTING_KINDS[number] | readonly string[] | (() => GenericSchema);

/** The keys of the tool's block. Each is a dotted path such as `sandbox.enabled`, which may end in `*`. */
export interface SettingsDialect {
  keys?: Readonly<Record<string, SettingKind>>;
  /** Any other key is written too. */
  open?: boolean;
  /** The keys that lead to the settings in the file. */
  under?: readonly string[];
  /** The keys that lead to one setting, where they are not its name. */
  places?: Readonly<Record<string, readonly string[]>>;
  /** Settings that `render` and `read` deal with. */
  held?: Words;
  /** What is imported. By default the innermost of `keys`. */
  imports?: Words;
  /** For each reason, settings that are neither written nor imported. */
  refused?: Readonly<Record<string, Words>>;
  /** The tool ignores these in a project. */
  globalOnly?: Words;
  /** The reverse. */
  projectOnly?: Words;
  /** Settings that widen its trust, unless they are `false` or an empty list. */
  trusting?: Words;
  /** Settings that widen its trust, unless they have one of these values. */
  safe?: Readonly<Record<string, readonly unknown[]>>;
  /** Lists, by their keys in the file, whose hand-written entries stay, as a deny does. */
  denyLists?: Words;
  /** They come before the rules in a new file. */
  first?: boolean;
  /** A last change to what is written. */
  adjust?(settings: Data, notes: Notes, at: Place): Data;
}

/** For a tool with one list of entries for each action. */
export interface ListLayout {
  /** The keys that lead to each list, in the file's order. By default `permissions.allow`, `.ask`, `.deny`. */
  lists?: Partial<Record<Action, readonly string[]>>;
  /** `call` is `Tool(pattern)` or a bare `Tool`, `full-call` has `Tool(*)`, and `pattern` has no name. */
  entries?: "call" | "full-call" | "pattern";
  /** Further names that `import` knows, each with its category. With `anyCase` they are in lower case. */
  aliases?: Readonly<Record<string, string>>;
  /** It reads the names in any case, and `only` holds for `import` too. */
  anyCase?: boolean;
  /** The keys that lead to further rules, each a table of `action`, `tool` and `pattern`. They are only read. */
  tables?: readonly string[];
  /** The tool takes a deny whose parenthesis is not closed for all of the tool that it starts with. */
  brokenDeny?: "whole-tool";
  /** The lists that are written even when empty. */
  always?: readonly Action[];
  sorted?: boolean;
  /** An entry stands only in the strictest list that has it. */
  strictestOnly?: boolean;
  /** For each list, the setting with further entries. `import` puts there what no rule can say. */
  raw?: Partial<Record<Action, string>>;
}

/** The source as one tool gets it. */
export interface Given {
  at: Place;
  policy: Policy;
  /** The tool's block without its `permission`. */
  settings: Data;
  /** The tool's whole block. */
  block: Data;
  source: PermissionsSource;
}

/** A rule in the tool's words. */
export interface Written extends Permission {
  tool: string;
  /** `tool` and the category's other names. */
  tools: readonly string[];
  texts: string[];
}

interface Names {
  /** The tool's name for a category, and the reverse. */
  toolOf(category: string): string;
  categoryOf(tool: string): string;
}

export interface Output extends Given, Names, Notes {
  /** The rules that are safe to write, in the tool's order. */
  rules: Written[];
  /** What the file holds now. */
  current(): Data;
}

export interface Input extends Names, Notes {
  at: Place;
  /** What the tool would get for these rules. */
  translate(policy: Policy): Written[];
  /** The rules of the `lists`. */
  listed: Permission[];
}

/** What a tool's file says, and where the tool applies it in another way than its `Matching` tells. */
export interface Found extends Enforcement {
  rules: Permission[];
  /** Categories that come first, and are written even without a rule. */
  categories?: readonly string[];
  /** For the tool's block, beside its declared settings. */
  settings?: Data;
  /** Other top-level keys of the source. */
  others?: Data;
}

export interface PermissionDialect extends Matching, ListLayout {
  file: string;
  format?: Format;
  /** The file serves this feature alone: it is written even when empty, and `gitignore` lists it. */
  dedicated?: boolean;
  gitignore?: boolean;
  /** Top-level keys that the file needs. */
  defaults?: Data;
  /** One person's settings beside the project's. They stay out of the committed source. */
  personal?: string;
  /** Another file whose lists the tool adds to these. It is only read. */
  joins?: string;
  /** Why the tool no longer reads the file. It is then only imported, and what we wrote there is removed. */
  retired?: string;
  /** The key of the tool's block, where it is not `Place.block`. */
  block?: string;
  settings?: SettingsDialect;
  /** For a file of another shape: our part of it. Then there are no `lists` by default. */
  render?(output: Output): Data;
  /** The reverse of `render`. */
  read?(file: Data, input: Input): Found;
  /** The maps and lists that `render` writes. */
  collections?: readonly Collection[];
  /** Further files, and their claims. */
  files?(output: Output): Artifact[];
  claims?: readonly Claim[];
  /** For `Adapter.trace`: restates the imported block by what the sources generate. */
  trace?(block: Data, output: Output): Found;
}

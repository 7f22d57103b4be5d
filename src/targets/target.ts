import type { FeatureName } from "../config/features.ts";
import type { Adapter, Machine, Place, ToolFacts } from "../features/adapter.ts";
import type { ReviewFile } from "../features/checks/review-file.ts";
import type { CommandsDeclaration } from "../features/commands/files.ts";
import type { HooksDeclaration } from "../features/hooks/declared.ts";
import type { IgnoreDeclaration } from "../features/ignore/families.ts";
import type { McpDeclaration } from "../features/mcp/declared.ts";
import type { Words } from "../features/name-lists.ts";
import type { PermissionDialect } from "../features/permissions/dialect.ts";
import type { RulesDeclaration } from "../features/rules/declared.ts";
import type { SkillsDeclaration } from "../features/skills/declared.ts";
import type { SubagentsDeclaration } from "../features/subagents/files.ts";

/** What each feature's family takes. */
export interface Declarations {
  rules: RulesDeclaration;
  commands: CommandsDeclaration;
  subagents: SubagentsDeclaration;
  skills: SkillsDeclaration;
  mcp: McpDeclaration;
  hooks: HooksDeclaration;
  permissions: PermissionDialect;
  ignore: IgnoreDeclaration;
  checks: ReviewFile;
}

/** An odd tool's own code. It gets the declaration for this scope, with its paths filled in. */
export type OwnCode<F extends FeatureName> = (at: Place, declared: Declarations[F]) => Adapter<F> | undefined;

/** A path may start with `{dir}`, the tool's folder. */
type Facts<F extends FeatureName> = Partial<Omit<Declarations[F], "file">> & {
  /** Of several, the first that exists, or else the last. */
  file?: string | readonly string[];
  /** Variables that move this one global file into a folder, spelled as for `globalEnv`. */
  movedBy?: Words;
  /** Other ids in an item's `targets` that select it for this tool. */
  answersTo?: readonly string[];
  /** The tool has no such feature: these files are written only with the matching `simulate` setting. */
  simulated?: boolean;
  /** Takes the family's place. */
  adapter?: OwnCode<F>;
};

/** One feature of a tool. A scope's own facts are laid over the others, and `false` leaves that scope out. */
export type Declared<F extends FeatureName> = Facts<F> & {
  project?: Facts<F> | false;
  global?: Facts<F> | false;
};

/** A tool's own folder. It has the global scope only where it has a folder there. */
export interface Folders {
  project: string;
  /** Below the home folder. */
  global?: string;
  /** The global one on these systems, when that differs. */
  windows?: string;
  macos?: string;
  /**
   * Variables that move the global one, by precedence. `XDG_CONFIG_HOME/acme` names a folder below one.
   * A word that starts with `linux:` or `unix:` counts only on those systems.
   */
  globalEnv?: Words;
}

interface SizeLimit {
  most: number;
  unit: "bytes" | "characters";
  /** It holds for each rule file whose path has this part, or with `together` for their sum. */
  within: string;
  together?: boolean;
}

/** What a tool loads beyond its own rule files, with its default settings. */
export interface Loading {
  /** Other tools' files and folders that it always loads too. Of skills or agents with one name, it takes one. */
  alsoReads?: { rules?: Words; skills?: Words; subagents?: Words; hooks?: Words };
  /** Where none of its own root files exists, it loads the first of these that does. */
  fallsBackOn?: Words;
  /** Other tools' root files that it also loads from a subfolder, while it works there. */
  inSubfolders?: Words;
  /** Another tool's rule folder that it reads as that tool does. */
  borrows?: { folder: string; from: string };
  /** Of two files with the same text, it loads one. */
  skipsCopies?: boolean;
  /** Of two hooks with the same event and command, it runs one. */
  skipsSameCommands?: boolean;
  /** `@path` in a rule file pulls that file in. */
  expandsImports?: boolean;
  /** It loads every rule file, whatever the rule's globs. */
  loadsAll?: boolean;
  /** It opens the files in this folder only when something points it there. */
  pointedAt?: string;
  /** The key in its block that ties a rule to one of its modes. */
  modeKey?: string;
  limit?: SizeLimit;
}

interface Identity extends ToolFacts {
  id: string;
  name: string;
  /** The key of its block in the sources, when that is not its id. */
  block?: string;
  /** The features in which it reads only `block`, and warns about a block with its id. */
  ignoresOwnBlock?: Words;
  /** `*` takes in `deprecated` tools, and none of the others. One that has `shut down` gets no files. */
  status?: "deprecated" | "legacy" | "plugin" | "shut down";
  /** A tool with the same files, which `*` leaves out where this one is named. */
  replaces?: string;
  /** One text names the folder in both scopes. */
  dir?: string | Folders;
  /** Absolute folders outside the output root that it may write, when that is not just a moved `dir`. */
  homes?(machine: Machine): string[];
  loading?: Loading;
  /** For a project's settings file, the one that the tool lays over it for one person. */
  personalFiles?: Readonly<Record<string, string>>;
  /** Paths that only `gitignore` lists: what older layouts generated. */
  alsoIgnored?: { [F in FeatureName]?: readonly string[] };
  /** What the tool itself keeps of its runs, which `gitignore` lists too. */
  runData?: readonly string[];
  /** The features that `import --global` puts in the home folder's sources, beyond those of every tool. */
  importsHome?: Words;
}

/** An AI coding tool: all that we know of it. */
export type Target = Identity & { [F in FeatureName]?: Declared<F> };

export function defineTarget(declaration: Target): Target {
  return declaration;
}

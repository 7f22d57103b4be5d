import type { Data } from "../base/data.ts";
import type { FeatureName } from "../config/features.ts";
import type { Tree } from "../host/tree.ts";
import type { Artifact, Claim } from "./artifact.ts";
import type { Check } from "./checks/mod.ts";
import type { Command } from "./commands/mod.ts";
import type { Item } from "./feature.ts";
import type { HooksSource } from "./hooks/mod.ts";
import type { IgnoreSource } from "./ignore/mod.ts";
import type { McpSource } from "./mcp/mod.ts";
import type { PermissionsSource } from "./permissions/mod.ts";
import type { Rule } from "./rules/mod.ts";
import type { Preamble } from "./rules/preamble.ts";
import type { Skill } from "./skills/mod.ts";
import type { Subagent } from "./subagents/mod.ts";

/** Each feature's sources, as loaded from `.rulesync/` and as `ingest` gives them back. */
interface Sources {
  rules: Rule[];
  commands: Command[];
  subagents: Subagent[];
  skills: Skill[];
  checks: Check[];
  mcp: McpSource;
  hooks: HooksSource;
  permissions: PermissionsSource;
  ignore: IgnoreSource;
}

/** The project-wide settings that change what is emitted. */
export interface Settings {
  language?: string;
  layout?: "separate" | "shared";
  packages?: readonly string[];
  flattenedCommandNaming?: "basename" | "path";
  deriveSubprojectPathFromGlobs?: boolean;
  preserveUnownedHooks?: boolean;
  simulateCommands?: boolean;
  simulateSubagents?: boolean;
  simulateSkills?: boolean;
  customTargets?: Data;
  plugin?: Data;
}

/** The machine and scope of a run. */
export interface Machine {
  global: boolean;
  /** As `process.platform`. */
  os: string;
  /** The working directory. */
  cwd: string;
  home(): string;
  env(name: string): string | undefined;
}

/** What makes a plugin of a target's files. */
export interface Bundle {
  manifest: string;
  /** What the manifest needs beside the config's `plugin`. */
  states?: Data;
  /** For each feature, the keys by which the manifest must point at its files. */
  points?: { [F in FeatureName]?: Data };
}

/** What a tool's declaration says to all its features. */
export interface ToolFacts {
  /**
   * Its names for its own tools, by permission category, or else by Claude Code's name in lower case.
   * Of several names the first is the usual one, and some models get another in its place.
   */
  tools?: Readonly<Record<string, string | readonly string[]>>;
  /** Its name for a server's tool, as in `mcp_{server}_{tool}`, when that is not Claude Code's. */
  mcpTool?: string;
  bundle?: Bundle;
}

/** Where one target's adapter for one feature works. */
export interface Place extends Machine {
  /** The target's id. */
  id: string;
  /** The key of the target's own block in the sources. */
  block: string;
  target: ToolFacts;
  /** The tool's own folder in this scope. It is absolute where a variable has moved it. */
  dir: string;
  /** The keys of a server that are some tool's own, and reach no other. */
  privateServerKeys(): readonly string[];
  /** The output root, or the home folder in the global scope. It is an adapter's only view of the disk. */
  tree: Tree;
  /** The absolute folder that holds the source tree of this feature. */
  sourceRoot(): string;
  settings: Settings;
  /** `targets.<tool>.<feature>` of the config. */
  options: Data;
}

/** How a translation differs from its source. `notice` is for anything else worth a line. */
export type NoteKind = "dropped" | "narrowed" | "widened" | "notice";

/** `restriction`: the tool will not enforce a deny or an ask as the source states it. */
export type NoteTopic = "restriction";

export interface Notes {
  /** One brief sentence, without the tool's id: the engine adds it. */
  note(kind: NoteKind, message: string, about?: NoteTopic): void;
}

export interface EmitContext extends Notes {
  /** Another feature as this target gets it, or `undefined` when it is not generated for the target. */
  sibling<F extends FeatureName>(feature: F): { adapter: Adapter<F>; input: Sources[F] } | undefined;
  /** This feature's items for all the tools. */
  everyItem?: readonly Item[];
  /** By `source`, the text of those whose links had to change. */
  movedBodies?: ReadonlyMap<string, string>;
  /** The tool may get its root rules from a file that it shares. */
  hasRootElsewhere?: boolean;
  /** What other tools need at the top of the same root file. */
  inherited?: readonly Preamble[];
}

export interface IngestContext extends Notes {
  /** Reads one file. A failure is reported by name and gives `undefined`, so that it hides no other file. */
  attempt<T>(read: () => T): T | undefined;
}

/** One feature of one tool, in both directions. It never writes. */
export interface Adapter<F extends FeatureName> {
  claims: readonly Claim[];
  /** Items arrive filtered by their `targets`; documents arrive whole. It must not change its input. */
  emit(input: Sources[F], context: EmitContext): Artifact[];
  /** Reads the tool's files from `Place.tree`. `undefined` or no items when there is nothing. */
  ingest(context: IngestContext): Sources[F] | undefined;
  /**
   * For a file that we generated: restates what `ingest` read in the terms of the sources behind it, where
   * the file alone does not say which source an entry came from.
   */
  trace?(read: Sources[F], authored: Sources[F]): Sources[F];
  /** `trace` serves the files that others wrote too. */
  tracesAll?: boolean;
  /** The key of its block in this feature's source, when that is not `Place.block`. */
  block?: string;
  /** For the manual: the keys of the tool's block that it knows. For rules, those of the tool's frontmatter. */
  fields?: readonly string[];
  /** The tool has no such feature: these files are written only with the matching `simulate` setting. */
  simulated?: boolean;
  /** Whether a file looks like another feature's, and so is read back only if the record gives it to this one. */
  recordedOnly?(source: string): boolean;
  /** Other ids in an item's `targets` that select it for this tool. */
  answersTo?: readonly string[];
}

/** `undefined` where the tool lacks the feature in that scope. */
export type Support<F extends FeatureName> = (at: Place) => Adapter<F> | undefined;

import { RulesyncError } from "../base/errors.ts";
import { isPlainPath, isRooted } from "../base/paths.ts";
import type { FeatureName } from "../config/features.ts";
import type {
  Adapter,
  EmitContext,
  Machine,
  NoteKind,
  Notes,
  NoteTopic,
  Place,
  Settings,
} from "../features/adapter.ts";
import type { Artifact } from "../features/artifact.ts";
import type { Item } from "../features/feature.ts";
import { FEATURES } from "../features/mod.ts";
import { SILENT } from "../features/notes.ts";
import type { Context } from "../host/context.ts";
import { leavesBoundary } from "../host/links.ts";
import type { Tree } from "../host/tree.ts";
import { withNotices, withoutNotice } from "./notice.ts";
import { adapterOf, declaredIn } from "../targets/adapters.ts";
import { privateServerKeys } from "../targets/facts.ts";
import { dirOf, foldersOf } from "../targets/folders.ts";
import type { Job } from "./project.ts";
import type { Source, SourceOf } from "./sources.ts";

export interface Note {
  kind: NoteKind;
  message: string;
  about?: NoteTopic;
}

/** What adapters are made from. */
export interface Stage {
  context: Context;
  global: boolean;
  settings: Settings;
  /** Each output says which source to edit. */
  notice?: boolean;
  treeAt(root: string): Tree;
  /** The folder that holds a feature's source tree, when it is not the working directory. */
  sourceRootOf?(feature: FeatureName): string | undefined;
}

/** A job with its adapter. */
export interface Binding {
  job: Job;
  at: Place;
  adapter: Adapter<FeatureName>;
}

export interface Emission extends Binding {
  /** What the adapter was given; `undefined` for an absent source. */
  input: Source;
  artifacts: Artifact[];
  /** What the team's sources alone give, where personal ones take part in `artifacts`. */
  team?: Artifact[];
  /** The features whose sources it read. */
  features: FeatureName[];
  notes: Note[];
  /** Emits again, for another input. */
  again(input: NonNullable<Source>): Artifact[];
}

const SIMULATED_BY: Partial<Record<FeatureName, keyof Settings>> = {
  commands: "simulateCommands",
  subagents: "simulateSubagents",
  skills: "simulateSkills",
};

/** `undefined` when the tool lacks the feature in this scope. */
export function bind(
  { context, global, settings, notice, treeAt, sourceRootOf }: Stage,
  job: Job,
): Binding | undefined {
  const { target, feature, root, options } = job;
  const declared = declaredIn(target, feature, global);
  if (!declared) return undefined;
  const { os, cwd, home, env } = context;
  const machine: Machine = { global, os, cwd, home, env };
  const at: Place = {
    id: target.id,
    block: target.block ?? target.id,
    ...machine,
    target,
    dir: dirOf(foldersOf(target), machine),
    privateServerKeys,
    tree: { ...treeAt(root), clean: withoutNotice },
    sourceRoot: () => sourceRootOf?.(feature) ?? context.cwd,
    settings,
    options,
  };
  const plain = adapterOf(feature, declared, at);
  const adapter = plain && notice ? withNotices(plain, feature) : plain;
  return adapter && { job, at, adapter: context.boundary && !global ? confined(adapter, context) : adapter };
}

/** Under MCP, a checkout's config alone must not change a tool's profile in the home folder. */
function confined(adapter: Adapter<FeatureName>, context: Context): Adapter<FeatureName> {
  return {
    ...adapter,
    emit: (input, notes) =>
      adapter.emit(input, notes).filter(({ path }) => {
        if (!isRooted(path) || !leavesBoundary(context, path)) return true;
        notes.note(
          "dropped",
          `${path} is outside the project. To write it, start the server with --allow-path`,
        );
      }),
  };
}

/** The key of the tool's block in this feature's source. */
export function blockKeyOf({ adapter, at }: Binding): string {
  return adapter.block ?? at.block;
}

/** Whether `generate` writes it: a simulated feature needs its setting. */
export function isEnabled({ adapter, job, at }: Binding): boolean {
  return !adapter.simulated || Boolean(at.settings[SIMULATED_BY[job.feature]!]);
}

/** The part of a feature's sources that is for one tool. */
export function select({ job, at, adapter }: Binding, source: Source, notes: Notes): Source {
  const feature = FEATURES[job.feature];
  if (feature.kind === "document") return source;
  const admits = (id: string): boolean =>
    id === "*" || id === at.id || Boolean(adapter.answersTo?.includes(id));
  const items = (source as Item[] ?? []).filter(({ frontmatter }) =>
    frontmatter.targets?.some(admits) ?? true
  );
  const chosen = items.some(standsIn) ? withStandIns(items) : items;
  return feature.select?.(chosen, at, notes) ?? chosen;
}

function standsIn({ frontmatter: { replaces } }: Item): boolean {
  return typeof replaces === "string" && isPlainPath(replaces);
}

function withStandIns(items: readonly Item[]): Item[] {
  const byName = new Map(items.filter((item) => !standsIn(item)).map((item) => [item.name, item]));
  for (const { frontmatter: { replaces, ...frontmatter }, ...item } of items.filter(standsIn)) {
    byName.set(replaces as string, { ...item, frontmatter, name: replaces as string });
  }
  return [...byName.values()];
}

/** Runs one adapter. `peers` are all that this project generates, among which it may look for its siblings. */
export function emit(binding: Binding, sourceOf: SourceOf, peers: readonly Binding[]): Emission {
  const { job, adapter } = binding;
  const notes: Note[] = [];
  const features = [job.feature];
  const context: EmitContext = {
    note: (kind, message, about) => void notes.push({ kind, message, ...about && { about } }),
    sibling: (feature) => {
      const peer = peers.find(({ job: other }) =>
        other.feature === feature && other.target === job.target && other.root === job.root
      );
      if (peer) features.push(feature);
      const input = peer && select(peer, sourceOf(feature), SILENT);
      return input && { adapter: peer.adapter, input } as never;
    },
  };
  const input = select(binding, sourceOf(job.feature), context);
  return {
    ...binding,
    input,
    features,
    notes,
    artifacts: input ? adapter.emit(input as never, context) : [],
    again: (other) => adapter.emit(other as never, { ...context, ...SILENT }),
  };
}

/** For a feature that was not asked for: its broken source does not stop the run. */
export function emitIfReadable(binding: Binding, sourceOf: SourceOf, peers: readonly Binding[]): Emission[] {
  try {
    return [emit(binding, sourceOf, peers)];
  } catch (error) {
    if (error instanceof RulesyncError) return [];
    throw error;
  }
}

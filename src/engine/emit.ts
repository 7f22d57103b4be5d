import { RulesyncError } from "../base/errors.ts";
import { isRooted } from "../base/paths.ts";
import type { FeatureName } from "../config/features.ts";
import type {
  Adapter,
  EmitContext,
  Machine,
  NoteKind,
  NoteTopic,
  Place,
  Settings,
} from "../features/adapter.ts";
import type { Artifact } from "../features/artifact.ts";
import { SILENT } from "../features/notes.ts";
import type { Preamble } from "../features/rules/preamble.ts";
import type { Context } from "../host/context.ts";
import { leavesBoundary } from "../host/links.ts";
import type { Tree } from "../host/tree.ts";
import { withNotices, withoutNotice } from "./notice.ts";
import { adapterOf, declaredIn } from "../targets/adapters.ts";
import { privateServerKeys } from "../targets/facts.ts";
import { dirOf, foldersOf } from "../targets/folders.ts";
import type { Links } from "./placement/links.ts";
import type { Placement } from "./placement/mod.ts";
import type { Job } from "./project.ts";
import { select } from "./select.ts";
import { withMoves, withShapes } from "./shaped.ts";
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
  /** Without it, each job is emitted as if it were alone. */
  placement?: Placement;
  /** Without it, links stay as they are typed. */
  links?: Links;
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
  again(input: NonNullable<Source>, inherited?: readonly Preamble[]): Artifact[];
}

const SIMULATED_BY: Partial<Record<FeatureName, keyof Settings>> = {
  commands: "simulateCommands",
  subagents: "simulateSubagents",
  skills: "simulateSkills",
};

/** `undefined` when the tool lacks the feature in this scope. */
export function bind(stage: Stage, job: Job): Binding | undefined {
  const { context, global, notice, placement, links } = stage;
  const alone = bindAlone(stage, job);
  if (!alone) return undefined;
  let adapter = placement?.(alone, (other) => bindAlone(stage, other)) ?? alone.adapter;
  adapter = withShapes(adapter, job.feature, alone.at);
  if (links) adapter = links.following(adapter, job.feature, job.root);
  if (notice) adapter = withNotices(adapter, job.feature);
  if (context.boundary && !global) adapter = confined(adapter, context);
  return { ...alone, adapter };
}

function bindAlone(
  { context, global, settings, treeAt, sourceRootOf }: Stage,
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
  const adapter = adapterOf(feature, declared, at);
  return adapter && { job, at, adapter: withMoves(adapter, feature, at) };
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
  const source = sourceOf(job.feature);
  const input = select(binding, source, context);
  const everyItem = Array.isArray(source) ? source : undefined;
  return {
    ...binding,
    input,
    features,
    notes,
    artifacts: input ? adapter.emit(input as never, { ...context, everyItem }) : [],
    again: (other, inherited) => adapter.emit(other as never, { ...context, ...SILENT, inherited }),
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

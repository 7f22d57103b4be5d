// Writes each item that has an `output` key for a tool at that key's place, and with its frontmatter.
import { RulesyncError } from "../base/errors.ts";
import { childOf, isPlainPath, nameOf, parentOf, shorten } from "../base/paths.ts";
import type { FeatureName } from "../config/features.ts";
import type { Adapter, EmitContext, Place } from "../features/adapter.ts";
import type { Artifact, Claim, FileArtifact } from "../features/artifact.ts";
import type { Item } from "../features/feature.ts";
import { FEATURES } from "../features/mod.ts";
import { type Shape, shapeOf, withHeaderShaped } from "../features/shape.ts";
import { placeOf } from "../features/origins.ts";
import { formatOf } from "../formats/data.ts";

type AnyAdapter = Adapter<FeatureName>;

function onItems(
  adapter: AnyAdapter,
  feature: FeatureName,
  at: Place,
  emit: (items: Item[], context: EmitContext) => Artifact[],
): AnyAdapter {
  const applies = FEATURES[feature].kind === "items" && !at.global;
  return applies ? { ...adapter, emit: emit as AnyAdapter["emit"] } : adapter;
}

/** It goes below placement, so that a tool which gets an item from a shared file does not keep its own too. */
export function withMoves(adapter: AnyAdapter, feature: FeatureName, at: Place): AnyAdapter {
  const fileOf = (item: Item): string | undefined => shapeOf(item, at.id)?.file;
  return onItems(adapter, feature, at, (items, context) => {
    if (!items.some(fileOf)) return adapter.emit(items as never, context);
    return [
      ...adapter.emit(items.filter((item) => !fileOf(item)) as never, context),
      ...items.filter(fileOf).flatMap((item) => emitMoved(adapter, feature, item, fileOf(item)!, context)),
    ];
  });
}

export function withShapes(adapter: AnyAdapter, feature: FeatureName, at: Place): AnyAdapter {
  return onItems(adapter, feature, at, (items, context) => {
    const artifacts = adapter.emit(items as never, context);
    const shaped = items.filter((item) => shapeOf(item, at.id));
    if (shaped.length === 0) return artifacts;
    return reshaped(artifacts, new Map(shaped.map((item) => [item.source, shapeOf(item, at.id)!])));
  });
}

/** The place of the tool's that a file lies in. A folder of rules may also stand in a subfolder. */
export function claimFor(claims: readonly Claim[], feature: FeatureName, file: string): Claim | undefined {
  if (!isPlainPath(file)) return undefined;
  const holds = (claim: Claim): boolean => {
    if (claim.kind === "shared") return false;
    if (claim.kind === "file") {
      return claim.path === file || (Boolean(claim.nested) && claim.path === nameOf(file));
    }
    const start = `/${file}`.indexOf(`/${claim.path}/`);
    if (start < 0 || (start > 0 && feature !== "rules")) return false;
    return /\.mdc?$/i.test(file) || (claim.holds?.(shorten(claim.path, file.slice(start))) ?? false);
  };
  return claims.find(holds);
}

function emitMoved(
  adapter: AnyAdapter,
  feature: FeatureName,
  item: Item,
  file: string,
  context: EmitContext,
): FileArtifact[] {
  // A source may come from anywhere, so it reaches only the tool's own places for this feature.
  const claim = claimFor(adapter.claims, feature, file);
  if (!claim || (claim.personal && !item.frontmatter.localRoot)) {
    throw new RulesyncError(`The tool reads no ${feature} from ${file}`, {
      ...placeOf(item, "output"),
      hint: 'Correct "file", or remove it',
    });
  }
  if (feature === "rules" && claim.kind === "file") {
    return [{ path: file, content: `${item.body}\n`, sources: [item.source] }];
  }
  const own = adapter.emit([item] as never, context).filter((artifact): artifact is FileArtifact =>
    "content" in artifact && Boolean(artifact.sources?.includes(item.source))
  );
  return own.map((artifact, index) => {
    const beside = childOf(parentOf(file), shorten(parentOf(own[0].path), artifact.path));
    return { ...artifact, path: index === 0 ? file : beside };
  });
}

/** An item's own file comes first among those that it makes. */
function reshaped(artifacts: readonly Artifact[], shapes: ReadonlyMap<string, Shape>): Artifact[] {
  const folders = new Map<string, string>();
  return artifacts.flatMap((artifact): Artifact[] => {
    const source = "content" in artifact && artifact.sources?.[0];
    const shape = source && shapes.get(source);
    if (!shape) return [artifact];
    if (folders.has(source)) {
      return shape.skips?.includes(shorten(folders.get(source)!, artifact.path)) ? [] : [artifact];
    }
    folders.set(source, parentOf(artifact.path));
    const { content } = artifact;
    return [
      typeof content === "string"
        ? { ...artifact, content: withHeaderShaped(content, shape, source, formatOf(artifact.path)) }
        : artifact,
    ];
  });
}

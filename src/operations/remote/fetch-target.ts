import type { Data } from "../../base/data.ts";
import { RulesyncError } from "../../base/errors.ts";
import { childOf, isPlainPath, parentOf, shorten } from "../../base/paths.ts";
import type { FeatureName } from "../../config/features.ts";
import { loadConfig } from "../../config/load.ts";
import { declaredTools } from "../../engine/custom-tools.ts";
import { bind, type Binding } from "../../engine/emit.ts";
import { ingest } from "../../engine/import/ingest.ts";
import { findTarget, resolveTargets } from "../../engine/names.ts";
import { covers } from "../../engine/plan/claims.ts";
import type { Notes } from "../../features/adapter.ts";
import type { Item } from "../../features/feature.ts";
import { FEATURES } from "../../features/mod.ts";
import { stringifyData } from "../../formats/data.ts";
import { renderMarkdown } from "../../formats/markdown.ts";
import type { Context } from "../../host/context.ts";
import { Disk } from "../../host/disk.ts";
import { memoryTree, toBytes, type Tree } from "../../host/tree.ts";
import { pathProblem, quoted } from "../../remote/names.ts";
import type { FileContent, ListedFile } from "../../remote/origin.ts";

/** The fetched folder of a repository. Paths are relative to it. */
export interface RemoteFolder {
  list(path: string): Promise<ListedFile[]>;
  read(files: readonly ListedFile[]): Promise<FileContent[]>;
}

/** Where a feature's files are in a source tree. */
export function sourcePaths(name: FeatureName): string[] {
  const feature = FEATURES[name];
  return feature.kind === "items" ? [name] : feature.files.filter(isPlainPath);
}

/**
 * A tool's files of one feature, each with its path in the tool's layout. A repository that has none there
 * may hold them in the feature's own place, such as `commands/`.
 */
async function findToolFiles(
  folder: RemoteFolder,
  { adapter, job }: Binding,
): Promise<[string, ListedFile][]> {
  const claims = adapter.claims.filter(({ path, personal }) => isPlainPath(path) && !personal);
  const found = new Map<string, ListedFile>();
  for (const claim of claims) {
    for (const file of await folder.list(claim.path)) {
      if (covers(claim, file.path)) found.set(file.path, file);
    }
  }
  const isFolder = FEATURES[job.feature].kind === "items";
  const home = claims.find(({ kind }) => (kind === "folder") === isFolder);
  for (const path of home ? sourcePaths(job.feature) : []) {
    if (found.size > 0) break;
    for (const file of await folder.list(path)) {
      found.set(childOf(home!.path, shorten(path, file.path)), file);
    }
  }
  return [...found];
}

/** Reads a repository's files as one tool's, and gives them as the files of a source tree. */
export async function convertRemote(
  folder: RemoteFolder,
  id: string,
  features: readonly FeatureName[],
  context: Context,
): Promise<FileContent[]> {
  if (id === "*") throw new RulesyncError("--target takes one tool");
  const [target] = resolveTargets([id], findTarget(id) ? [] : declaredTools(loadConfig(new Disk(context))));
  const bindTo = (tree: Tree, feature: FeatureName): Binding | undefined =>
    bind({ context, global: false, settings: {}, treeAt: () => tree }, {
      target,
      feature,
      root: tree.root,
      options: {},
    });
  const wanted = new Map<string, ListedFile>();
  for (const feature of features) {
    const binding = bindTo(memoryTree({}), feature);
    for (const [path, file] of binding ? await findToolFiles(folder, binding) : []) wanted.set(path, file);
  }
  const contents = new Map(
    (await folder.read([...new Set(wanted.values())])).map((file) => [file.path, file]),
  );
  const tree = memoryTree(
    Object.fromEntries(
      [...wanted].flatMap(([place, { path }]) => contents.has(path) ? [[place, contents.get(path)!]] : []),
    ),
  );

  const notes: Notes = { note: (_kind, message) => context.warn(`${id}: ${message}`) };
  const files = features.flatMap((name): FileContent[] => {
    const binding = bindTo(tree, name);
    const { source, problems } = binding ? ingest(binding, notes) : { source: undefined, problems: [] };
    if (problems.length > 0) throw new RulesyncError(problems.map(({ message }) => message).join("\n"));
    const feature = FEATURES[name];
    if (!source) return [];
    if (feature.kind === "document") {
      const data = feature.sanitize?.(source as Data, notes) ?? source as Data;
      return [{ path: feature.files[0], content: toBytes(stringifyData(data, feature.format)) }];
    }
    return (source as Item[]).flatMap(({ name: item, frontmatter, body, files = [] }) => {
      const path = feature.folder ? `${name}/${item}/${feature.folder.main}` : `${name}/${item}.md`;
      const attachments = files.map((file) => ({ ...file, path: childOf(parentOf(path), file.path) }));
      return [{ path, content: toBytes(renderMarkdown(frontmatter, body)) }, ...attachments];
    });
  });
  // An item may take its name from a file's content, which no listing has screened.
  return files.filter(({ path }) => {
    const problem = pathProblem(path);
    if (problem) context.warn(`Skipped ${quoted(path)} (${problem})`);
    return !problem;
  });
}

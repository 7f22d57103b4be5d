// An entry covers a whole folder, or a name at any depth. These lines keep it from hiding what is not generated.
import { unique } from "../../base/data.ts";
import { childOf, isPlainPath, isWithin, join, parentOf, upwardFrom } from "../../base/paths.ts";
import { visibleFiles } from "../../host/repository.ts";
import { type Binding, emitIfReadable } from "../emit.ts";
import type { Project } from "../project.ts";
import { readRecord } from "../state/record.ts";

const PERSONAL_NAME = /\.local\.\w+$/;

/** A reviewer that reads the repository needs its file committed, and Git looks for no exception inside an ignored folder. */
export function committedExceptions(entries: readonly string[], bindings: readonly Binding[]): string[] {
  const committed = bindings.flatMap(({ adapter }) => adapter.claims)
    .filter(({ kind, gitignore }) => kind === "file" && gitignore === false);
  return committed.flatMap(({ path }) => {
    const folder = outermostFolder(entries, path);
    return folder === undefined ? [] : [...openings("**/", folder, path), `!**/${path}`];
  });
}

/** Among the files that Git sees and the entries cover: exceptions for those written by hand, and the tracked outputs. */
export function sortOutVisible(
  project: Project,
  bindings: readonly Binding[],
  entries: readonly string[],
): { exceptions: string[]; tracked: string[] } {
  const { cwd } = project.context;
  const isSource = (path: string): boolean =>
    project.inputRoots.some((root) => root !== cwd && isWithin(root, childOf(cwd, path)));
  const visible = visibleFiles(cwd, entries.map((entry) => entry.replace(/\/$/, "/**")))
    .filter(({ path }) => isPlainPath(path) && !isSource(path) && !PERSONAL_NAME.test(path));
  if (visible.length === 0) return { exceptions: [], tracked: [] };

  const generated = generatedPaths(project, bindings);
  // While a source is broken, nothing tells its outputs from other files.
  const isOutput = (path: string): boolean => generated?.has(path) ?? true;
  const byHand = visible.map(({ path }) => path).filter((path) => !isOutput(path));
  const spared = unique(byHand.map((path) => {
    const folder = outermostFolder(entries, path) ?? parentOf(path);
    return [...upwardFrom(path)].findLast((part) => part.length > folder.length && !isOutput(part))!;
  }));
  const opened = spared.flatMap((path) => {
    const folder = outermostFolder(entries, path);
    return folder === undefined ? [] : openings("/", escaped(folder), escaped(path));
  });

  const mixed = new Set(byHand.flatMap((path) => [...upwardFrom(path)]));
  const tracked = visible.filter(({ path, isTracked }) => isTracked && isOutput(path)).map(({ path }) => {
    const folder = outermostFolder(entries, path);
    return folder === undefined || mixed.has(folder) ? path : `${folder}/`;
  });
  return { exceptions: [...opened, ...spared.map((path) => `!/${escaped(path)}`)], tracked: unique(tracked) };
}

/** Each output and each folder above one, relative to the project. `undefined` if a source is broken. */
function generatedPaths({ disk, sources }: Project, bindings: readonly Binding[]): Set<string> | undefined {
  const emissions = bindings.flatMap((binding) => emitIfReadable(binding, sources.get, bindings));
  if (emissions.length < bindings.length) return undefined;
  const paths = emissions.flatMap(({ job, artifacts }) =>
    artifacts.map(({ path }) => disk.label(childOf(job.root, path)))
  );
  // What was written or adopted earlier is about to be removed, and needs no exception.
  const earlier = readRecord(disk).outputs.flatMap(({ root, files }) =>
    Object.keys(files).map((path) => join(root, path))
  );
  return new Set([...paths, ...earlier].flatMap((path) => [...upwardFrom(path)]));
}

/** The outermost folder above a path that an entry ignores. */
function outermostFolder(entries: readonly string[], path: string): string | undefined {
  const folders = entries.filter((entry) => entry.startsWith("**/") && entry.endsWith("/"));
  return [...upwardFrom(parentOf(path))].findLast((dir) =>
    folders.some((entry) => `/${dir}/`.endsWith(entry.slice("**".length)))
  );
}

/** Lets Git look into each folder from an ignored one down to a path, and ignores what they hold in its place. */
function openings(prefix: string, folder: string, path: string): string[] {
  const dirs = [...upwardFrom(parentOf(path))].filter((dir) => isWithin(folder, dir)).reverse();
  return dirs.flatMap((dir) => [`!${prefix}${dir}/`, `${prefix}${dir}/*`]);
}

function escaped(path: string): string {
  return path.replace(/[*?[\]]| $/g, "\\$&");
}

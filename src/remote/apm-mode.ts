import * as v from "valibot";
import { defined } from "../base/data.ts";
import { RulesyncError } from "../base/errors.ts";
import { childOf, shorten } from "../base/paths.ts";
import { count } from "../base/words.ts";
import { parseData, positionOf } from "../formats/data.ts";
import { validate } from "../formats/validate.ts";
import type { Context } from "../host/context.ts";
import { readText, type Tree } from "../host/tree.ts";
import { lockKey } from "./address.ts";
import { amending } from "./blame.ts";
import { type Layout, type Placed, planDeployments } from "./deploy-loop.ts";
import { type Deployment, driftOf, findDeployed, recordOf } from "./deploy.ts";
import type { Drift } from "./drift.ts";
import { APM_MANIFEST, commitId, LOCK_FILES, lockUpdate, notAsLocked, readLock } from "./locks.ts";
import type { Revisions } from "./outdated.ts";
import { installedMessage, type InstallOptions, type InstallPlan } from "./plan.ts";
import { screen } from "./screen.ts";
import type { Session } from "./session.ts";
import { parseSource, type Source } from "./source.ts";

/** These folders of a package's `.apm/` go to the project's `.github/`. */
const PRIMITIVES = ["instructions", "skills"];
const DEPLOYED_DIRS = PRIMITIVES.map((dir) => `.github/${dir}`);

const text = v.optional(v.string());
const dependencySchema = v.union([v.string(), v.object({ git: text, source: text, ref: text, path: text })]);
const manifestSchema = v.object({
  dependencies: v.nullish(v.object({ apm: v.nullish(v.array(dependencySchema)) })),
});

const lockedSchema = v.object({
  repo_url: v.string(),
  resolved_commit: v.optional(commitId),
  resolved_ref: text,
  content_hash: text,
  deployed_files: v.array(v.string()),
  virtual_path: text,
});
type Locked = v.InferOutput<typeof lockedSchema>;

const LOCK = {
  file: LOCK_FILES.apm,
  format: "yaml",
  schema: v.object({ dependencies: v.array(lockedSchema) }),
} as const;

/** `owner/repo#ref`, a GitHub URL, or `{ git, ref, path }`. The package's folder stands as the source's path. */
function parseDependency(dependency: v.InferOutput<typeof dependencySchema>, context: Context): Source {
  const [address = "", ref] = typeof dependency === "string"
    ? dependency.split(/#(.*)/s)
    : [dependency.git ?? dependency.source, dependency.ref];
  if (!/^(?:https:\/\/[^/]+\/)?[\w-]+\/[\w.-]+\/?$/.test(address)) {
    throw new RulesyncError("Only a repository on GitHub can be a dependency", {
      hint: "Write owner/repo#ref, or git: with its https:// URL, and ref: and path:",
    });
  }
  const path = typeof dependency === "string" ? "" : dependency.path ?? "";
  return parseSource({ source: address, transport: "github", ref: ref || undefined, path }, context);
}

export function readDependencies(tree: Tree, context: Context): Source[] {
  const file = APM_MANIFEST;
  const text = readText(tree, file);
  if (text === undefined) throw new RulesyncError("--mode apm needs this file", { file, hint: "Create it" });
  const manifest = validate(
    manifestSchema,
    parseData(text, "yaml", file),
    file,
    (path) => positionOf(text, "yaml", path),
  );
  return (manifest.dependencies?.apm ?? []).map((dependency, index) =>
    amending(
      () => parseDependency(dependency, context),
      () => ({ file, ...positionOf(text, "yaml", ["dependencies", "apm", index]) }),
    )
  );
}

function lockedFor({ address, ref, skills }: Source, dependencies: readonly Locked[]): Locked | undefined {
  return dependencies.find((entry) =>
    lockKey(entry.repo_url) === lockKey(address) && entry.resolved_commit &&
    (!ref || ref === entry.resolved_ref) &&
    (entry.virtual_path ?? "").replace(/^\.(?:\/|$)|\/+$/g, "") === skills!.dir
  );
}

async function fetchDependency(
  session: Session,
  source: Source,
  tree: Tree,
  locked?: Locked,
): Promise<Placed<Locked>> {
  const { name, address, ref, skills } = source;
  const origin = await session.origin(source);
  const pin = locked
    ? { ref: locked.resolved_ref ?? "HEAD", id: locked.resolved_commit! }
    : await origin.resolve(ref);
  const revision = await session.revision(source, pin);
  const base = childOf(skills!.dir!, ".apm");
  const listed = (await revision.listPlain(base)).filter(({ path }) =>
    PRIMITIVES.some((dir) => path.startsWith(`${base}/${dir}/`))
  );
  if (listed.length === 0) session.context.warn(`${name}: Found no instructions or skills in ${base}`);
  const files = (await revision.read(listed))
    .map((file) => ({ ...file, path: `.github/${shorten(base, file.path)}` }));
  screen(
    files,
    () => "remove the dependency",
    locked?.content_hash ? (message) => revision.warn(message) : undefined,
  );
  const { content_hash, deployed_files } = recordOf(files);
  if (locked?.content_hash && locked.content_hash !== content_hash) throw notAsLocked("The package");
  const entry = defined({
    repo_url: `https://github.com/${address.toLowerCase()}`,
    resolved_commit: pin.id,
    resolved_ref: pin.ref,
    depth: 1,
    package_type: "apm_package",
    content_hash,
    deployed_files,
    virtual_path: skills!.dir || undefined,
  });
  return [{ ...locked, ...entry }, { name: entry.repo_url, tree, files, isIntact: true }];
}

/** Works out the files and the lock of `install --mode apm`. */
export async function planApmInstall(
  session: Session,
  tree: Tree,
  sources: readonly Source[],
  options: InstallOptions,
): Promise<InstallPlan> {
  const lock = readLock(tree, LOCK, options);
  const before = lock?.dependencies ?? [];
  const layout: Layout<Locked> = {
    lockFile: LOCK.file,
    present: new Map(
      before.map((entry) => [entry, findDeployed(entry.repo_url, tree, DEPLOYED_DIRS, entry)]),
    ),
    idOf: ({ virtual_path = "" }) => childOf(virtual_path, ".apm"),
    lockedFor: (source) => [lockedFor(source, before)].filter((entry) => entry !== undefined),
    select: (_source, locked) => locked.length > 0 ? [...locked] : undefined,
    fetch: async (source, [locked]) => [await fetchDependency(session, source, tree, locked)],
    lockUpdate: (dependencies) => {
      const head = { lockfile_version: "1", generated_at: "", apm_version: "rulesync-compat/0.1", ...lock };
      return lockUpdate(LOCK, { ...head, generated_at: new Date().toISOString(), dependencies });
    },
  };
  const { wanted, fetched, ...plan } = await planDeployments(layout, sources, options);
  const countFiles = (deployments: readonly Deployment[]): number =>
    deployments.flatMap(({ files }) => files).length;
  return {
    ...plan,
    data: {
      dependenciesProcessed: sources.length,
      deployedFileCount: countFiles(wanted),
      failedDependencyCount: 0,
    },
    message: installedMessage(
      { file: countFiles(fetched) },
      count(sources.length, "dependency", "dependencies"),
    ),
  };
}

export function apmRevisions(session: Session, tree: Tree, sources: readonly Source[]): Revisions[] {
  const dependencies = readLock(tree, LOCK)?.dependencies ?? [];
  return sources.map((source) => ({
    source,
    lockedRef: lockedFor(source, dependencies)?.resolved_commit,
    latest: async () => (await session.origin(source)).resolve(source.ref),
  }));
}

/** Compares the dependencies with the lock, and with the project's files. One hash covers a whole package. */
export function apmDrift(tree: Tree, sources: readonly Source[]): Drift[] {
  const dependencies = readLock(tree, LOCK)?.dependencies ?? [];
  return sources.flatMap((source): Drift[] => {
    const locked = lockedFor(source, dependencies);
    const about = { source: source.name, mode: "apm" } as const;
    if (!locked) return [{ status: "not-locked", ...about, path: LOCK.file }];
    return driftOf(findDeployed(source.name, tree, DEPLOYED_DIRS, locked), { ...about, path: ".github" });
  });
}

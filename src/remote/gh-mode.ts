import * as v from "valibot";
import { defined } from "../base/data.ts";
import { RulesyncError } from "../base/errors.ts";
import { childOf, shorten } from "../base/paths.ts";
import { count, listed } from "../base/words.ts";
import { GH_AGENTS, ghAgent, ghScope, type SourceEntry } from "../config/sources.ts";
import { stringifyData } from "../formats/data.ts";
import { findFrontmatter } from "../formats/frontmatter.ts";
import { parseMarkdown } from "../formats/markdown.ts";
import type { Context } from "../host/context.ts";
import type { Disk } from "../host/disk.ts";
import { decodeText, toBytes, type Tree } from "../host/tree.ts";
import { SKILL_FILE } from "./catalog.ts";
import { type Layout, type Placed, planDeployments } from "./deploy-loop.ts";
import { type Deployment, driftOf, findDeployed, recordOf } from "./deploy.ts";
import type { Drift } from "./drift.ts";
import { unlessMissing } from "./github-api.ts";
import { commitId, LOCK_FILES, lockUpdate, notAsLocked, readLock } from "./locks.ts";
import { quoted } from "./names.ts";
import type { FileContent, Pin } from "./origin.ts";
import type { Revisions } from "./outdated.ts";
import { installedMessage, type InstallOptions, type InstallPlan } from "./plan.ts";
import { screen } from "./screen.ts";
import type { Session } from "./session.ts";
import { isSelected, parseSource, type Source } from "./source.ts";

const installationSchema = v.object({
  source: v.string(),
  owner: v.string(),
  repo: v.string(),
  agent: ghAgent,
  scope: ghScope,
  skill: v.string(),
  resolved_ref: v.string(),
  resolved_commit: commitId,
  install_dir: v.string(),
  deployed_files: v.array(v.string()),
  content_hash: v.optional(v.string()),
  requested_ref: v.optional(v.string()),
  /** Set when the source named its skills, so that a later change to all of them is seen. */
  skill_selection: v.optional(v.array(v.string())),
});
type Installation = v.InferOutput<typeof installationSchema>;

const LOCK = {
  file: LOCK_FILES.gh,
  format: "yaml",
  schema: v.object({ installations: v.array(installationSchema) }),
} as const;

export function parseGhSource(entry: SourceEntry, context: Context): Source {
  const refuse = (what: string): never => {
    throw new RulesyncError(`--mode gh takes no ${what}`, { hint: "Remove it, or use --mode rulesync" });
  };
  if ((entry.transport ?? "github") !== "github") refuse('"transport"');
  for (const key of ["features", "exclude", "rules", "commands", "subagents", "rulesPath", "path"]) {
    if (entry[key] !== undefined) refuse(`"${key}"`);
  }
  const source = parseSource({ ...entry, skills: entry.skills?.length ? entry.skills : undefined }, context);
  return (source.skills!.dir ?? "skills") === "skills" ? source : refuse("path");
}

function folderOf({ agent, scope, skill }: Installation): string {
  return `${GH_AGENTS[agent][scope]}/${skill}`;
}

function destinationOf({ entry }: Source): Pick<Installation, "agent" | "scope"> {
  return { agent: entry.agent ?? "github-copilot", scope: entry.scope ?? "project" };
}

/** The lock's entries for a source, unless it now asks for another ref. */
function lockedFor(source: Source, installations: readonly Installation[]): Installation[] {
  const { agent, scope } = destinationOf(source);
  return installations.filter((entry) =>
    entry.source.toLowerCase() === source.name.toLowerCase() && entry.agent === agent &&
    entry.scope === scope &&
    entry.requested_ref === source.ref
  );
}

function covers({ skills }: Source, locked: readonly Installation[]): boolean {
  const named = (name: string): boolean =>
    locked.some(({ skill, skill_selection }) =>
      skill === name || (skill_selection?.includes(name) ?? name === "*")
    );
  return locked.length > 0 && skills!.names.every(named);
}

function findInstalled(tree: Tree, entry: Installation): Deployment {
  return findDeployed(entry.source, tree, [folderOf(entry)], entry);
}

/** Without a ref, the latest release, or else the default branch. `label` is what a skill is marked with. */
async function resolve(session: Session, source: Source): Promise<Pin & { label: string }> {
  const api = await session.github(source);
  const ref = source.ref ??
    (await api.json("/releases/latest", v.object({ tag_name: v.string() })).catch(unlessMissing))?.tag_name;
  const pin = await (await session.origin(source)).resolve(ref);
  return { ...pin, label: source.ref === undefined && ref || pin.id };
}

function withProvenance({ path, content }: FileContent, repository: string, ref: string): Uint8Array {
  const text = decodeText(content, path);
  const fenced = findFrontmatter(text.replaceAll("\r\n", "\n"), path);
  // The body keeps its own line endings, so it is cut from the text by lines.
  const head = fenced ? fenced.preamble + fenced.opening + fenced.yaml + fenced.closing : "";
  const body = text.split(/(?<=\n)/).slice(head.match(/[^\n]*\n|[^\n]+/g)?.length ?? 0).join("");
  const frontmatter = {
    ...parseMarkdown(text, path).frontmatter,
    source: `https://github.com/${repository}`,
    repository,
    ref,
  };
  return toBytes(
    `---\n${stringifyData(frontmatter, "yaml", { fold: false })}---\n${fenced?.preamble ?? ""}${body}`,
  );
}

/** Downloads a source's skills: those in `locked` when the lock covers it, or else all that it selects. */
async function fetchSkills(
  session: Session,
  source: Source,
  tree: Tree,
  locked: readonly Installation[],
): Promise<Placed<Installation>[]> {
  const { name, address, skills } = source;
  const [first] = locked;
  const pin = first
    ? { ref: first.resolved_ref, id: first.resolved_commit, label: first.resolved_ref }
    : await resolve(session, source);
  const revision = await session.revision(source, pin);
  const folders = Map.groupBy(await revision.listPlain("skills"), ({ path }) => path.split("/")[1]);
  const offers = [...folders].filter(([skill, files]) =>
    isSelected(skills!, skill) && files.some(({ path }) => path === `skills/${skill}/${SKILL_FILE}`)
  );
  const missing = skills!.names.filter((skill) =>
    skill !== "*" && !offers.some(([offered]) => offered === skill)
  );
  if (missing.length > 0 || offers.length === 0) {
    session.context.warn(
      `${name}: Found no skills/<name>/${SKILL_FILE}${
        missing.length > 0 ? ` for ${listed(missing.map(quoted))}` : ""
      }`,
    );
  }
  const read = await revision.read(offers.flatMap(([, files]) => files));
  const { agent, scope } = destinationOf(source);
  const [owner, repo] = address.split("/");
  const dir = GH_AGENTS[agent][scope];
  return offers.flatMap(([skill]): Placed<Installation>[] => {
    const base = `skills/${skill}`;
    const own = read.filter(({ path }) => path.startsWith(`${base}/`));
    if (own.length === 0) return [];
    const marked = (label: string): FileContent[] =>
      own.map((file) => ({
        ...file,
        path: childOf(dir, shorten("skills", file.path)),
        content: file.path === childOf(base, SKILL_FILE)
          ? withProvenance(file, address, label)
          : file.content,
      }));
    const expected = locked.find((entry) => entry.skill === skill)?.content_hash;
    screen(
      own,
      () => 'leave the skill out of "skills"',
      expected ? (message) => revision.warn(message) : undefined,
    );
    // The lock does not say whether a skill was marked with its ref or its commit; its checksum does.
    const files = [pin.label, pin.id].map(marked).find((files) =>
      !expected || recordOf(files).content_hash === expected
    );
    if (!files) throw notAsLocked(quoted(skill));
    const entry = defined({
      source: name,
      owner,
      repo,
      agent,
      scope,
      skill,
      resolved_ref: pin.ref,
      resolved_commit: pin.id,
      install_dir: dir,
      ...recordOf(files),
      requested_ref: source.ref,
      skill_selection: skills!.names.includes("*") ? undefined : skills!.names,
    });
    return [[entry, { name, tree, files, isIntact: true }]];
  });
}

/** Works out the files and the lock of `install --mode gh`. */
export async function planGhInstall(
  session: Session,
  disk: Disk,
  sources: readonly Source[],
  options: InstallOptions,
): Promise<InstallPlan> {
  const { context } = session;
  const treeFor = (scope: string): Tree => disk.tree(scope === "user" ? context.home() : context.cwd);
  const before = readLock(disk.tree(), LOCK, options)?.installations ?? [];
  const outOfReach = before.filter(({ scope }) => scope === "user" && context.boundary);
  const present = new Map(
    before.filter((entry) => !outOfReach.includes(entry)).map((entry) => {
      const found = findInstalled(treeFor(entry.scope), entry);
      // In the home folder, nothing is removed on a lock's word alone.
      return [entry, entry.scope === "user" && !found.isIntact ? { ...found, files: [] } : found];
    }),
  );

  const layout: Layout<Installation> = {
    lockFile: LOCK.file,
    present,
    idOf: folderOf,
    lockedFor: (source) => lockedFor(source, before),
    select: (source, locked) =>
      covers(source, locked) ? locked.filter(({ skill }) => isSelected(source.skills!, skill)) : undefined,
    relock: (source, entry) => {
      const isNarrowed = lockedFor(source, before).some(({ skill }) => !isSelected(source.skills!, skill));
      return isNarrowed ? { ...entry, skill_selection: source.skills!.names } : entry;
    },
    fetch: (source, locked) => fetchSkills(session, source, treeFor(destinationOf(source).scope), locked),
    lockUpdate: (entries) => {
      const installations = [...entries, ...outOfReach];
      return lockUpdate(LOCK, {
        lockfile_version: "1",
        generated_at: new Date().toISOString(),
        installations,
      });
    },
  };
  const { wanted, fetched, ...plan } = await planDeployments(layout, sources, options);
  return {
    ...plan,
    data: { sourcesProcessed: sources.length, installedSkillCount: wanted.length, failedSourceCount: 0 },
    message: installedMessage({ skill: fetched.length }, count(sources.length, "source")),
  };
}

export function ghRevisions(session: Session, tree: Tree, sources: readonly Source[]): Revisions[] {
  const installations = readLock(tree, LOCK)?.installations ?? [];
  return sources.map((source) => ({
    source,
    lockedRef: lockedFor(source, installations)[0]?.resolved_commit,
    latest: () => resolve(session, source),
  }));
}

/** Compares the sources with the lock, and with the project's files. The home folder is not looked at. */
export function ghDrift(tree: Tree, sources: readonly Source[]): Drift[] {
  const installations = readLock(tree, LOCK)?.installations ?? [];
  return sources.flatMap((source): Drift[] => {
    const locked = lockedFor(source, installations);
    const about = { source: source.name, mode: "gh" } as const;
    if (!covers(source, locked)) return [{ status: "not-locked", ...about, path: LOCK.file }];
    return locked.filter(({ scope, skill }) => scope === "project" && isSelected(source.skills!, skill))
      .flatMap((entry) => driftOf(findInstalled(tree, entry), { ...about, path: folderOf(entry) }));
  });
}

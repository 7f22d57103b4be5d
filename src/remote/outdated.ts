import { mapConcurrently } from "../base/concurrency.ts";
import { defined } from "../base/data.ts";
import { RulesyncError } from "../base/errors.ts";
import type { Tree } from "../host/tree.ts";
import { planInstall } from "./install.ts";
import type { Pin } from "./origin.ts";
import type { Session } from "./session.ts";
import { SourceLocks } from "./source-lock.ts";
import type { Source } from "./source.ts";

export interface SourceStatus {
  source: string;
  transport: string;
  status: "up-to-date" | "outdated" | "not-locked" | "failed";
  requestedRef?: string;
  lockedRef?: string;
  latestRef?: string;
  /** A later version than the one that the source asks for. */
  newerTag?: string;
  error?: string;
}

/** A source's locked revision, and the way to the one that `--update` would take. */
export interface Revisions {
  source: Source;
  lockedRef: string | undefined;
  latest(): Promise<Pin>;
}

export function sourceRevisions(session: Session, tree: Tree, sources: readonly Source[]): Revisions[] {
  const locks = new SourceLocks(tree);
  const latestOf = async (source: Source): Promise<Pin> => {
    if (source.transport !== "local") return await (await session.origin(source)).resolve(source.ref);
    // A folder's revision is the checksum of what an update would take from it.
    const { entries } = await planInstall(session, tree, sources, { update: true, only: source });
    return { ref: "HEAD", id: entries.get(source)!.resolvedRef! };
  };
  return sources.map((source) => ({
    source,
    lockedRef: locks.entryOf(source)?.[source.transport === "npm" ? "resolvedVersion" : "resolvedRef"],
    latest: () => latestOf(source),
  }));
}

/** The numbers at the end of a release's tag, and the text before them. A prerelease has none. */
function versionOf(tag: string): { prefix: string; numbers: string } | undefined {
  const [, prefix, numbers] = /^(?:refs\/tags\/)?((?:.*[-/@])?)v?(\d+(?:\.\d+)*)$/.exec(tag) ?? [];
  return numbers === undefined ? undefined : { prefix, numbers };
}

async function newerTagOf(session: Session, source: Source, current: Pin): Promise<string | undefined> {
  const asked = versionOf(source.ref ?? "");
  if (!asked) return undefined;
  const { compare } = new Intl.Collator("en", { numeric: true });
  const later = (await (await session.origin(source)).tags()).flatMap((tag) => {
    const version = versionOf(tag.ref);
    return version?.prefix === asked.prefix && compare(version.numbers, asked.numbers) > 0
      ? { ...tag, ...version }
      : [];
  });
  const newest = later.sort((a, b) => compare(a.numbers, b.numbers)).at(-1);
  // A moving tag such as `v2` is as new as the `v2.3.0` that it points at.
  return newest?.id === current.id ? undefined : newest?.ref;
}

async function statusOf(session: Session, { source, lockedRef, latest }: Revisions): Promise<SourceStatus> {
  const about = { source: source.name, transport: source.transport };
  try {
    const pin = await latest();
    const lockedStatus = lockedRef === pin.id ? "up-to-date" : "outdated";
    const status = lockedRef ? lockedStatus : "not-locked";
    const newerTag = await newerTagOf(session, source, pin);
    return { ...about, status, requestedRef: pin.ref, lockedRef, latestRef: pin.id, newerTag };
  } catch (error) {
    if (!(error instanceof RulesyncError)) throw error;
    return { ...about, status: "failed", requestedRef: source.ref, lockedRef, error: error.message };
  }
}

/** One source's failure hides no other's status. */
export function checkOutdated(session: Session, revisions: readonly Revisions[]): Promise<SourceStatus[]> {
  return mapConcurrently(revisions, async (each) => defined(await statusOf(session, each)));
}

import * as v from "valibot";
import { RulesyncError } from "../base/errors.ts";
import type { GitHubApi } from "./github-api.ts";
import { quoted } from "./names.ts";
import { checkedRef } from "./address.ts";

const PAGE_SIZE = 100;
const MOST_PAGES = 10;

const text = v.nullish(v.string(), null);
const releaseSchema = v.object({
  tag_name: v.string(),
  name: text,
  body: text,
  html_url: text,
  published_at: text,
  draft: v.optional(v.boolean(), false),
  prerelease: v.optional(v.boolean(), false),
});
type Listed = v.InferOutput<typeof releaseSchema>;

export type ReleaseFilter =
  | { kind: "latest"; count: number }
  | { kind: "dateRange"; since?: string; until?: string }
  | { kind: "singleTag"; tag: string }
  | { kind: "tagRange"; from: string; to: string };

export interface Release {
  tagName: string;
  name: string | null;
  publishedAt: string | null;
  prerelease: boolean;
  url: string | null;
  body: string | null;
}

/** An ISO 8601 date or time, in UTC unless it says otherwise. A bare date stands for its start, or its end. */
function parseDate(date: string, edge: "start" | "end"): number {
  const [, day, time, zone] = /^(\d{4}-\d\d-\d\d)(?:T([\d:.]+)(Z|[+-]\d\d:\d\d)?)?$/.exec(date) ?? [];
  const moment = Date.parse(`${day}T${time ?? (edge === "start" ? "00:00" : "23:59:59.999")}${zone ?? "Z"}`);
  // February 30 would pass as a day in March.
  if (!Number.isNaN(moment) && new Date(day).toISOString().startsWith(day)) return moment;
  throw new RulesyncError(`${quoted(date)} is not a date`, {
    hint: "Write it as 2026-01-31 or 2026-01-31T12:00:00Z",
  });
}

/** Newest first. */
export async function findReleases(
  api: GitHubApi,
  filter: ReleaseFilter,
  includePrereleases: boolean,
  warn: (message: string) => void,
): Promise<Release[]> {
  const isShown = ({ draft, prerelease }: Listed): boolean => !draft && (includePrereleases || !prerelease);
  const walk = async (isEnough: (history: Listed[]) => boolean): Promise<Listed[]> => {
    const history: Listed[] = [];
    for (let page = 1; page <= MOST_PAGES; page++) {
      const releases = await api.json(`/releases?per_page=${PAGE_SIZE}&page=${page}`, v.array(releaseSchema));
      history.push(...releases);
      if (releases.length < PAGE_SIZE || isEnough(history)) return history;
    }
    warn("Only the newest 1,000 releases were searched");
    return history;
  };
  let found: Listed[];
  if (filter.kind === "singleTag") {
    const release = await api.json(
      `/releases/tags/${encodeURIComponent(checkedRef(filter.tag))}`,
      releaseSchema,
    );
    found = release.draft ? [] : [release];
  } else if (filter.kind === "latest") {
    found = (await walk((history) => history.filter(isShown).length >= filter.count)).filter(isShown).slice(
      0,
      filter.count,
    );
  } else if (filter.kind === "dateRange") {
    const since = filter.since === undefined ? -Infinity : parseDate(filter.since, "start");
    const until = filter.until === undefined ? Infinity : parseDate(filter.until, "end");
    if (since > until) throw new RulesyncError("--since is later than --until", { hint: "Swap them" });
    // GitHub orders releases by creation, so an older one may have been published later.
    found = (await walk(() => false)).filter((release) => {
      const moment = Date.parse(release.published_at ?? "");
      return isShown(release) && moment >= since && moment <= until;
    });
  } else {
    const tags = [filter.from, filter.to];
    const ends = (history: Listed[]): number[] =>
      tags.map((tag) => history.findIndex(({ tag_name, draft }) => tag_name === tag && !draft));
    const history = await walk((history) => !ends(history).includes(-1));
    const places = ends(history);
    if (places.includes(-1)) {
      throw new RulesyncError(`${api.repository} has no release tagged ${quoted(tags[places.indexOf(-1)])}`);
    }
    found = history.slice(Math.min(...places), Math.max(...places) + 1).filter(isShown);
  }
  return found.map((
    { tag_name: tagName, name, published_at: publishedAt, prerelease, html_url: url, body },
  ) => (
    { tagName, name, publishedAt, prerelease, url, body }
  ));
}

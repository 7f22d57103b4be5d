import * as v from "valibot";
import { defined } from "../../base/data.ts";
import { RulesyncError } from "../../base/errors.ts";
import type { Release, ReleaseFilter } from "../../remote/releases.ts";
import { operation, optional, required } from "../operation.ts";
import { failingAs, token, withoutControls } from "./common.ts";

const input = v.strictObject({
  source: required(v.string(), {
    positional: true,
    description: "A GitHub repository: owner/repo or its URL",
  }),
  latest: optional(v.number(), { description: "How many of the newest releases; by default 10" }),
  since: optional(v.string(), {
    description: "Releases published on or after this date, such as 2026-01-31",
  }),
  until: optional(v.string(), { description: "Releases published on or before this date" }),
  tag: optional(v.string(), { description: "The release with this tag" }),
  from: optional(v.string(), { description: "One end of a range of tags" }),
  to: optional(v.string(), { description: "Its other end" }),
  includePrereleases: optional(v.boolean(), { description: "Show prereleases too" }),
  token,
});

function filterOf({ latest, since, until, tag, from, to }: v.InferOutput<typeof input>): ReleaseFilter {
  if ([latest, since ?? until, tag, from ?? to].filter((given) => given !== undefined).length > 1) {
    throw new RulesyncError("--latest, --since and --until, --tag, and --from and --to cannot be combined", {
      hint: "Keep one filter",
    });
  }
  if (tag !== undefined) return { kind: "singleTag", tag };
  if (from !== undefined && to !== undefined) return { kind: "tagRange", from, to };
  if ((from ?? to) !== undefined) {
    throw new RulesyncError("--from and --to go together", { hint: "Pass both" });
  }
  if ((since ?? until) !== undefined) return defined({ kind: "dateRange", since, until });
  const count = latest ?? 10;
  if (Number.isInteger(count) && count > 0) return { kind: "latest", count };
  throw new RulesyncError("--latest must be a whole number above 0");
}

function section({ tagName, name, publishedAt, prerelease, url, body }: Release): string {
  const facts = [publishedAt && `Published: ${publishedAt.slice(0, 10)}`, prerelease && "Prerelease", url];
  const title = name && name !== tagName ? `${tagName} — ${name}` : tagName;
  return [`## ${title}`, facts.filter(Boolean).join(" | "), body?.trim()].filter(Boolean).join("\n\n");
}

export const releaseNotes = operation({
  name: "release-notes",
  summary: "Print a GitHub repository's release notes",
  input,
  writes: false,
  run: (input, context) =>
    failingAs("RELEASE_NOTES_FAILED", async () => {
      const [{ GitHubApi }, { findReleases }, { parseRepository }] = await Promise.all([
        import("../../remote/github-api.ts"),
        import("../../remote/releases.ts"),
        import("../../remote/address.ts"),
      ]);
      const filter = filterOf(input);
      const address = parseRepository(input.source, context.env);
      const { address: repository, ref, path } = address;
      if ((ref ?? path) !== undefined) {
        throw new RulesyncError("Give the repository without a ref or a path", {
          hint: "For one release, pass --tag",
        });
      }
      const api = new GitHubApi(context, address, input.token);
      const releases = await findReleases(api, filter, Boolean(input.includePrereleases), context.warn);
      if (releases.length === 0) context.warn(`${repository} has no release that matches`);
      return { data: { repository, filter, releases, totalReleases: releases.length } };
    }),
  view: ({ repository, releases }) =>
    releases.length === 0
      ? ""
      : withoutControls([`# Releases of ${repository}`, ...releases.map(section)].join("\n\n")),
});

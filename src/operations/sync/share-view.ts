import { unique } from "../../base/data.ts";
import { count, listed } from "../../base/words.ts";
import type { Style } from "../operation.ts";
import { type Detail, group, sections, table } from "../workspace/table.ts";
import type { FileChange } from "./report.ts";

/** What one tool does not get, by the names that `share` takes. */
export interface Lack {
  target: string;
  sources: string[];
  /** These run or grant something, or were written for one tool. */
  whenNamed: string[];
}

/** What `share` did, or would do. */
export interface ShareData {
  /** The tokens are an estimate of what the tool loads in every session. */
  tools: { target: string; gets: string[]; tokensBefore: number; tokensAfter: number }[];
  withheld: { source: string; targets: string[]; reason: string }[];
  lacks: Lack[];
  /** To the sources and the config. */
  changes: FileChange[];
  backup?: string;
}

/** A server or a category of permissions is worth its name, and a long list of rules is not. */
function summaryOf(names: readonly string[], { verbose }: Detail): string {
  if (verbose) return names.join(", ");
  const byFeature = Map.groupBy(names, (name) => name.split("/")[0]);
  return Array.from(byFeature, ([feature, group]) => {
    if (group.length === 1) return group[0];
    return ["mcp", "hooks", "permissions"].includes(feature)
      ? feature
      : count(group.length, feature, feature);
  }).join(", ");
}

export function viewLacks(lacks: readonly Lack[], detail: Detail): string {
  const lines = (key: "sources" | "whenNamed"): string[] =>
    lacks.filter((lack) => lack[key].length > 0).map((lack) =>
      `${lack.target}: ${summaryOf(lack[key], detail)}`
    );
  const [example] = unique(lacks.flatMap(({ whenNamed }) => whenNamed));
  return sections(
    group("What each tool lacks, and `rulesync share` offers:", lines("sources"), detail),
    group(`What spreads only when named, as in \`rulesync share ${example}\`:`, lines("whenNamed"), detail),
  );
}

export function viewShare(
  { tools, withheld, lacks, changes }: ShareData,
  style: Style,
  detail: Detail,
): string {
  const rows = tools.map(({ target, gets, tokensBefore, tokensAfter }) => [
    target,
    tokensBefore,
    tokensAfter,
    summaryOf(gets, detail),
  ]);
  const reasons = withheld.map(({ source, targets, reason }) =>
    `${source}, for ${listed(targets)}: ${reason}`
  );
  return sections(
    changes.length > 0 ? table(style, ["Tool", "Tokens before", "after", "Gets"], rows) : "",
    group("Not shared:", reasons, detail),
    viewLacks(lacks, detail),
  );
}

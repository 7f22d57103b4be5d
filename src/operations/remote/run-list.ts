import { unique } from "../../base/data.ts";
import { count } from "../../base/words.ts";
import { FEATURE_NAMES } from "../../config/features.ts";
import type { SourceEntry } from "../../config/sources.ts";
import type { Context } from "../../host/context.ts";
import { buildTree } from "../../remote/baseline.ts";
import { forSource } from "../../remote/blame.ts";
import { baselineRoot, catalogOf } from "../../remote/catalog.ts";
import { Exclusions } from "../../remote/exclusions.ts";
import { review } from "../../remote/review.ts";
import { SCRIPTS_DIR } from "../../remote/scripts.ts";
import { Session } from "../../remote/session.ts";
import { ITEM_KINDS, parseSource, takesAllSkills } from "../../remote/source.ts";
import type { Outcome } from "../operation.ts";

export interface Offered {
  /** As `exclude` takes it. */
  item: string;
  /** Where the source has it. */
  path?: string;
}

async function findOffers(session: Session, entry: SourceEntry): Promise<Offered[]> {
  const { context } = session;
  const all = Object.fromEntries(ITEM_KINDS.map((kind) => [kind, ["*"]]));
  const source = parseSource({ ...entry, ...all }, context);
  const pin = await (await session.origin(source)).resolve(source.ref);
  const revision = await session.revision(source, pin, { ...context, warn: () => {} });
  const offered: Offered[] = [];
  for (const kind of ITEM_KINDS) {
    const { offers } = await catalogOf(revision, source, kind);
    offered.push(...offers.map(({ name, path }) => ({ item: `${kind}/${name}`, path })));
  }
  // A plugin's `.mcp.json` or `hooks.json` at the top is not in our format, so the top is read only when asked for.
  if (takesAllSkills(entry) && await baselineRoot(revision, "") === "") return offered;
  const baseline = parseSource({ ...entry, features: entry.features ?? [...FEATURE_NAMES] }, context);
  const after = baseline.trees ? await buildTree(revision, baseline, new Exclusions([])) : [];
  const entries = review({ source: "", id: "", path: "", isTree: true, before: [], after }).map(({ item }) =>
    item
  );
  return [
    ...offered,
    ...unique(entries).filter((item) => !item.startsWith(`${SCRIPTS_DIR}/`)).map((item) => ({ item })),
  ];
}

/** `add --list`. */
export async function runList(
  entry: SourceEntry,
  token: string | undefined,
  context: Context,
): Promise<Outcome<object>> {
  parseSource(entry, context);
  const offers = await Session.run(
    context,
    token,
    (session) => forSource(entry.source, () => findOffers(session, entry)),
  );
  return {
    data: { source: entry.source, offers },
    message: `${entry.source} has ${count(offers.length, "item")}`,
  };
}

import { unique } from "../../base/data.ts";
import { count } from "../../base/words.ts";
import { commit } from "../../engine/state/apply.ts";
import type { Context } from "../../host/context.ts";
import { alwaysTokens } from "../../workspace/load-costs.ts";
import { fullName, type Offer } from "../../workspace/share/offers.ts";
import { planShare, type ShareOptions } from "../../workspace/share/plan.ts";
import type { Outcome } from "../operation.ts";
import { fileChanges } from "./report.ts";
import type { Lack, ShareData } from "./share-view.ts";

export async function runShare(
  { dryRun = false, ...options }: ShareOptions & { dryRun?: boolean },
  context: Context,
): Promise<Outcome<ShareData>> {
  const plan = await commit(context, "share", () => planShare(context, options), dryRun);
  const tools = plan.before.map(({ target, files }, index) => ({
    target: target.id,
    gets: namesOf(plan.given.filter(({ binding }) => binding.job.target === target)),
    tokensBefore: alwaysTokens(files),
    tokensAfter: alwaysTokens(plan.after[index].files),
  }));
  const groups = Map.groupBy(plan.withheld, ({ offer, reason }) => `${fullName(offer)}\n${reason}`);
  const withheld = Array.from(groups.values(), (group) => ({
    source: fullName(group[0].offer),
    targets: unique(group.map(({ offer }) => offer.binding.job.target.id)),
    reason: group[0].reason,
  }));
  const mayCure = plan.layout !== "shared" && plan.withheld.some(({ isRepeat }) => isRepeat);
  if (mayCure) context.warn("Some rules would load twice. With `--layout shared`, more can be shared");
  const files = count(plan.changes.length, "file");
  const done = dryRun ? `[DRY RUN] Would change ${files}` : `Changed ${files}. Next: rulesync generate`;
  return {
    data: {
      tools,
      withheld,
      lacks: lacksOf(plan.unnamed),
      changes: fileChanges(plan.changes),
      backup: plan.backup,
    },
    message: plan.changes.length > 0 ? done : "Nothing to share",
  };
}

function namesOf(offers: readonly Offer[]): string[] {
  return unique(offers.filter(({ isLoaded }) => !isLoaded).map(fullName));
}

export function lacksOf(offers: readonly Offer[]): Lack[] {
  return Array.from(Map.groupBy(offers, ({ binding }) => binding.job.target.id), ([target, group]) => ({
    target,
    sources: namesOf(group.filter(({ needsNaming }) => !needsNaming)),
    whenNamed: namesOf(group.filter(({ needsNaming }) => needsNaming)),
  })).filter(({ sources, whenNamed }) => sources.length + whenNamed.length > 0);
}

// The shared layout's rules: one root file for every tool that can load it.
import type { Adapter, EmitContext, IngestContext } from "../../features/adapter.ts";
import type { Artifact, Claim, FileArtifact } from "../../features/artifact.ts";
import { SILENT } from "../../features/notes.ts";
import { emitRules } from "../../features/rules/emit.ts";
import { ingestRules, withDistinctNames } from "../../features/rules/ingest.ts";
import type { RuleLayout } from "../../features/rules/layout.ts";
import type { Rule } from "../../features/rules/mod.ts";
import { SHARED_ROOT, SHARED_RULES } from "../../targets/shared-places.ts";
import { importFileOf, withImports, withoutImport } from "./imports.ts";
import { type Group, type Member, perSources } from "./member.ts";
import { planRules, type RulePlan } from "./rule-plan.ts";
import { placeBy, type Tool, toolOf } from "./rule-readers.ts";

const SHARED: RuleLayout = {
  root: SHARED_ROOT,
  folder: SHARED_RULES,
  nested: { file: SHARED_ROOT },
  list: { needed: true, scopesNested: true, standsAlone: true },
};

const CLAIMS: Claim[] = [
  { kind: "file", path: SHARED_ROOT, nested: true },
  { kind: "folder", path: SHARED_RULES, borrowed: true, holds: (path) => path.endsWith(".md") },
];

export function sharedRules(members: Member<"rules">[]): Group<"rules"> {
  const all = members.map(toolOf);
  // One tool has nobody to share with, unless it is to do without a root file of its own.
  const isShared = all.filter(({ way }) => way).length > 1 ||
    all.some(({ at }) => at.options.includeRoot === false);
  const tools = isShared ? all : all.map((tool) => ({ ...tool, way: undefined }));
  const planOf = perSources((rules: readonly Rule[]) => planRules(tools, rules));
  return {
    adapterFor(member) {
      const tool = { ...tools.find(({ id }) => id === member.at.id)!, ...member };
      const emit: Adapter<"rules">["emit"] = (rules, context) =>
        emitPlanned(tool, tools, rules, planOf(rules, context), context);
      if (!tool.way) return { ...member.adapter, emit };
      return {
        ...member.adapter,
        emit,
        claims: claimsOf(tool, tools),
        ingest: (context) => ingestBoth(tool, context),
      };
    },
  };
}

function claimsOf(tool: Tool, tools: readonly Tool[]): Claim[] {
  const importFile = tool.way === "imports" ? importFileOf(tool, tools) : undefined;
  const own = tool.adapter.claims.map((claim) =>
    claim.path === importFile ? { ...claim, importOnly: false } : claim
  );
  return [...own, ...CLAIMS];
}

function emitPlanned(
  tool: Tool,
  tools: readonly Tool[],
  rules: readonly Rule[],
  plan: RulePlan,
  context: EmitContext,
): Artifact[] {
  const left = rules.filter(({ source }) => !plan.served.get(source)?.has(tool.id));
  const ownContext = { ...context, hasRootElsewhere: rules.some(({ frontmatter }) => frontmatter.root) };
  if (!plan.readers.has(tool.id)) return tool.adapter.emit(left, ownContext);

  // Without a file for one person, their rules end the root file, which here is the shared one.
  const endsShared = tool.way === "owns" || tool.way === "falls back";
  const appended = left.filter((rule) => endsShared && placeBy(tool, rule).kind === "appended");
  const served = new Set(rules).difference(new Set(left));
  const sources = new Set(Array.from(served, ({ source }) => source));
  const shared = emitShared(tool, tools, plan, appended, context).filter((file) =>
    file.path === SHARED_ROOT || file.sources!.some((source) => sources.has(source))
  );
  const own = tool.adapter.emit(left.filter((rule) => !appended.includes(rule)), ownContext);
  return [...shared, ...withImports(tool, tools, own, shared)];
}

/** Every reader writes the same root file, so that a run for one tool does not leave it behind. */
function emitShared(
  { at, layout }: Tool,
  tools: readonly Tool[],
  { shared }: RulePlan,
  appended: readonly Rule[],
  context: EmitContext,
): FileArtifact[] {
  const rules = Array.from(
    shared.values(),
    ({ rule }) => ({ ...rule, body: context.movedBodies?.get(rule.source) ?? rule.body }),
  );
  const folderOf = ({ source }: Rule): string | undefined =>
    shared.get(source)?.spot === "listed" ? SHARED_RULES : undefined;
  const skipsNested = tools.some((tool) => tool.way && tool.at.options.ruleDiscoveryMode === "none");
  return emitRules(
    { ...at, options: {} },
    {
      ...SHARED,
      list: { ...SHARED.list, skipsNested },
      folder: undefined,
      folderOf,
      setsLanguage: layout.setsLanguage,
    },
    [...rules, ...appended],
    { ...context, ...SILENT },
  );
}

function ingestBoth(tool: Tool, context: IngestContext): Rule[] {
  const { tree } = tool.at;
  const shared = ingestRules(tool.at, SHARED, context);
  const known = new Set(shared.map(({ source }) => tree.real(source)));
  const own = (tool.adapter.ingest(context) ?? []).filter(({ source }) => !known.has(tree.real(source)));
  const rules = [...own.map((rule) => withoutImport(tool, rule)), ...shared];
  return withDistinctNames(rules.filter(({ body }) => body !== ""));
}

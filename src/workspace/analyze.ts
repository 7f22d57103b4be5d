import { unique } from "../base/data.ts";
import { findHidden } from "../base/hidden.ts";
import { childOf, parentOf, resolve } from "../base/paths.ts";
import { count, listed } from "../base/words.ts";
import { findOversized } from "../engine/placement/size-limits.ts";
import type { Item } from "../features/feature.ts";
import { readText } from "../host/tree.ts";
import { type Coverage, coverageOf } from "./coverage.ts";
import { alwaysTokens, findRepeats } from "./load-costs.ts";
import { ALWAYS, type ToolLoad } from "./loads.ts";
import { TOP } from "./packages.ts";
import { checkpoint, orSkip } from "./patience.ts";
import type { Analysis, Finding } from "./shapes.ts";
import type { Survey } from "./survey.ts";
import { estimateTokens } from "./tokens.ts";

const sum = (amounts: readonly number[]): number => amounts.reduce((total, amount) => total + amount, 0);

export async function analyzeSurvey(survey: Survey): Promise<Analysis> {
  // Most texts come up once for each tool.
  const known = new Map<string, number>();
  const tokensOf = (text = ""): number => known.getOrInsertComputed(text, () => estimateTokens(text));
  const tools: Analysis["tools"] = [];
  const [limits, repeats]: Finding[][] = [[], []];
  const cure = cureOf(survey);
  for (const tool of survey.tools) {
    await checkpoint(survey.context);
    const alwaysLoaded = tool.files.filter(({ scope }) => scope === ALWAYS)
      .map(({ path, text }) => ({ path, tokens: tokensOf(text) })).sort((a, b) => b.tokens - a.tokens);
    const onDemand = tool.files.filter(({ scope }) => scope !== ALWAYS);
    const repeated = findRepeats(tool.files, tokensOf);
    tools.push({
      target: tool.target.id,
      root: tool.root,
      alwaysTokens: alwaysTokens(tool.files, tokensOf),
      onDemandTokens: sum(onDemand.map(({ text }) => tokensOf(text))),
      repeatedTokens: repeated.tokens,
      alwaysLoaded,
    });
    limits.push(...overLimit(tool));
    if (repeated.tokens === 0) continue;
    const message = `About ${repeated.tokens} tokens repeat text that is already loaded, among ${
      listed(repeated.paths, 4)
    }${cure}`;
    repeats.push({ kind: "loaded-twice", message, targets: [tool.target.id], paths: repeated.paths });
  }
  const coverage = await coverageOf(survey);
  const findings = [
    ...hiddenText(survey),
    ...limits,
    ...repeats,
    ...deadGlobs(coverage),
    ...losses(survey),
    ...uncovered(survey, coverage),
  ];
  const merged = Array.from(Map.groupBy(findings, ({ message }) => message).values(), (same) => ({
    ...same[0],
    targets: unique(same.flatMap(({ targets }) => targets)),
  }));
  return { tools, findings: merged };
}

function cureOf({ project, plan }: Survey): string {
  const isOpen = plan && !project.global && project.config.layout !== "shared";
  return isOpen ? '. With "layout": "shared" in the config, each tool gets a source once' : "";
}

function overLimit({ target, files }: ToolLoad): Finding[] {
  const rules = files.filter(({ rule }) => rule).map((file) => ({ ...file, isOnDemand: !file.scope }));
  return findOversized(target, rules).map(({ files, excess }) => {
    const paths = files.map(({ path }) => path);
    const message = `${listed(paths, 4)}: ${excess}. Shorten or split the rules`;
    return { kind: "over-limit", message, targets: [target.id], paths };
  });
}

/** In the sources, and in those of the tools' files that do not merely repeat a source. */
function hiddenText({ context, project, plan, outputs, tools, rules }: Survey): Finding[] {
  const generated = new Set(outputs.map(({ path }) => path));
  for (const { label, backup } of plan?.changes ?? []) if (backup) generated.delete(label);
  const items = unique(
    plan?.emissions.flatMap(({ input }) => Array.isArray(input) ? input as Item[] : []) ?? [],
  );
  const paths = unique([
    ...[...rules, ...items].map(({ source }) => source),
    ...items.flatMap(({ source, files = [] }) =>
      files.filter(({ path }) => /\.(?:md|txt)$/i.test(path)).map(({ path }) =>
        childOf(parentOf(source), path)
      )
    ),
    ...tools.flatMap(({ files }) => files.map(({ path }) => path)).filter((path) => !generated.has(path)),
  ]);
  const tree = project.disk.tree();
  return paths.flatMap((path): Finding[] => {
    const hidden = findHidden(orSkip(context, () => readText(tree, resolve(context.cwd, path))) ?? "");
    if (!hidden) return [];
    const { line, summary } = hidden;
    const message = `${path}:${line} holds ${summary}`;
    return [{ kind: "hidden-unicode", message, targets: [], paths: [path], line }];
  });
}

function deadGlobs({ dead, hasOneCause }: Coverage): Finding[] {
  if (hasOneCause) {
    const paths = dead.map(({ source }) => source);
    const message = `None of the ${paths.length} scoped rules matches a file here: ${listed(paths, 3)}`;
    return [{ kind: "dead-glob", message, targets: [], paths }];
  }
  return dead.map(({ source, globs, isWhole }) => ({
    kind: "dead-glob",
    message: `${source}${isWhole ? " never applies" : ""}: no file matches ${listed(globs, 4)}`,
    targets: [],
    paths: [source],
  }));
}

function losses({ plan }: Survey): Finding[] {
  return (plan?.emissions ?? []).flatMap(({ job, notes }) =>
    notes.filter(({ kind }) => kind !== "notice").map(({ kind, message }): Finding => ({
      kind: "translation-loss",
      message: `${job.feature}, ${kind}: ${message}`,
      targets: [job.target.id],
      paths: [],
    }))
  );
}

/** The packages that a rule of their own could serve: those with code, in a workspace of several. */
export function codePackages({ packages, project }: Survey): string[] {
  const paths = packages.filter(({ path, languages }) => path !== TOP && languages.length > 0).map((
    { path },
  ) => path);
  return paths.length > 1 && !project.global ? paths : [];
}

function uncovered(survey: Survey, { rulesOf }: Coverage): Finding[] {
  const covered = new Set([...rulesOf].flatMap(([{ path }, rules]) => rules.length > 0 ? path : []));
  const paths = codePackages(survey).filter((path) => !covered.has(path));
  const message = `No rule is scoped to ${count(paths.length, "package")}: ${listed(paths)}`;
  return paths.length > 0 ? [{ kind: "uncovered-package", message, targets: [], paths }] : [];
}

import { count, listed } from "../../base/words.ts";
import { type Analysis, DRIFT_STATES, type Health, type Summary } from "../../workspace/shapes.ts";
import type { Style } from "../operation.ts";
import { type Detail, group, sections, table } from "./table.ts";

const BAR_WIDTH = 32;

const REMEDIES: Record<typeof DRIFT_STATES[number], string> = {
  edited: "rulesync import keeps the edit; rulesync generate backs it up and replaces it",
  stale: "run rulesync generate",
  missing: "run rulesync generate",
  blocked: "generate may not write these",
  unmanaged: "no source has these; rulesync import adopts them",
};

export function viewSummary(
  { initialized, tools, sources, remoteSources, packages }: Summary,
  style: Style,
): string {
  const facts = {
    Configured: tools.configured,
    Detected: tools.detected,
    Sources: sources.map(({ feature, files }) => `${feature} ${files}`),
    Remote: remoteSources.map(({ source, ref }) => ref ? `${source} (${ref})` : source),
  };
  return sections(
    Object.entries(facts).map(([name, values]) =>
      `${style.bold(name.padEnd(10))}  ${values.join(", ") || "none"}`
    )
      .join("\n"),
    table(
      style,
      ["Package", "Path", "Manager", "Languages"],
      packages.map(({ name, path, manager, languages }) => [name, path, manager, languages.join(", ")]),
    ),
    initialized ? "" : "There are no sources yet. Next: rulesync init",
  );
}

export function viewHealth({ outputs, lockDrift, scorecard }: Health, style: Style, detail: Detail): string {
  const drift = DRIFT_STATES.map((state) => {
    const lines = outputs.filter((output) => output.state === state)
      .map(({ path, detail }) => detail ? `${path} ${style.dim(`(${detail})`)}` : path);
    return group(`${style.yellow(`${lines.length} ${state}`)}: ${REMEDIES[state]}`, lines, detail);
  });
  const checks = scorecard.checks.map(({ id, points, weight, detail }) => [
    (points === weight ? style.green : style.yellow)(id),
    points,
    weight,
    detail,
  ]);
  return sections(
    ...drift,
    ...Array.from(Map.groupBy(lockDrift, ({ mode }) => mode), ([mode, found]) =>
      group(
        `${style.yellow("lock drift")}: run rulesync install${mode ? ` --mode ${mode}` : ""}`,
        found.map(({ status, source, path }) => `${source}: ${status} (${path})`),
        detail,
      )),
    table(style, ["Check", "Points", "Of", ""], checks),
    style.bold(`Score: ${scorecard.score} of 100`),
  );
}

export function viewAnalysis({ tools, findings }: Analysis, style: Style, detail: Detail): string {
  const longest = Math.max(1, ...tools.map((tool) => tool.alwaysTokens + tool.onDemandTokens));
  const bar = (mark: string, tokens: number): string => mark.repeat(Math.ceil(BAR_WIDTH * tokens / longest));
  const rows = tools.map(({ target, root, alwaysTokens, onDemandTokens }) => [
    root === "." ? target : `${target} in ${root}`,
    alwaysTokens,
    onDemandTokens,
    style.cyan(bar("█", alwaysTokens)) + style.dim(bar("░", onDemandTokens)),
  ]);
  return sections(
    table(style, ["Tool", "Always", "On demand", "Estimated tokens"], rows),
    ...(detail.verbose ? tools : []).map(({ target, alwaysLoaded }) =>
      table(
        style,
        ["Tokens", `Always loaded by ${target}`],
        alwaysLoaded.map(({ path, tokens }) => [tokens, path]),
      )
    ),
    ...Array.from(Map.groupBy(findings, ({ kind }) => kind), ([kind, same]) =>
      group(
        style.yellow(kind),
        same.map(({ targets, message }) =>
          targets.length > 0 ? `${listed(targets, 4)}: ${message}` : message
        ),
        detail,
      )),
    tools.length > 0 ? count(findings.length, "finding") : "No tool is configured or detected",
  );
}

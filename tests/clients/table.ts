import { unique } from "../../src/base/data.ts";
import { PASS, REPORTED } from "./judge.ts";

/** The commonest result stands alone, and each other one with its settings. */
function cellOf(results) {
  const groups = [...Map.groupBy(results, ({ result }) => result)];
  const [usual, ...others] = groups.toSorted(([, a], [, b]) => b.length - a.length);
  if (!usual) return "-";
  const exceptions = others.map(([result, same]) =>
    `${same.map(({ setting }) => setting).join(", ")}: ${result}`
  );
  return [usual[0], ...exceptions].join("; ");
}

function markdownTable(rows) {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  const line = (row) => `| ${row.map((text, column) => text.padEnd(widths[column])).join(" | ")} |`;
  return rows.toSpliced(1, 0, widths.map((width) => "-".repeat(width))).map(line).join("\n");
}

const toolsOf = (results) => unique(results.map(({ tool }) => tool));

export function tableByCheck(results, titles) {
  const tools = toolsOf(results);
  const byTitle = Map.groupBy(results, ({ title }) => title);
  const rows = titles.filter((title) => byTitle.has(title)).map((title) => [
    title.replaceAll("|", "\\|"),
    ...tools.map((tool) => cellOf(byTitle.get(title).filter((one) => one.tool === tool))),
  ]);
  return markdownTable([["Check", ...tools], ...rows]);
}

export const isFailure = ({ result }) => result !== PASS && result !== REPORTED;

export function tableByTool(results) {
  const rows = toolsOf(results).map((tool) => {
    const own = results.filter((one) => one.tool === tool);
    const counts = [PASS, REPORTED].map((kind) => own.filter(({ result }) => result === kind).length);
    return [tool, ...[...counts, own.filter(isFailure).length].map(String)];
  });
  return markdownTable([["Tool", PASS, REPORTED, "failed"], ...rows]);
}

/** What one run of one tool gave, for the person who waits for the table. */
export function progressOf(results) {
  const [{ tool, setting }] = results;
  const counts = [...Map.groupBy(results, ({ result }) => result)].map(([result, same]) =>
    `${same.length} ${result}`
  );
  const failures = results.filter((one) => isFailure(one) && one.result !== "ERROR");
  const lines = failures.map(({ result, title }) => `  ${result}: ${title}`);
  return [`${tool}, ${setting}: ${counts.join(", ")}`, ...lines].join("\n");
}

/** The warnings behind each "reported". */
export function warningsOf(results) {
  return unique(results.flatMap(({ title, warnings = [] }) => warnings.map((text) => `- ${title}: ${text}`)));
}

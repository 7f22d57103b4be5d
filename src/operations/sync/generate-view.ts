import { listed } from "../../base/words.ts";
import type { Style } from "../operation.ts";
import { viewChanges } from "./report.ts";
import type { GenerateData } from "./run-generate.ts";
import type { ToolChanges } from "./tool-changes.ts";

const MOST_PATHS = 20;

export function viewGenerate(
  { diff, changes, tools, config }: GenerateData,
  style: Style,
  { verbose }: { verbose: boolean },
): string {
  if (diff !== undefined) return viewDiff(diff, style);
  const paths = verbose || config.dryRun ? viewChanges(changes, style, config.dryRun).split("\n") : [];
  // A failed check lists the files in its message.
  const counts = config.check ? "" : viewTools(tools);
  return [...verbose ? paths : cutShort(paths), counts].filter(Boolean).join("\n");
}

export function cutShort(lines: readonly string[]): readonly string[] {
  if (lines.length <= MOST_PATHS + 1) return lines;
  return [...lines.slice(0, MOST_PATHS), `and ${lines.length - MOST_PATHS} more (--verbose lists them)`];
}

export function viewDiff(diff: string, style: Style): string {
  const colors: Record<string, (text: string) => string> = {
    "+": style.green,
    "-": style.red,
    "@": style.cyan,
  };
  return diff.replace(/\n$/, "").replace(/^[-+@].*/gm, (line) => colors[line[0]](line));
}

function viewTools(tools: readonly ToolChanges[]): string {
  if (tools.every(({ targets }) => targets.length === 0)) return "";
  const names = tools.map(({ targets }) => listed(targets, 2) || "other");
  const width = Math.max(...names.map(({ length }) => length));
  return tools.map(({ written, removed }, index) => {
    const counts = Object.entries({ ...written, removed }).filter(([, files]) => files > 0);
    return `${names[index].padEnd(width)}  ${counts.map(([what, files]) => `${what} ${files}`).join(", ")}`;
  }).join("\n");
}

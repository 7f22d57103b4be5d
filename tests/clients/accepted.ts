/** The checks that each tool is known not to pass. Without this list, a warning could hide one that stopped passing. */
import * as fs from "node:fs";

const fileOf = (tool) => new URL(`reported/${tool}.txt`, import.meta.url);
const lineOf = ({ setting, title }) => `${setting}: ${title}`;

function linesOf(tool) {
  return fs.existsSync(fileOf(tool)) ? fs.readFileSync(fileOf(tool), "utf8").split("\n").filter(Boolean) : [];
}

export const isAccepted = (outcome) => linesOf(outcome.tool).includes(lineOf(outcome));

/** Rewrites a tool's lines for the checks that were judged, and keeps the others. */
export function accept(tool, judged, reported) {
  const replaced = new Set(judged.map(lineOf));
  const lines = [...linesOf(tool).filter((line) => !replaced.has(line)), ...reported.map(lineOf)];
  fs.mkdirSync(new URL(".", fileOf(tool)), { recursive: true });
  if (lines.length === 0) fs.rmSync(fileOf(tool), { force: true });
  else fs.writeFileSync(fileOf(tool), `${lines.sort().join("\n")}\n`);
}

/** Runs the real tools on what we generate. Arguments narrow it to some tools, as in `deno task test:clients codex`. */
import { spawnSync } from "node:child_process";
import { networkInterfaces } from "node:os";
import process from "node:process";
import { fileURLToPath } from "node:url";
import { unique } from "../../src/base/data.ts";
import { AGENTS } from "./agents.ts";
import { SCENARIOS } from "./checks.ts";
import { install, requireNode } from "./install.ts";
import { play } from "./session.ts";
import { VALIDATORS } from "./validators.ts";

const ISOLATED = "--isolated";
const PASS = "pass";
const SCOPES = ["project", "global"];

/** Starts again with loopback as the only network, and with no process able to outlive the run. */
function runIsolated(args) {
  if (process.platform !== "linux") throw new Error("This needs Linux with `unshare` and `ip`");
  requireNode();
  install();
  const { status, error } = spawnSync("unshare", [
    ..."--map-root-user --net --pid --kill-child --mount-proc".split(" "),
    ...["sh", "-c", 'ip link set lo up && exec "$@"', "sh"],
    ...[Deno.execPath(), "run", "-A", fileURLToPath(import.meta.url), ISOLATED, ...args],
  ], { stdio: "inherit" });
  if (error) throw error;
  return status ?? 1;
}

/** `measure(sound)` gives one verdict for each name. */
async function judge(subject, names, measure) {
  try {
    const [sound, twin] = [await measure(true), await measure(false)];
    return names.map((name, at) => ({
      ...subject,
      name,
      result: !sound[at] ? "FAIL" : twin[at] ? "TWIN PASSED" : PASS,
    }));
  } catch (error) {
    console.error(error.message);
    return names.map((name) => ({ ...subject, name, result: "ERROR" }));
  }
}

function applies(check, target, scope) {
  return (check.only?.includes(target) ?? !check.except?.includes(target)) &&
    (check.scope ?? scope) === scope;
}

async function runChecks(isChosen) {
  const results = [];
  for (const agent of AGENTS.filter(({ name }) => isChosen(name))) {
    console.error(`${agent.name}...`);
    for (const scope of SCOPES) {
      for (const { command, checks } of SCENARIOS) {
        const names = Object.keys(checks).filter((name) => applies(checks[name], agent.target, scope));
        if (names.length === 0) continue;
        const measure = (sound) => play(agent, { scope, command }, names.map((name) => checks[name]), sound);
        results.push(...await judge({ tool: agent.name, scope }, names, measure));
      }
    }
  }
  for (const { tool, name, holds } of VALIDATORS.filter(({ tool }) => isChosen(tool))) {
    results.push(...await judge({ tool }, [name], async (sound) => [await holds(sound)]));
  }
  return results;
}

/** A result that is the same in both scopes is given once. */
function cellOf(results) {
  if (results.length === SCOPES.length && results[0].result === results[1].result) return results[0].result;
  return results.map(({ scope, result }) => scope ? `${scope}: ${result}` : result).join(", ") || "-";
}

function tableOf(results) {
  const tools = unique(results.map(({ tool }) => tool));
  const names = [
    ...SCENARIOS.flatMap(({ checks }) => Object.keys(checks)),
    ...VALIDATORS.map(({ name }) => name),
  ];
  const cell = (name, tool) => cellOf(results.filter((one) => one.name === name && one.tool === tool));
  const rows = [
    ["Check", ...tools],
    ...names.map((name) => [name.replaceAll("|", "\\|"), ...tools.map((tool) => cell(name, tool))]),
  ];
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  return rows.toSpliced(1, 0, widths.map((width) => "-".repeat(width)))
    .map((row) => `| ${row.map((text, column) => text.padEnd(widths[column])).join(" | ")} |`).join("\n");
}

const [first, ...chosen] = Deno.args;
if (first !== ISOLATED) process.exit(runIsolated(Deno.args));
if (Object.keys(networkInterfaces()).some((name) => name !== "lo")) {
  throw new Error("The network is not cut off");
}

const results = await runChecks((tool) =>
  chosen.length === 0 || chosen.some((word) => tool.toLowerCase().startsWith(word.toLowerCase()))
);
if (results.length === 0) throw new Error(`No tool's name starts with ${chosen.join(" or ")}`);
const passed = results.filter(({ result }) => result === PASS).length;
console.log(
  `${tableOf(results)}\n\n${passed} of ${results.length} checks hold, and fail for their broken twin.`,
);
process.exit(passed === results.length ? 0 : 1);

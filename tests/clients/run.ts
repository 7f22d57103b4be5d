/** Runs the real tools on what we generate. `README.md` in this folder gives the arguments. */
import { spawnSync } from "node:child_process";
import { networkInterfaces } from "node:os";
import process from "node:process";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { accept, isAccepted } from "./accepted.ts";
import { DRIVERS } from "./drivers.ts";
import { install, requireNode } from "./install.ts";
import { judgeInspection, judgeScenario, REPORTED } from "./judge.ts";
import { OWN_PROCESSES } from "./launch.ts";
import { CHECKS, SETTINGS } from "./scenario/mod.ts";
import { isFailure, progressOf, tableByCheck, tableByTool, warningsOf } from "./table.ts";

const { values: flags, positionals: tools } = parseArgs({
  allowPositionals: true,
  allowNegative: true,
  options: {
    check: { type: "string", multiple: true },
    in: { type: "string", multiple: true },
    twins: { type: "boolean", default: true },
    keep: { type: "string" },
    accept: { type: "boolean" },
    failures: { type: "boolean" },
    warnings: { type: "boolean" },
    isolated: { type: "boolean" },
  },
});

function chosen(all, ids, kind) {
  const unknown = ids.find((id) => !all.some((one) => one.id === id));
  if (unknown) {
    throw new Error(`No ${kind} is called "${unknown}". Choose from: ${all.map(({ id }) => id).join(" ")}`);
  }
  return all.filter(({ id }) => ids.length === 0 || ids.includes(id));
}

function isWanted({ title, group }) {
  return flags.check?.some((word) => word === group || title.includes(word)) ?? true;
}

/** Starts again with loopback as the only network, and with no process able to outlive the run. */
function runIsolated(drivers) {
  if (process.platform !== "linux") throw new Error("This needs Linux with `unshare` and `ip`");
  requireNode();
  drivers.forEach(install);
  const { status, error } = spawnSync("unshare", [
    ...["--map-root-user", "--net", ...OWN_PROCESSES],
    ...["sh", "-c", 'ip link set lo up && exec "$@"', "sh"],
    ...[Deno.execPath(), "run", "-A", fileURLToPath(import.meta.url), "--isolated", ...Deno.args],
  ], { stdio: "inherit" });
  if (error) throw error;
  return status ?? 1;
}

const inspectionsOf = (driver) => Object.keys(driver.inspections ?? {});

/** A report that is not on the tool's list is a failure, unless this run is to list it. */
function compared(driver, judged) {
  const isReported = ({ result }) => result === REPORTED;
  if (flags.accept) {
    accept(
      driver.id,
      judged.filter(({ result }) => result !== "ERROR"),
      judged.filter(isReported),
    );
  }
  return judged.map((one) =>
    isReported(one) && !isAccepted(one) ? { ...one, result: "NEWLY REPORTED" } : one
  );
}

async function runChecks(drivers, settings) {
  const results = [];
  const options = { twins: flags.twins, keepIn: flags.keep };
  for (const driver of drivers) {
    for (const setting of settings) {
      const judged = compared(driver, await judgeScenario(driver, setting, CHECKS.filter(isWanted), options));
      if (judged.length > 0) console.error(progressOf(judged));
      results.push(...judged);
    }
    for (const title of inspectionsOf(driver).filter((title) => isWanted({ title }))) {
      results.push(await judgeInspection(driver, title));
    }
  }
  return results;
}

const drivers = chosen(DRIVERS, tools, "tool");
const settings = chosen(SETTINGS, flags.in?.flatMap((list) => list.split(",")) ?? [], "setting");
if (!flags.isolated) process.exit(runIsolated(drivers));
if (Object.keys(networkInterfaces()).some((name) => name !== "lo")) {
  throw new Error("The network is not cut off");
}

const results = await runChecks(drivers, settings);
if (results.length === 0) throw new Error("No check fits these arguments");
const titles = [...CHECKS.map(({ title }) => title), ...drivers.flatMap(inspectionsOf)];
const hasFailed = (title) => results.some((one) => one.title === title && isFailure(one));
console.log(`${tableByCheck(results, flags.failures ? titles.filter(hasFailed) : titles)}\n`);
if (flags.warnings) console.log(`${warningsOf(results).join("\n")}\n`);
console.log(tableByTool(results));
if (!flags.twins) console.log("\nThe broken twins were not run.");
process.exit(results.some(isFailure) ? 1 : 0);

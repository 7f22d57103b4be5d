// @ts-check
// The GitHub Action. The runner starts it as it is, so it has no dependencies and no build step.
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, relative, resolve } from "node:path";
import process from "node:process";
import { fileURLToPath } from "node:url";
import { addToPath, annotate, input, log, summarizeDiff } from "./runner.js";

/**
 * @typedef {{ severity: "error" | "warning" | "info", message: string, hint?: string, file: string, line?: number, column?: number }} Diagnostic
 * @typedef {{ diagnostics?: Diagnostic[], changes?: { action: keyof typeof DRIFT, path: string }[] }} Findings
 * @typedef {{ warnings?: string[], data?: Findings, error?: { message: string, details?: Findings } }} Report
 */

const DRIFT = { create: "is missing", update: "is out of date", delete: "is no longer generated" };
const workspace = process.env.GITHUB_WORKSPACE ?? process.cwd();
const project = resolve(workspace, input("working-directory"));

/** @type {(path: string) => string} */
const withSlashes = (path) => path.replaceAll(process.platform === "win32" ? "\\" : "/", "/");
/** @type {(name: string) => string} */
const ownFile = (name) => withSlashes(fileURLToPath(new URL(`../${name}`, import.meta.url)));
/** @type {(path: string) => string} */
const inWorkspace = (path) => withSlashes(relative(workspace, resolve(project, path)));
/** @type {(...names: string[]) => string[]} */
const flags = (...names) => names.filter(input).map((name) => `--${name}=${input(name)}`);

/** @type {(program: string, args: string[], env?: Record<string, string>) => { status: number | null, stdout: string, stderr: string }} */
function run(program, args, env = {}) {
  const result = spawnSync(program, args, {
    cwd: project,
    env: { ...process.env, ...env },
    encoding: "utf8",
    maxBuffer: 1 << 28,
  });
  if (result.error) throw result.error;
  return result;
}

/** @returns {string} The verified binary. */
function installBinary() {
  const repository = input("repository") || process.env.GITHUB_ACTION_REPOSITORY;
  if (!repository) throw new Error("Set the repository input: an action used by its path has no repository");
  const version = input("version") || JSON.parse(readFileSync(ownFile("deno.json"), "utf8")).version;
  const dir = mkdtempSync(join(process.env.RUNNER_TEMP ?? tmpdir(), "rulesync-"));
  const { status, stdout, stderr } = run("sh", [
    ...[ownFile("install.sh"), "--repository", repository, "--version", version, "--dir", withSlashes(dir)],
  ]);
  if (status !== 0) throw new Error(stderr.trim());
  log(stdout.split("\n")[0]);
  addToPath(dir);
  return join(dir, "rulesync");
}

/** @type {(binary: string, args: string[], env?: Record<string, string>) => Report} */
function report(binary, args, env) {
  const { status, stdout, stderr } = run(binary, ["--json", ...args], env);
  /** @type {Report} */
  let document;
  try {
    document = JSON.parse(status === 0 ? stdout : stderr);
  } catch {
    document = { error: { message: `rulesync ${args[0]} ended with no report. ${stderr.trim()}` } };
  }
  const outcome = `rulesync ${args.join(" ")}: ${document.error ? "failed" : "passed"}`;
  log([outcome, ...document.warnings ?? []].join("\n"));
  if (document.error) fail(document.error.message);
  return document;
}

/** @param {string} message */
function fail(message) {
  annotate("error", message);
  process.exitCode = 1;
}

/**
 * What `doctor` found, which `generate` may say again.
 * @type {{ file: string, message: string }[]}
 */
const diagnosed = [];

/** @param {string} binary */
function diagnose(binary) {
  const { data, error } = report(binary, ["doctor", "--strict", ...flags("config")]);
  for (const { severity, message, hint, file, line, column } of (data ?? error?.details)?.diagnostics ?? []) {
    if (severity === "info") continue;
    const place = { file: inWorkspace(file), line, col: column };
    diagnosed.push({ file: place.file, message });
    annotate(severity, hint ? `${message}\n${hint}` : message, place);
  }
}

/**
 * A warning starts with its file and line, or has them after the names of the tools.
 * @type {(warning: string) => { file?: string, line?: number }}
 */
function placeOf(warning) {
  for (const part of warning.split(": ", 2)) {
    const [, path = "", line] = /^(.+?)(?::(\d+))?(?::\d+)?$/.exec(part) ?? [];
    if (/[./]/.test(path) && existsSync(resolve(project, path))) {
      return { file: inWorkspace(path), line: line ? Number(line) : undefined };
    }
  }
  return {};
}

/** @param {string[]} warnings */
function annotateWarnings(warnings) {
  for (const warning of warnings) {
    const place = placeOf(warning);
    const isRepeat = diagnosed.some(({ file, message }) => file === place.file && warning.includes(message));
    if (!isRepeat) annotate("warning", warning, place);
  }
}

/** @param {string} binary */
function checkDrift(binary) {
  const selection = flags("config", "targets", "features");
  const { warnings = [], error } = report(binary, ["generate", "--check", ...selection]);
  annotateWarnings(warnings);
  const changes = error?.details?.changes ?? [];
  if (changes.length === 0) return;
  for (const { action, path } of changes) {
    annotate("error", `This file ${DRIFT[action]}. Run \`rulesync generate\``, { file: inWorkspace(path) });
  }
  const { stdout: diff } = run(binary, ["generate", "--diff", ...selection]);
  summarizeDiff(
    "### Generated files are out of date\n\nRun `rulesync generate` and commit these changes.",
    diff,
  );
}

function main() {
  const check = input("check").toLowerCase() || "true";
  if (check !== "true" && check !== "false") throw new Error("The check input is true or false");
  if (!statSync(project, { throwIfNoEntry: false })?.isDirectory()) {
    throw new Error(`The working-directory input names no folder: ${project}`);
  }
  const binary = installBinary();
  if (check === "false") return;
  diagnose(binary);
  // With no sources declared this does nothing. If it fails, their outputs would only pass for drift.
  const token = input("token");
  const { error } = report(
    binary,
    ["install", "--frozen", ...flags("config")],
    token ? { GITHUB_TOKEN: token } : {},
  );
  if (!error) checkDrift(binary);
}

try {
  main();
} catch (error) {
  fail(error instanceof Error ? error.message : String(error));
}

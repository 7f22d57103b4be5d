// The fixed code that every generated plugin starts with. It reads `HOOKS`, which comes before it.
import type { Place } from "../adapter.ts";

const PROJECT_FOLDER = `
/** The project's folder, whichever folder below it the tool was started in. */
function projectFolder(start) {
  const marked = [];
  for (let folder = resolve(start);; folder = dirname(folder)) {
    if (existsSync(join(folder, MARK))) marked.push(folder);
    if (folder === dirname(folder)) break;
  }
  // Projects may be nested, each with a copy of this file.
  const isOurs = (folder) => import.meta.url.startsWith(pathToFileURL(realpathSync(join(folder, MARK))).href);
  return marked.find(isOurs) ?? marked[0] ?? start;
}
`;

const SHELL = `
function runInShell({ command, timeout, env }, input, cwd) {
  return new Promise((done) => {
    const isWindows = process.platform === "win32";
    const shell = !isWindows && existsSync("/bin/bash") ? "/bin/bash" : true;
    // Its own process group lets a timeout end all that the command started.
    const detached = Boolean(timeout) && !isWindows;
    // Hooks that were written for Claude Code find their scripts through this variable.
    const child = spawn(command, { shell, cwd, detached, env: { ...process.env, CLAUDE_PROJECT_DIR: cwd, ...env } });
    const output = { stdout: "", stderr: "" };
    for (const name of ["stdout", "stderr"]) {
      child[name].setEncoding("utf8").on("data", (text) => {
        if (output[name].length < 128000) output[name] += text;
      });
    }
    const timer = timeout && setTimeout(() => {
      output.stderr = "The hook timed out.";
      try {
        process.kill(detached ? -child.pid : child.pid, "SIGKILL");
      } catch {
        // It has just ended.
      }
    }, Math.min(timeout * 1000, 2 ** 31 - 1));
    const finish = (status) => {
      clearTimeout(timer);
      done({ status, ...output });
    };
    child.on("error", (error) => {
      output.stderr = error.message;
      finish(127);
    });
    child.on("close", finish);
    // A job left in the background keeps the pipes open.
    child.on("exit", (status) => setTimeout(finish, 200, status).unref());
    child.stdin.on("error", () => {}).end(input);
  });
}
`;

const FIRE = String.raw`
/** A command's output, without what could repaint a terminal or reorder text. */
function readable(output) {
  return String(output ?? "")
    .replace(/\x1b\[[0-?]*[ -\/]*[@-~]|\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)/g, "")
    .replace(/\r\n?/g, "\n")
    .replace(/[^\P{Cc}\n\t]|\p{Cf}/gu, "")
    .trim().slice(0, 2000);
}

/** The reason of a hook that refuses in JSON, as one for Claude Code or Cursor may. A plugin cannot ask. */
function printedRefusal(stdout) {
  try {
    const { decision, permission, reason, hookSpecificOutput: specific } = JSON.parse(stdout);
    if (!["deny", "block", "ask"].includes(specific?.permissionDecision ?? decision ?? permission)) return undefined;
    return readable(specific?.permissionDecisionReason ?? reason) || "A hook refused this.";
  } catch {
    return undefined;
  }
}

/** Adds Claude Code's names for a call's command and file, so that one script reads them in every tool. */
function withCommonKeys(input, start) {
  if (!input || typeof input !== "object") return input;
  const file = input.filePath ?? input.path;
  return { command: input.cmd, file_path: typeof file === "string" ? resolve(start, file) : undefined, ...input };
}

/** Whether a call meets the "if" of a hook. A patch names no single file, so it may be the one. */
function meets({ tool, command, path }, { names, input, project }) {
  if (!names.some((name) => new RegExp(tool).test(name))) return false;
  if (command) return new RegExp(command, "s").test(input?.command ?? "");
  if (!path || !input?.file_path) return true;
  return new RegExp(path).test(relative(project, input.file_path).replaceAll("\\", "/"));
}

/**
 * Runs an event's hooks in order, in the project's folder, with the payload as JSON on standard input.
 * Gives the "reason" of the first that fails, "refused" if one did so on purpose, and the others' "output".
 */
async function fire(event, payload = {}, { start = process.cwd(), names = [payload.tool_name ?? ""] } = {}) {
  const outcome = { reason: undefined, refused: false, output: "" };
  if (!HOOKS[event]) return outcome;
  const project = projectFolder(start);
  const input = withCommonKeys(payload.tool_input, start);
  const subjects = event.endsWith("ShellExecution") ? [input?.command ?? ""] : names;
  const text = JSON.stringify({ cwd: start, hook_event_name: event, ...payload, tool_input: input });
  for (const hook of HOOKS[event]) {
    if (hook.matcher && !subjects.some((subject) => new RegExp(hook.matcher).test(subject))) continue;
    if (hook.if && !meets(hook.if, { names, input, project })) continue;
    const { status, stdout, stderr } = await runInShell(hook, text, project);
    const refusal = printedRefusal(stdout);
    if (status === 0 && !refusal) {
      outcome.output += stdout;
      continue;
    }
    outcome.reason ??= refusal ?? (readable(stderr) || readable(stdout) || "The hook ended with status " + status + ".");
    outcome.refused ||= status === 2 || Boolean(refusal);
    if (/^(preToolUse|before)/.test(event)) break;
  }
  return outcome;
}
`;

export const IMPORTS = `import { spawn } from "node:child_process";
import { existsSync, realpathSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { pathToFileURL } from "node:url";
`;

/** Defines `projectFolder(start)` for the generated file at `path`. */
export function projectFinder(at: Place, path: string): string {
  const mark = JSON.stringify(at.global ? ".git" : path);
  return `// The project's folder is the one that holds this.\nconst MARK = ${mark};\n${PROJECT_FOLDER}`;
}

export const RUNNER: string = SHELL + FIRE;

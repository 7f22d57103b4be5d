import { defined, pick } from "../../base/data.ts";
import { messageOf, RulesyncError } from "../../base/errors.ts";
import type { Adapter, Place } from "../adapter.ts";
import { Remarks } from "../notes.ts";
import { isNameList, matchesAll } from "./matchers.ts";
import { hooksFor, type Profile } from "./profile.ts";

/** A tool whose hooks are a JavaScript module. */
export interface HookPlugin extends Omit<Profile, "carries" | "otherEvent"> {
  path: string;
  /** The fields that `program` honours, beyond `command`. */
  fields: readonly string[];
  /** Fixed code. It may use `HOOKS`, the table by the source's event names, and `fire`. */
  program: string;
}

/** Defines `runInShell(hook, payload, cwd)`, for a plugin whose tool lends it no shell. */
export const SHELL_RUNNER = `import { spawn } from "node:child_process";
import { existsSync } from "node:fs";

function runInShell({ command, timeout, env }, payload, cwd) {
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
    const finish = (exitCode) => {
      clearTimeout(timer);
      done({ exitCode, ...output });
    };
    child.on("error", (error) => {
      output.stderr = error.message;
      finish(127);
    });
    child.on("close", finish);
    // A job left in the background keeps the pipes open.
    child.on("exit", (exitCode) => setTimeout(finish, 200, exitCode).unref());
    child.stdin.on("error", () => {}).end(JSON.stringify({ cwd, ...payload }));
  });
}
`;

const FIRE = String.raw`
/** A command's output, without what could repaint a terminal or reorder text. */
function readable(output) {
  return String(output ?? "").slice(0, 128000)
    .replace(/\x1b\[[0-?]*[ -\/]*[@-~]|\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)/g, "")
    .replace(/\r\n?/g, "\n")
    .replace(/[^\P{Cc}\n\t]|\p{Cf}/gu, "")
    .trim().slice(0, 2000);
}

/** Runs, in order, the event's hooks that match one of the subjects. Gives the reason of the first that fails. */
async function fire(event, subjects, run) {
  let reason;
  for (const hook of HOOKS[event] ?? []) {
    if (hook.matcher && !subjects.some((subject) => new RegExp(hook.matcher).test(subject ?? ""))) continue;
    const { exitCode, stdout, stderr } = await run(hook);
    if (exitCode === 0) continue;
    reason ??= readable(stderr) || readable(stdout) || "The hook ended with status " + exitCode + ".";
    if (/^(preToolUse|before)/.test(event)) break;
  }
  return reason;
}
`;

function expression(matcher: string | undefined, event: string): string | undefined {
  if (matchesAll(matcher)) return undefined;
  // As an expression, "write" would also fire for "todowrite".
  if (isNameList(matcher!) && !event.endsWith("ShellExecution")) return `^(?:${matcher})$`;
  try {
    new RegExp(matcher!);
    return matcher;
  } catch (error) {
    throw new RulesyncError(
      `The matcher "${matcher}" of a ${event} hook cannot be used: ${messageOf(error)}`,
      {
        hint: "Write a regular expression, such as Write|Edit or mcp__.*",
      },
    );
  }
}

/** A generated module: fixed code and a JSON table. It cannot be imported. */
export function hookPlugin(at: Place, plugin: HookPlugin): Adapter<"hooks"> {
  const { path, fields, program } = plugin;
  return {
    claims: [{ kind: "file", path }],
    fields: ["command", "matcher", ...fields],
    emit(source, notes) {
      const remarks = new Remarks();
      const carries = (field: string): boolean => field === "command" || fields.includes(field);
      const lists = hooksFor(source, { ...plugin, carries, otherEvent: () => undefined }, at, remarks);
      const rows = lists.filter(({ hooks }) => hooks.length > 0).map(({ event, hooks }) => [
        event,
        hooks.map(({ hook }) =>
          defined({ matcher: expression(hook.matcher, event), ...pick(hook, ["command", ...fields]) })
        ),
      ]);
      remarks.tell(notes);
      const header =
        "// Written by Rulesync. To change a hook, edit .rulesync/hooks.jsonc and generate again.";
      const table = JSON.stringify(Object.fromEntries(rows), null, 2);
      return [{ path, content: `${header}\n\nconst HOOKS = ${table};\n${FIRE}\n${program}`, sources: [] }];
    },
    ingest: () => undefined,
  };
}

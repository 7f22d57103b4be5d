import type { Buffer } from "node:buffer";
import { execFile } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import process from "node:process";
import { omit } from "../base/data.ts";
import { RulesyncError } from "../base/errors.ts";
import { join } from "../base/paths.ts";
import type { Context } from "./context.ts";
import { makeScratchFolder, removeScratchFolder } from "./scratch.ts";

const SILENCE_SECONDS = 60;
const DEADLINE_MS = 10 * 60_000;

/** Git sets these for its hooks. Inherited, they would point our commands at the user's own repository. */
const REPOSITORY_VARIABLES = [
  "GIT_DIR",
  "GIT_COMMON_DIR",
  "GIT_WORK_TREE",
  "GIT_INDEX_FILE",
  "GIT_OBJECT_DIRECTORY",
  "GIT_ALTERNATE_OBJECT_DIRECTORIES",
  "GIT_SHALLOW_FILE",
  "GIT_NAMESPACE",
];

function failureOf(command: string, code: unknown, stderr: string, limit: number): string {
  if (code === "ENOENT") return "Git is not installed, or is not on PATH";
  if (code === "ERR_CHILD_PROCESS_STDIO_MAXBUFFER") {
    return `git ${command} gave more than the limit of ${limit >> 20} MiB`;
  }
  const lines = stderr.split(/[\r\n]+/).map((line) => line.trim()).filter(Boolean);
  // The cause comes from ssh or the server, in the lines before Git's own verdict. What follows is stock advice.
  const end = lines.findIndex((line) => line.startsWith("fatal:")) + 1 || lines.length;
  const said = lines.slice(0, end).slice(-4).join(" ").replace(/\/\/[^/\s]*@/g, "//");
  return `git ${command} failed (${said || "it was stopped"})`;
}

/** A bare repository in a temporary folder, so that no checkout's own Git config has a say. */
export class ScratchRepository {
  readonly #context: Context;
  readonly #url: string;
  readonly #dir = makeScratchFolder("rulesync-git-");

  constructor(context: Context, url: string) {
    this.#context = context;
    this.#url = url;
  }

  async init(objectFormat: "sha1" | "sha256"): Promise<void> {
    const format = objectFormat === "sha1" ? [] : [`--object-format=${objectFormat}`];
    await this.run(["init", "--quiet", "--bare", "--template=", ...format]);
    mkdirSync(join(this.#dir, "info"), { recursive: true });
    // `git archive` must give the files that a checkout would.
    writeFileSync(join(this.#dir, "info/attributes"), "* -export-ignore -export-subst\n");
  }

  /** Runs Git with no shell, and gives what it printed: at most `limit` bytes. */
  run(args: readonly string[], limit = 64 << 20): Promise<Buffer> {
    const { signal, ask } = this.#context;
    const env = {
      GIT_ALLOW_PROTOCOL: "file:git:http:https:ssh",
      ...omit(process.env, REPOSITORY_VARIABLES),
      GIT_ATTR_NOSYSTEM: "1",
      ...!ask && { GIT_TERMINAL_PROMPT: "0" },
    };
    const settings = ["core.autocrlf=false", "core.eol=lf", "maintenance.auto=false", "gc.auto=0"];
    // The user's own attributes would change the bytes that a lock file vouches for.
    settings.push(`core.attributesFile=${join(this.#dir, "info/attributes")}`);
    // Git itself would wait for ever on a web server that has gone silent.
    settings.push("http.lowSpeedLimit=1", `http.lowSpeedTime=${SILENCE_SECONDS}`);
    // A filter such as Git LFS asks the repository where its content is.
    settings.push(`remote.origin.url=${this.#url}`);
    return new Promise((resolve, reject) => {
      execFile(
        "git",
        [
          `--git-dir=${this.#dir}`,
          "--literal-pathspecs",
          ...settings.flatMap((each) => ["-c", each]),
          ...args,
        ],
        { cwd: this.#dir, env, signal, encoding: "buffer", maxBuffer: limit, timeout: DEADLINE_MS },
        (error, stdout, stderr) => {
          if (!error) return resolve(stdout);
          if (signal?.aborted) return reject(signal.reason);
          reject(new RulesyncError(failureOf(args[0], error.code, String(stderr), limit)));
        },
      ).stdin?.end();
    });
  }

  remove(): void {
    removeScratchFolder(this.#dir);
  }
}

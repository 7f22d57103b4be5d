import { spawn } from "node:child_process";
import { mkdirSync } from "node:fs";
import process from "node:process";
import { join } from "pathe";
import { programsOf } from "./install.ts";

/** No process outlives a command that runs under these flags of `unshare`. */
export const OWN_PROCESSES = ["--pid", "--fork", "--kill-child", "--mount-proc"];

const MOST_MILLISECONDS = 600_000;

/** Runs a tool in a scratch project, with no more of our environment than PATH. */
export function launch(driver, place, argv, { env = {}, cwd = place.dir } = {}) {
  const path = `${programsOf(driver)}:${process.env.PATH}`;
  // Codex does not start its sandbox from a home folder that lies in the temporary one.
  const temporary = join(place.base, "tmp");
  mkdirSync(temporary, { recursive: true });
  // The shell stays as the first process: a tool that is process 1 takes itself for an orphan.
  const child = spawn("unshare", [...OWN_PROCESSES, "sh", "-c", '"$@"; exit $?', "sh", ...argv], {
    cwd,
    env: { ...place.env, PATH: path, PWD: cwd, TMPDIR: temporary, DO_NOT_TRACK: "1", ...driver.env, ...env },
    stdio: ["ignore", "pipe", "pipe"],
    timeout: MOST_MILLISECONDS,
    killSignal: "SIGKILL",
  });
  const chunks = [];
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk) => chunks.push(chunk));
  return new Promise((resolve, reject) => {
    child.on("error", reject);
    child.on("close", (status) => {
      // A tool that was cut off must not look like one that refused a call.
      if (child.killed) {
        reject(new Error(`${driver.name} took more than ${MOST_MILLISECONDS / 1000} seconds`));
      } else resolve({ status, output: chunks.join("") });
    });
  });
}

import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import process from "node:process";
import { fileURLToPath } from "node:url";
import { join, parentOf } from "../../src/base/paths.ts";
import { createContext } from "../../src/host/context.ts";
import { IS_WINDOWS } from "./system.ts";

export const REPOSITORY = join(fileURLToPath(new URL("../..", import.meta.url)));
export const BINARY = join(REPOSITORY, IS_WINDOWS ? "dist/rulesync.exe" : "dist/rulesync");

/** Without these, programs on Windows find no network, temporary folder or shell. */
const WINDOWS_VARIABLES = ["SystemRoot", "TEMP", "TMP", "PATHEXT", "ComSpec"];

// Only the native call turns a short name on Windows, such as RUNNER~1, into the one that the binary reports.
const scratch = fs.realpathSync.native(fs.mkdtempSync(join(tmpdir(), "rulesync-test-")));
globalThis.addEventListener("unload", () => fs.rmSync(scratch, { recursive: true, force: true }));

/** A scratch project with a home folder of its own. An object as a file's content is written as JSON. */
export function project(files = {}) {
  const base = fs.mkdtempSync(join(scratch, "case-"));
  const [dir, home] = [join(base, "project"), join(base, "home")];
  fs.mkdirSync(dir);
  fs.mkdirSync(home);
  const path = (name) => name.startsWith("~/") ? join(home, name.slice(2)) : join(dir, name);
  // A machine's own Git config may turn line endings or links.
  const env = { PATH: process.env.PATH, HOME: home, NO_COLOR: "1", GIT_CONFIG_NOSYSTEM: "1" };
  if (IS_WINDOWS) {
    for (const name of WINDOWS_VARIABLES) env[name] = process.env[name];
    Object.assign(env, { USERPROFILE: home, LOCALAPPDATA: join(home, "AppData/Local") });
  }
  const self = {
    base,
    dir,
    home,
    env,
    /** `~/` leads to the home folder. */
    path,
    write(more) {
      for (const [name, content] of Object.entries(more)) {
        fs.mkdirSync(parentOf(path(name)), { recursive: true });
        const isRaw = typeof content === "string" || content instanceof Uint8Array;
        fs.writeFileSync(path(name), isRaw ? content : `${JSON.stringify(content, null, 2)}\n`);
      }
      return self;
    },
    link(name, target) {
      fs.mkdirSync(parentOf(path(name)), { recursive: true });
      fs.symlinkSync(target, path(name));
      return self;
    },
    remove: (name) => fs.rmSync(path(name), { recursive: true }),
    exists: (name) => fs.existsSync(path(name)),
    read: (name) => fs.readFileSync(path(name), "utf8"),
    json: (name) => JSON.parse(self.read(name).replace(/^ *\/\/ .*$/gm, "")),
    /** The text of every regular file below a folder, without the outputs lock, and without our state unless that is the folder. */
    snapshot(below = ".") {
      const names = fs.readdirSync(path(below), { recursive: true })
        .map((name) => IS_WINDOWS ? join(name) : name).sort();
      const isKept = (name) =>
        !/^\.(rulesync-state|git)\/|-outputs\.lock$/.test(name) &&
        fs.lstatSync(join(path(below), name)).isFile();
      return Object.fromEntries(
        names.filter(isKept).map((name) => [name, fs.readFileSync(join(path(below), name), "utf8")]),
      );
    },
    /** Runs the built binary. */
    run(...args) {
      const { status, stdout, stderr, error } = spawnSync(BINARY, args, {
        cwd: dir,
        env,
        encoding: "utf8",
        maxBuffer: 1 << 28,
      });
      if (error) throw error;
      return { status, stdout, stderr, output: stdout + stderr };
    },
    /** Runs the built binary, which must succeed. */
    ok(...args) {
      const result = self.run(...args);
      if (result.status !== 0) {
        throw new Error(`rulesync ${args.join(" ")} exited ${result.status}:\n${result.output}`);
      }
      return result;
    },
    /** For calling operations in this process. */
    context: (overrides = {}) => createContext({ cwd: dir, env: (name) => env[name], ...overrides }),
  };
  return self.write(files);
}

import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { homedir } from "node:os";
import { join } from "pathe";

const PINNED = {
  "@anthropic-ai/claude-code": "2.1.358",
  "@github/copilot": "1.0.102",
  "@modelcontextprotocol/inspector": "2.19.0",
  "@openai/codex": "0.177.4",
  "@qwen-code/qwen-code": "0.24.4",
  "opencode-ai": "1.19.5",
};

const CACHE = join(homedir(), ".cache/rulesync-clients");
export const PROGRAMS = join(CACHE, "node_modules/.bin");

export function requireNode() {
  const { stdout } = spawnSync("node", ["--print", "process.versions.node"], { encoding: "utf8" });
  if (!(parseInt(stdout) >= 26)) throw new Error("This needs Node.js 26 or later on PATH");
}

/** Uses the network only when a pin has changed. */
export function install() {
  const manifest = JSON.stringify({ private: true, dependencies: PINNED });
  const receipt = join(CACHE, "installed.json");
  if (fs.existsSync(receipt) && fs.readFileSync(receipt, "utf8") === manifest) return;
  fs.mkdirSync(CACHE, { recursive: true });
  fs.writeFileSync(join(CACHE, "package.json"), manifest);
  const { status } = spawnSync("npm", ["install", "--no-audit", "--no-fund"], {
    cwd: CACHE,
    stdio: "inherit",
  });
  if (status !== 0) throw new Error(`npm could not install the tools in ${CACHE}`);
  fs.writeFileSync(receipt, manifest);
}

import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "pathe";

const CACHE = join(homedir(), ".cache/rulesync-clients");

const folderOf = (driver) => join(CACHE, driver.package.replaceAll("/", "+"));

/** The folder to put on PATH for a tool. */
export const programsOf = (driver) => dirname(join(folderOf(driver), "node_modules", driver.program));

export function requireNode() {
  const { stdout } = spawnSync("node", ["--print", "process.versions.node"], { encoding: "utf8" });
  if (!(parseInt(stdout) >= 26)) throw new Error("This needs Node.js 26 or later on PATH");
}

/** Each pinned package has a folder of its own, so the network is used only for a new pin. */
export function install(driver) {
  const folder = folderOf(driver);
  const receipt = join(folder, "installed");
  if (fs.existsSync(receipt)) return;
  console.error(`Installing ${driver.package} in ${folder}`);
  fs.mkdirSync(folder, { recursive: true });
  const flags = ["--prefix", folder, "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"];
  const { status } = spawnSync("npm", ["install", ...flags, driver.package], { stdio: "inherit" });
  if (status !== 0) throw new Error(`npm could not install ${driver.package}`);
  fs.writeFileSync(receipt, "");
}

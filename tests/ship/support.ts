import { spawnSync } from "node:child_process";
import { sha256 } from "../../src/host/hash.ts";
import { serve } from "../remote/support.ts";
import { BINARY } from "../support/project.ts";
import { IS_WINDOWS } from "../support/system.ts";

export const RELEASES = "library/tools";
const PLATFORMS = ["linux-x64", "linux-arm64", "linux-x64-musl", "darwin-x64", "darwin-arm64"];

/** The shell scripts that these tests set up do not run on Windows, whatever is installed there. */
export const lacks = (program) => IS_WINDOWS || Boolean(spawnSync(program, ["--version"]).error);

/** A small file that runs the built binary, so that no test copies all of it. */
export const contentOf = (asset) => `#!/bin/sh\n# ${asset}\nexec '${BINARY}' "$@"\n`;

/** A loopback server with one release, whose downloads are redirected as GitHub's are. */
export async function releaseServer(version, content = contentOf) {
  const names = [...PLATFORMS, "windows-x64.exe"].map((platform) => `rulesync-${platform}`);
  const assets = Object.fromEntries(names.map((name) => [name, content(name)]));
  assets.SHA256SUMS = names.map((name) => `${sha256(assets[name])}  ${name}\n`).join("");
  const folders = [`download/v${version}`, "latest/download"].map((folder) =>
    `/${RELEASES}/releases/${folder}`
  );
  const server = await serve(({ path }) => {
    const [, folder, name] = /^(.*)\/(.*)$/.exec(path);
    if (folders.includes(folder)) return { status: 302, headers: { location: `/storage/${name}` } };
    return folder === "/storage" && name in assets ? { body: assets[name] } : undefined;
  });
  return Object.assign(server, { assets });
}

import * as v from "valibot";
import { VERSION } from "../../base/version.ts";
import { operation, optional, type Outcome } from "../operation.ts";
import { failingAs, token } from "./common.ts";

/** `owner/repo`, set with `bun build --define` for a release. */
declare const RULESYNC_RELEASE_REPOSITORY: string | undefined;

interface UpdateData {
  currentVersion: string;
  latestVersion?: string;
  updateAvailable?: boolean;
  updated: boolean;
}

export const update = operation({
  name: "update",
  summary: "Replace this binary with the newest release",
  input: v.strictObject({
    check: optional(v.boolean(), {
      description: "Tell whether there is a newer release, and change nothing",
    }),
    force: optional(v.boolean(), { description: "Install the newest release even if it is not newer" }),
    token,
  }),
  writes: true,
  previews: ({ check }) => Boolean(check),
  cliOnly: "It replaces the binary that the server is running from",
  run: ({ check, force, token }, context) =>
    failingAs("UPDATE_FAILED", async (): Promise<Outcome<UpdateData>> => {
      const [{ assetName, standaloneBinary, replaceBinary }, { GitHubApi }, { isNewer, latestRelease }] =
        await Promise.all([
          import("../../host/executable.ts"),
          import("../../remote/github-api.ts"),
          import("../../remote/self-update.ts"),
        ]);
      const binary = standaloneBinary();
      if (!binary || typeof RULESYNC_RELEASE_REPOSITORY === "undefined") {
        const message = binary
          ? "This build names no release repository. To upgrade, update its source and run `deno task build`"
          : "This copy is a package. Upgrade it with the tool that installed it, such as npm, Deno or Homebrew";
        return { data: { currentVersion: VERSION, updated: false }, message };
      }
      const { version, download } = await latestRelease(
        new GitHubApi(context, { address: RULESYNC_RELEASE_REPOSITORY }, token),
      );
      const updateAvailable = isNewer(version, VERSION);
      const data = { currentVersion: VERSION, latestVersion: version, updateAvailable, updated: false };
      if (!updateAvailable && (check || !force)) return { data, message: `${VERSION} is the newest version` };
      if (check) return { data, message: `${version} is out; this is ${VERSION}. Run \`rulesync update\`` };
      context.progress?.(`Downloading ${version}`);
      replaceBinary(binary, await download(assetName()));
      return { data: { ...data, updated: true }, message: `Updated from ${VERSION} to ${version}` };
    }),
});

import { anchored, readIgnoreFile, stringifyData, type Support } from "../kit.ts";
import { IGNORE_PROGRAM } from "./ignore-program.ts";
import { hermesPlugin } from "./plugin.ts";

export const ignore: Support<"ignore"> = (at) => {
  const plugin = hermesPlugin(at, {
    name: "rulesync-ignore",
    description: "Keeps the file tools away from ignored paths.",
    program: IGNORE_PROGRAM,
    marked: true,
  });
  const path = `${plugin.dir}/patterns.gitignore`;
  return {
    claims: plugin.claims,
    emit: (
      { lines = [] },
    ) => [{ path, content: stringifyData({ lines: lines.map(anchored) }, "lines") }, ...plugin.artifacts()],
    ingest: () => readIgnoreFile(at.tree, [path]),
  };
};

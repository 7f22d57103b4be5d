import {
  asStrings,
  firstOfEachName,
  isAbsolute,
  isWithin,
  type OwnCode,
  type Place,
  readData,
  readSkills,
  resolve,
  shorten,
  skillFolders,
  skillOptions,
  valueAt,
} from "../kit.ts";
import { configFile } from "./config.ts";

/** The folders in `skills.paths` of the config. One that leaves the config's own folder is never read. */
function configuredRoots(at: Place): string[] {
  const { tree } = at;
  const dir = at.global ? at.dir : "";
  const bound = resolve(tree.root, dir);
  return asStrings(valueAt(readData(tree, configFile(at, "opencode")), ["skills", "paths"]))
    .filter((path) => !isAbsolute(path))
    .map((path) => resolve(bound, path))
    .filter((path) => isWithin(bound, path))
    .map((path) => shorten(tree.root, path))
    .filter((path) => isWithin(tree.real(dir), tree.real(path)));
}

export const withConfiguredRoots: OwnCode<"skills"> = (at, declared) => {
  const options = skillOptions(declared);
  const adapter = skillFolders(at, options);
  return {
    ...adapter,
    ingest(context) {
      const roots = context.attempt(() => configuredRoots(at)) ?? [];
      const others = roots.flatMap((root) => readSkills(at, root, options, context));
      return firstOfEachName([...adapter.ingest(context)!, ...others], context);
    },
  };
};

import {
  asData,
  asStrings,
  firstOfEachName,
  isAbsolute,
  isWithin,
  MANUAL_ONLY,
  noteNames,
  type OwnCode,
  type Place,
  readData,
  readSkills,
  resolve,
  shorten,
  skillFolders,
  skillOptions,
} from "../kit.ts";
import { type Config, configFile } from "./config.ts";

/** The folders in `skills` or `skills.paths` of the config. One that leaves the config's own folder is never read. */
function configuredRoots(at: Place, config: Config): string[] {
  const { tree } = at;
  const dir = at.global ? at.dir : "";
  const bound = resolve(tree.root, dir);
  const { skills } = readData(tree, configFile(at, config));
  return asStrings(Array.isArray(skills) ? skills : asData(skills).paths)
    .filter((path) => !isAbsolute(path) && !path.includes("://"))
    .map((path) => resolve(bound, path))
    .filter((path) => isWithin(bound, path))
    .map((path) => shorten(tree.root, path))
    .filter((path) => isWithin(tree.real(dir), tree.real(path)));
}

export const withConfiguredRoots = (config: Config): OwnCode<"skills"> => (at, declared) => {
  const options = skillOptions(declared);
  const adapter = skillFolders(at, options);
  return {
    ...adapter,
    ingest(context) {
      const roots = context.attempt(() => configuredRoots(at, config)) ?? [];
      const others = roots.flatMap((root) => readSkills(at, root, options, context));
      return firstOfEachName([...adapter.ingest(context)!, ...others], context);
    },
  };
};

/** Only OpenCode 2 keeps a skill from the model. */
export const withManualOnly = (make: OwnCode<"skills">): OwnCode<"skills"> => (at, declared) => {
  const adapter = make(at, declared)!;
  return {
    ...adapter,
    emit(skills, context) {
      const manual = skills.filter(({ frontmatter }) => frontmatter[MANUAL_ONLY]).map(({ name }) => name);
      noteNames(context, "widened", "OpenCode 1 has no manual-only skills, so its model may start", manual);
      return adapter.emit(skills, context);
    },
  };
};

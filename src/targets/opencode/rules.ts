import { type Collection, isAbsolute, isWithin, nameOf, nonEmpty, type OwnCode, ruleFiles } from "../kit.ts";
import { type Config, configFile } from "./config.ts";

function instructionsIn(folders: readonly string[]): Collection {
  return {
    at: ["instructions"],
    kind: "list",
    protects: () => true,
    // A pattern is the user's own, even for our folder.
    owns: ({ value }) =>
      typeof value === "string" && folders.some((folder) => isWithin(folder, value)) && !value.includes("*"),
    arrange: (foreign, ours) =>
      [...foreign, ...ours].sort((a, b) => String(a.value) < String(b.value) ? -1 : 1),
  };
}

/** Rule files that the tool loads only when the `instructions` list of its config names them. */
export function registeredRules(config: Config, { findsNested = false } = {}): OwnCode<"rules"> {
  return (at, declared) => {
    const files = ruleFiles(at, declared);
    const path = configFile(at, config);
    const folder = declared.folder!;
    // A relative entry is looked up in the project, wherever the config is.
    const entryOf = (file: string): string => at.global && !isAbsolute(file) ? `~/${file}` : file;
    const isListed = (file: string): boolean => findsNested ? isWithin(folder, file) : file !== declared.root;
    // The second spelling is what other generators leave in a global config.
    const folders = [entryOf(folder), ...at.global ? [nameOf(folder)] : []];
    return {
      ...files,
      claims: [...files.claims, { kind: "shared", path, collections: [instructionsIn(folders)] }],
      emit(rules, context) {
        const artifacts = files.emit(rules, context);
        const entries = artifacts.map((file) => file.path).filter(isListed).map(entryOf);
        return [...artifacts, { path, data: { instructions: nonEmpty(entries.sort()) } }];
      },
    };
  };
}

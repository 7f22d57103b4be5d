// What makes a plugin's files a bundle that can be installed: its manifest, and the scripts of its hooks.
import { childOf, isWithin } from "../base/paths.ts";
import type { FeatureName } from "../config/features.ts";
import type { Adapter, Bundle, Place } from "./adapter.ts";
import type { FileArtifact } from "./artifact.ts";
import { commandLine } from "./hooks/commands.ts";
import { everyHook, type HooksSource } from "./hooks/schema.ts";
import { relocateCommands, type ScriptWord } from "./script-words.ts";
import { exclusionByName } from "./skills/exclusions.ts";

/** Every feature states the manifest, so that it is there whichever of them are generated. */
export function withManifest<F extends FeatureName>(
  adapter: Adapter<F>,
  { settings: { plugin } }: Place,
  feature: F,
  { manifest: path, states, points }: Bundle,
): Adapter<F> {
  return {
    ...adapter,
    claims: [...adapter.claims, { kind: "shared", path }],
    emit(input, context) {
      const artifacts = adapter.emit(input, context);
      if (!plugin) return artifacts;
      return [...artifacts, {
        path,
        data: { ...states, ...plugin, ...artifacts.length > 0 && points?.[feature] },
      }];
    },
  };
}

/** The word for a script in the bundle. Without a `variable` for that folder, hooks start in it. */
function inBundle({ path, isInLine }: ScriptWord, variable: string | undefined): string {
  if (!variable) return isInLine ? commandLine([`./${path}`]) : `./${path}`;
  return isInLine ? `"$${variable}"/${commandLine([path])}` : `\${${variable}}/${path}`;
}

/** A plugin runs in other people's projects, so each script that its hooks run is copied into it. */
export function withScripts(
  adapter: Adapter<"hooks">,
  at: Place,
  variable: string | undefined,
): Adapter<"hooks"> {
  const { tree } = at;
  const project = tree.real(at.sourceRoot());
  // Where the project is the bundle, its scripts are in place, and are not ours to own.
  const copies = tree.real("") !== project;

  const scriptAt = (path: string): FileArtifact | undefined => {
    const file = childOf(project, path);
    if (tree.kind(file) !== "file" || !isWithin(project, tree.real(file))) return undefined;
    if (exclusionByName(path) === "credential") return undefined;
    return { path, content: tree.bytes(file)!, executable: tree.isExecutable(file), sources: [] };
  };
  return {
    ...adapter,
    claims: [
      ...adapter.claims,
      ...copies ? [{ kind: "folder", path: "", borrowed: true, gitignore: false } as const] : [],
    ],
    emit(authored, context) {
      const source: HooksSource = structuredClone(authored);
      const scripts = new Map<string, FileArtifact>();
      const move = (word: ScriptWord): string => {
        scripts.getOrInsertComputed(word.path, (path) => scriptAt(path)!);
        return inBundle(word, variable);
      };
      for (const { hook } of everyHook(source)) relocateCommands(hook, { find: scriptAt, move });
      const files = adapter.emit(source, context);
      // A hook of another tool's block, or one that was left out, brings nothing.
      const written = JSON.stringify(files);
      return [...files, ...scripts.values().filter(({ path }) => copies && written.includes(path))];
    },
  };
}

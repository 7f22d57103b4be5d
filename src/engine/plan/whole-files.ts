import { Buffer } from "node:buffer";
import type { FeatureName } from "../../config/features.ts";
import type { FileArtifact } from "../../features/artifact.ts";
import { compareMeaning } from "../../formats/meaning.ts";
import { toBytes } from "../../host/tree.ts";
import { fingerprint, keyOf, matches, type Output, REFORMATTED, withUnixNewlines } from "../state/record.ts";
import type { Destination } from "./guard.ts";
import type { Change, Plan } from "./plan.ts";
import { homesOf, type Planner } from "./planner.ts";
import { removeAnyFile } from "./removals.ts";
import { chooseVariant, type Variant } from "./variants.ts";

interface WholeFile {
  destination: Destination;
  /** `recorded` is the fingerprint from the job's last run. */
  variants: (Variant & { output?: Output; recorded?: string })[];
}

/** How a file stands to what we would write. */
interface Standing {
  /** `cosmetic`: it means the same, but we wrote it from sources that have changed since. */
  state: "current" | "cosmetic" | "different";
  /** What the record is to hold afterwards. */
  print: string;
}

/** Plans each file that is wholly ours, and notes it in the outputs of the parts that want it. */
export function planWholeFiles(planner: Planner): NonNullable<Plan["outputs"]> {
  const outputs: NonNullable<Plan["outputs"]> = [];
  const rewritten = new Map<string, string>();
  for (const [real, file] of collectFiles(planner)) {
    if (!file.variants.some(({ output }) => output)) continue;
    const artifact = chooseVariant(
      file.variants,
      file.destination.label,
      planner.run.guard.disk.context.warn,
    );
    const print = planFile(planner, file, artifact);
    if (print === undefined) continue;
    outputs.push({ real, artifact });
    for (const { artifact, output } of file.variants) if (output) output.files[artifact.path] = print;
    if (planner.changes.has(real)) rewritten.set(real, print);
  }
  for (const [real, print] of rewritten) {
    for (const { output, path } of planner.ledger.holders("files", real)) output.files[path] = print;
  }
  return outputs;
}

function collectFiles(planner: Planner): Map<string, WholeFile> {
  const { guard, parts, record } = planner.run;
  const previous = new Map(record.outputs.map((output) => [keyOf(output), output]));
  const files = new Map<string, WholeFile>();
  for (const { emission, output } of parts) {
    const homes = homesOf(emission);
    const earlier = output && previous.get(keyOf(output));
    for (const artifact of emission.artifacts) {
      if (!("content" in artifact)) continue;
      const destination = guard.locate(emission.job.root, artifact.path, homes);
      const { variants } = files.getOrInsert(destination.real, { destination, variants: [] });
      variants.push({ artifact, emission, output, recorded: earlier?.files[artifact.path] });
      planner.wanted.add(destination.real);
    }
  }
  return files;
}

/** Gives the file's fingerprint, unless it may not be written. */
function planFile(
  planner: Planner,
  { destination, variants }: WholeFile,
  artifact: FileArtifact,
): string | undefined {
  const { guard } = planner.run;
  const { emission: { job }, recorded } = variants.findLast(({ output }) => output)!;
  const bytes = toBytes(artifact.content);
  const before = guard.read(destination, bytes);
  const { state, print } = compare(before, bytes, artifact, recorded, guard.disk.context.os);
  const executable = modeChange(planner, destination, artifact, recorded);
  if (state === "current" && executable === undefined) return print;

  if (destination.kind === "dir" && vacate(planner, job.root, destination, job.feature)) {
    destination.kind = undefined;
  }
  const isAccepted = planner.add(destination, {
    content: state === "current" ? before! : artifact.content,
    executable,
    before,
    feature: job.feature,
    cosmetic: state === "cosmetic" && executable === undefined,
    ...before && state === "different" && precautions(planner, destination, before),
  });
  if (!isAccepted) return undefined;
  const blocker = guard.blocker(job.root, destination);
  if (blocker) removeAnyFile(planner, blocker, job.feature);
  return print;
}

function compare(
  before: Uint8Array | undefined,
  bytes: Uint8Array,
  artifact: FileArtifact,
  recorded: string | undefined,
  os: string,
): Standing {
  const print = fingerprint(bytes) + (artifact.executable ? "x" : "");
  if (!before) return { state: "different", print };
  if (before === bytes || Buffer.compare(before, bytes) === 0) return { state: "current", print };
  // Git may check text out with CRLF. That breaks a program, except on Windows.
  const mayHaveCrlf = typeof artifact.content === "string" && (!artifact.executable || os === "win32");
  if (mayHaveCrlf && before.includes(13) && withUnixNewlines(before) === artifact.content) {
    return { state: "current", print };
  }
  if (artifact.executable) return { state: "different", print };
  return compareReformatted(before, bytes, artifact.path, print, recorded);
}

function compareReformatted(
  before: Uint8Array,
  bytes: Uint8Array,
  path: string,
  print: string,
  recorded: string | undefined,
): Standing {
  const both = print + REFORMATTED + fingerprint(before);
  if (recorded === both) return { state: "current", print: both };
  const meaning = compareMeaning(path, before, bytes);
  if (meaning === "different") return { state: "different", print };
  // Someone's comments must not pass for ours, or they would later go without a backup.
  if (meaning === "commented") return { state: "current", print };
  const followsOlderSources = recorded !== undefined && !recorded.startsWith(print) &&
    matches([recorded], before);
  return followsOlderSources ? { state: "cosmetic", print } : { state: "current", print: both };
}

/** The executable bit, if it has to change. It is cleared only if we set it: otherwise the mode is the user's. */
function modeChange(
  { run: { guard: { disk } } }: Planner,
  { real, kind }: Destination,
  { executable = false }: FileArtifact,
  recorded: string | undefined,
): boolean | undefined {
  if (!executable && !recorded?.endsWith("x")) return undefined;
  if (kind !== "file") return executable;
  return disk.context.os === "win32" || executable === disk.isExecutable(real) ? undefined : executable;
}

function precautions(
  { ledger }: Planner,
  { real }: Destination,
  before: Uint8Array,
): Pick<Change, "backup" | "edited"> {
  const verdict = ledger.judge(real, before);
  if (verdict === "ours") return {};
  return { backup: {}, edited: verdict === "edited" ? {} : undefined };
}

/** Empties a folder in a file's place, if all that it holds is ours and no longer wanted. */
function vacate(planner: Planner, root: string, destination: Destination, feature: FeatureName): boolean {
  const { guard, remove } = planner.run;
  const files = remove === false ? [] : guard.occupants(root, destination);
  const isSpent = (file: Destination): boolean =>
    !planner.wanted.has(file.real) && planner.ledger.judge(file.real, guard.read(file)!) === "ours";
  if (files.length === 0 || !files.every(isSpent)) return false;
  for (const file of files) removeAnyFile(planner, file, feature);
  return true;
}

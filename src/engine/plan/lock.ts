import { isPlainPath } from "../../base/paths.ts";
import type { PatchArtifact, SharedClaim } from "../../features/artifact.ts";
import { decodeText } from "../../host/tree.ts";
import type { Emission } from "../emit.ts";
import { type LockLine, parseLock, stringifyLine, stringifyLock } from "../state/outputs-lock.ts";
import { DEFAULTS, type Output } from "../state/record.ts";
import { covers, sharedClaimAt } from "./claims.ts";
import { idOf, managedBy } from "./collections.ts";
import { Entries } from "./entries.ts";
import type { Destination, Guard } from "./guard.ts";
import { itemKey } from "./members.ts";
import { hasContent, needsFile } from "./patches.ts";
import type { Plan } from "./plan.ts";

/** The committed list of the team's outputs, as one run reads and rewrites it. */
export class OutputsLock {
  /** What it lists, in the shape of the record. */
  readonly outputs: Output[] = [];
  readonly #destination: Destination;
  readonly #before: Uint8Array | undefined;
  readonly #text: string | undefined;
  readonly #ownLines: LockLine[];
  readonly #lines = new Map<Output, LockLine[]>();

  /**
   * `origin` and `config` are this run's: the lock belongs to one config. `sides` are its texts before an unfinished
   * merge, whose lines still count: Git may have dropped a line from the lock, and kept what it listed in a conflict.
   */
  constructor(
    guard: Guard,
    destination: Destination,
    origin: string,
    config: string,
    sides: readonly string[],
  ) {
    const { label } = destination;
    this.#destination = destination;
    this.#before = guard.read(destination);
    this.#text = this.#before && decodeText(this.#before, label).replaceAll("\r\n", "\n");
    this.#ownLines = parseLock(this.#text ?? "", label, guard.disk.context.warn);
    const lines = this.#ownLines.concat(
      ...sides.map((side) => parseLock(side.replaceAll("\r\n", "\n"), label, () => {})),
    );
    for (
      const own of Map.groupBy(lines, ({ target, feature, root }) => `${target}:${feature}:${root}`).values()
    ) {
      const output = outputOfLines(own, origin, config);
      this.outputs.push(output);
      this.#lines.set(output, own);
    }
  }

  /** Its name, as `.gitattributes` spells it. */
  get pattern(): string {
    return this.#destination.path.replace(/[^\w.-]/g, "?");
  }

  get exists(): boolean {
    return this.#before !== undefined;
  }

  /**
   * The lock after a run that wrote `written`. Of what it listed, the outputs in `untouched` stay, and so do the
   * files in `leftAlone`.
   */
  change(
    written: readonly { emission: Emission; output: Output }[],
    untouched: readonly Output[],
    leftAlone: ReadonlyMap<Output, ReadonlySet<string>>,
  ): Plan["lock"] {
    const carried = [...this.#lines].flatMap(([output, lines]) => {
      if (untouched.includes(output)) return lines;
      const paths = leftAlone.get(output);
      return paths ? lines.filter(({ path }) => paths.has(path)) : [];
    });
    const lines = [...carried, ...written.flatMap(({ emission, output }) => linesOf(emission, output))];
    const content = stringifyLock(lines.map(stringifyLine));
    if (content === this.#text || (lines.length === 0 && !this.exists)) return undefined;
    const { real, path, label } = this.#destination;
    return { real, path, label, content, before: this.#before, isBehind: this.#isBehind(lines) };
  }

  /** A merge may leave lines out of order, or some that list nothing. Neither does harm. */
  #isBehind(lines: readonly LockLine[]): boolean {
    if (this.#text === undefined) return false;
    const unmarked = (line: LockLine): string =>
      stringifyLine(line.kind === "found" ? { ...line, kind: "entry" } : line);
    const listed = new Set(this.#ownLines.map(unmarked));
    return /^<{7}/m.test(this.#text) || !lines.every((line) => listed.has(unmarked(line)));
  }
}

function outputOfLines(lines: readonly LockLine[], origin: string, config: string): Output {
  const { target, feature, root } = lines[0];
  // The paths are anyone's, and may be the names of an object's inherited keys.
  const files: Output["files"] = Object.create(null);
  const entries: Output["entries"] = Object.create(null);
  const found: Record<string, string[]> = Object.create(null);
  for (const { path, kind, keys = [], item } of lines) {
    if (kind === "file") {
      files[path] = "";
      continue;
    }
    entries[path] ??= {};
    if (kind === "shared") {
      entries[path][DEFAULTS] = keys.join(",");
      continue;
    }
    const id = idOf(item === undefined ? keys : [...keys, itemKey(item)]);
    entries[path][id] = "";
    if (kind !== "found") continue;
    found[path] ??= [];
    found[path].push(id);
  }
  return {
    origin,
    config,
    root,
    global: false,
    target,
    feature,
    files,
    entries,
    found,
    created: [],
    fromLock: true,
  };
}

/** What the committed sources alone make, so that every clone lists the same. */
function linesOf({ adapter: { claims }, artifacts, team }: Emission, output: Output): LockLine[] {
  const { target, feature, root } = output;
  const personal = claims.filter((claim) => claim.personal);
  return (team ?? artifacts).flatMap((artifact): LockLine[] => {
    const { path } = artifact;
    if (!isPlainPath(path) || personal.some((claim) => covers(claim, path))) return [];
    const file: LockLine = { target, feature, root, path, kind: "file" };
    if ("content" in artifact) return [file];
    return patchLines(file, artifact, sharedClaimAt(claims, path), new Set(output.found?.[path]));
  });
}

function patchLines(
  file: LockLine,
  patch: PatchArtifact,
  claim: SharedClaim | undefined,
  found: ReadonlySet<string>,
): LockLine[] {
  if (!needsFile({ patch, claim }) && !hasContent(patch.data)) return [];
  const lines: LockLine[] = [{ ...file, kind: "shared", keys: Object.keys(patch.defaults ?? {}) }];
  for (const { keys, name, sets = [] } of new Entries(managedBy(claim)).add(patch.data, true)) {
    const kind = found.size > 0 && found.has(idOf(keys)) ? "found" : "entry";
    lines.push({ ...file, kind, keys: name === undefined ? keys : keys.slice(0, -1), item: name });
    for (const key of sets) {
      lines.push({ ...file, kind: "entry", keys: [...keys, key] });
    }
  }
  return lines;
}

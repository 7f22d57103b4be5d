// The base of `import`'s three-way merge: each tool file as `generate` last wrote it, or as `import` last read it.
import { Buffer } from "node:buffer";
import { isData } from "../../base/data.ts";
import { RulesyncError } from "../../base/errors.ts";
import { childOf, shorten } from "../../base/paths.ts";
import type { PatchArtifact } from "../../features/artifact.ts";
import type { Disk } from "../../host/disk.ts";
import { sha256 } from "../../host/hash.ts";
import { STATE_DIR } from "../../host/state.ts";
import { toBytes } from "../../host/tree.ts";

export const BASE_FILE = "base.json";
const BASE_VERSION = 1;
/** Of a larger attachment only a digest is kept, which tells whether it changed. */
const LARGEST_COPY = 256 * 1024;
const DIGEST_MARK = "\0sha256:";

/** The text of a source, as a tool's file holds it. */
export interface Section {
  source: string;
  body: string;
}

/** One version of a tool's file. */
export interface Version {
  /** Absent for a file whose removal was imported. */
  content?: string | Uint8Array;
  executable?: boolean;
  /** The sources that made it. */
  sections: readonly Section[];
}

/** A version whose text is literal pieces and numbers of sections, so that text which many files hold is kept once. */
interface Packed {
  text?: (string | number)[];
  /** The number of a blob. */
  bytes?: number;
  executable?: boolean;
  sections?: number[];
}

/** Files are keyed by their real path, which is relative inside the project so that the project can move. */
interface Stored {
  version: number;
  sections: Section[];
  /** In Base64. */
  blobs: string[];
  generated: Record<string, Packed>;
  /** By reader, and then by file. */
  imported: Record<string, Record<string, Packed>>;
  /** Each job's part of the settings files, as JSON. */
  patches: Record<string, string>;
}

export function hasBase(disk: Disk): boolean {
  return disk.tree().kind(childOf(STATE_DIR, BASE_FILE)) !== undefined;
}

/** An attachment in the form that the base keeps. Two are equal if these are. */
export function compacted(content: Uint8Array): Uint8Array {
  return content.length > LARGEST_COPY ? toBytes(DIGEST_MARK + sha256(content)) : content;
}

export class Base {
  readonly #cwd: string;
  readonly #stored: Stored;
  // A packed version is one that has not changed since it was read.
  readonly #generated: Map<string, Packed | Fresh>;
  readonly #imported: Map<string, Map<string, Packed | Fresh>>;

  constructor(disk: Disk, isWanted = true) {
    this.#cwd = disk.tree().real("");
    this.#stored = isWanted && readStored(disk) || emptyStored();
    this.#generated = new Map(Object.entries(this.#stored.generated));
    this.#imported = new Map(
      Object.entries(this.#stored.imported).map((
        [reader, files],
      ) => [reader, new Map(Object.entries(files))]),
    );
  }

  generated(real: string): Version | undefined {
    const entry = this.#generated.get(this.#keyOf(real));
    return entry && this.#unpack(entry);
  }

  imported(reader: string, real: string): Version | undefined {
    const entry = this.#imported.get(reader)?.get(this.#keyOf(real));
    return entry && this.#unpack(entry);
  }

  patchesOf(job: string): PatchArtifact[] {
    return JSON.parse(this.#stored.patches[job] ?? "[]");
  }

  /** `undefined` for a file that is removed, or only partly ours. What was imported from it is outdated too. */
  setGenerated(real: string, version: Version | undefined): void {
    const key = this.#keyOf(real);
    if (version) this.#generated.set(key, { version });
    else this.#generated.delete(key);
    for (const files of this.#imported.values()) files.delete(key);
  }

  setImported(reader: string, real: string, version: Version): void {
    this.#imported.getOrInsert(reader, new Map()).set(this.#keyOf(real), { version });
  }

  forgetImports(): void {
    this.#imported.clear();
  }

  setPatches(job: string, patches: readonly PatchArtifact[]): void {
    const asNumber = (_key: string, value: unknown): unknown =>
      typeof value === "bigint" ? Number(value) : value;
    if (patches.length > 0) this.#stored.patches[job] = JSON.stringify(patches, asNumber);
    else delete this.#stored.patches[job];
  }

  stringify(): string {
    const packer = new Packer();
    const packAll = (entries: Map<string, Packed | Fresh>): Record<string, Packed> => {
      const packed: Record<string, Packed> = Object.create(null);
      for (const [key, entry] of entries) packed[key] = packer.pack(this.#unpack(entry));
      return packed;
    };
    const stored: Stored = {
      version: BASE_VERSION,
      generated: packAll(this.#generated),
      imported: Object.fromEntries(
        this.#imported.entries().map(([reader, files]) => [reader, packAll(files)]),
      ),
      patches: this.#stored.patches,
      sections: [...packer.sections.keys()],
      blobs: [...packer.blobs.keys()].map((bytes) => Buffer.from(compacted(bytes)).toString("base64")),
    };
    return JSON.stringify(stored);
  }

  #keyOf(real: string): string {
    return shorten(this.#cwd, real);
  }

  readonly #blobs = new Map<number, Uint8Array>();

  #unpack(entry: Packed | Fresh): Version {
    if ("version" in entry) return entry.version;
    const { sections, blobs } = this.#stored;
    const content = entry.bytes === undefined
      ? entry.text?.map((piece) => typeof piece === "string" ? piece : sections[piece].body).join("")
      : this.#blobs.getOrInsertComputed(entry.bytes, (index) => Buffer.from(blobs[index], "base64"));
    return {
      content,
      executable: entry.executable,
      sections: entry.sections?.map((at) => sections[at]) ?? [],
    };
  }
}

interface Fresh {
  version: Version;
}

/** Numbers the sections and blobs as it meets them. */
class Packer {
  readonly sections = new Map<Section, number>();
  readonly blobs = new Map<Uint8Array, number>();

  pack({ content, executable, sections }: Version): Packed {
    const numbers = sections.map((section) => this.sections.getOrInsert(section, this.sections.size));
    const packed: Packed = { sections: numbers.length > 0 ? numbers : undefined };
    if (typeof content === "string") packed.text = piecesOf(content, sections, numbers);
    else if (content) packed.bytes = this.blobs.getOrInsert(content, this.blobs.size);
    if (executable) packed.executable = true;
    return packed;
  }
}

/** After this many sections that a file does not hold word for word, looking on would take quadratic time. */
const MOST_MISSES = 8;

function piecesOf(
  text: string,
  sections: readonly Section[],
  numbers: readonly number[],
): (string | number)[] {
  const pieces: (string | number)[] = [];
  let done = 0;
  let misses = 0;
  for (let index = 0; index < sections.length && misses < MOST_MISSES; index++) {
    const { body } = sections[index];
    const start = placeOf(body, text, done);
    if (start < 0) misses++;
    else {
      pieces.push(text.slice(done, start), numbers[index]);
      done = start + body.length;
    }
  }
  pieces.push(text.slice(done));
  return pieces;
}

/** A search for a long text is slow, so its usual places are tried first: at the end, and after a blank line. */
function placeOf(body: string, text: string, from: number): number {
  const isAt = (start: number): boolean => start >= from && text.slice(start, start + body.length) === body;
  return [text.length - body.length - 1, from + 2].find(isAt) ?? text.indexOf(body, from);
}

function emptyStored(): Stored {
  return { version: BASE_VERSION, sections: [], blobs: [], generated: {}, imported: {}, patches: {} };
}

function readStored(disk: Disk): Stored | undefined {
  const file = childOf(STATE_DIR, BASE_FILE);
  let stored: Stored | undefined;
  try {
    const bytes = disk.tree().bytes(file);
    if (!bytes) return undefined;
    stored = JSON.parse(new TextDecoder().decode(bytes));
    if (isSound(stored!)) return stored;
  } catch {
    // Reported below, like any other damage.
  }
  if (Number(stored?.version) > BASE_VERSION) {
    throw new RulesyncError("A newer Rulesync wrote this file", {
      file,
      hint: "Upgrade Rulesync, or delete the file",
    });
  }
  disk.context.warn(`${file} cannot be read and is ignored: \`import\` keeps both sides of what differs`);
  return undefined;
}

/** It may also throw, for a value of the wrong type. */
function isSound({ version, sections, blobs, generated, imported, patches }: Stored): boolean {
  const isSection = (at: number): boolean =>
    typeof sections[at].source === "string" && typeof sections[at].body === "string";
  const isPacked = ({ text = [], bytes, sections = [], ...rest }: Packed): boolean =>
    !("version" in rest) && sections.every(isSection) &&
    text.every((piece) => typeof piece === "string" || isSection(piece)) &&
    (bytes === undefined || typeof blobs[bytes] === "string");
  const isPatch = ({ path, data }: PatchArtifact): boolean => typeof path === "string" && isData(data);
  return version === BASE_VERSION &&
    [generated, ...Object.values(imported)].every((files) => Object.values(files).every(isPacked)) &&
    Object.values(patches).every((text) => JSON.parse(text).every(isPatch));
}

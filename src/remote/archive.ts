import { type TarHeader, unpackTar } from "modern-tar";
import { Buffer } from "node:buffer";
import { Readable } from "node:stream";
import { promisify } from "node:util";
import { gunzip } from "node:zlib";
import { messageOf, RulesyncError, systemCodeOf } from "../base/errors.ts";
import { type ListedFile, SOURCE_LIMITS } from "./origin.ts";

/** The files' own bytes, with room for their headers and padding. */
export const TAR_BYTES = SOURCE_LIMITS.bytes + SOURCE_LIMITS.files * 2048;

export type Archive = Map<string, ListedFile & { content: Uint8Array }>;

function pathOf({ name }: TarHeader): string {
  if (/^\/|(?:^|\/)\.\.(?:\/|$)/.test(name)) {
    throw new RulesyncError(`The archive holds a path that leads out of it: ${JSON.stringify(name)}`);
  }
  return name.split("/").filter((part) => part !== "" && part !== ".").slice(1).join("/");
}

function tooLarge(): RulesyncError {
  return new RulesyncError("The archive unpacks to more than the limit of 10,000 files or 100 MiB");
}

/** Entries go by their path below the archive's one top folder. A link's content is its target, as in Git. */
async function readEntries(
  tar: Uint8Array | ReadableStream<Uint8Array>,
  isWanted: (path: string) => boolean,
): Promise<Archive> {
  const total = { files: 0, bytes: 0 };
  const filter = (header: TarHeader): boolean => {
    if (header.type === "directory" || !isWanted(pathOf(header))) return false;
    total.files += 1;
    total.bytes += header.size;
    if (total.files > SOURCE_LIMITS.files || total.bytes > SOURCE_LIMITS.bytes) throw tooLarge();
    return true;
  };
  const archive: Archive = new Map();
  for (const { header, data } of await unpackTar(tar, { strict: true, filter })) {
    const { type, mode = 0, linkname = "" } = header;
    const path = pathOf(header);
    const content = data ?? Buffer.from(linkname);
    const kind = { executable: (mode & 0o100) !== 0, isRegular: type === "file", isLink: type === "symlink" };
    archive.set(path, { path, content, size: content.length, ...kind });
  }
  return archive;
}

/** All of a tar archive, gzipped or not. It stays in memory. */
export async function unpack(packed: Uint8Array): Promise<Archive> {
  try {
    const isGzipped = packed[0] === 0x1f && packed[1] === 0x8b;
    const tar = isGzipped ? await promisify(gunzip)(packed, { maxOutputLength: TAR_BYTES }) : packed;
    return await readEntries(tar, () => true);
  } catch (error) {
    if (error instanceof RulesyncError) throw error;
    if (systemCodeOf(error) === "ERR_BUFFER_TOO_LARGE") throw tooLarge();
    throw new RulesyncError(`The archive is damaged (${messageOf(error)})`);
  }
}

/** Some files of a gzipped archive of any size, as it arrives. The others are not kept. */
export function pickFrom(chunks: AsyncIterable<Uint8Array>, paths: ReadonlySet<string>): Promise<Archive> {
  const packed = Readable.toWeb(Readable.from(chunks)) as unknown as ReadableStream<BufferSource>;
  return readEntries(packed.pipeThrough(new DecompressionStream("gzip")), (path) => paths.has(path));
}

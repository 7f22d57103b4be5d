import { Buffer } from "node:buffer";
import * as v from "valibot";
import type { Data } from "../../base/data.ts";
import type { OtherFile } from "../../operations/files/other-files.ts";
import { fits, SHOWN_TOKENS, tokensOf } from "./overflow.ts";

const given = v.strictObject({
  name: v.string(),
  body: v.string(),
  encoding: v.optional(v.picklist(["utf-8", "base64"])),
  executable: v.optional(v.boolean()),
});

/** An entry that `get` gave without its body may be passed back, and leaves its file as it is. */
export const otherFilesSchema: v.GenericSchema<unknown, OtherFile[]> = v.pipe(
  v.array(v.unknown()),
  v.filterItems((file) => !v.is(v.object({ omitted: v.literal(true), body: v.optional(v.never()) }), file)),
  v.array(given) as v.GenericSchema<unknown[], OtherFile[]>,
);

/** A skill that is too long keeps its main text and every file's name, and the bodies of the smallest files. */
export function fitAttachments(item: Data, warn: (message: string) => void): Data {
  const files = (item.otherFiles ?? []) as OtherFile[];
  const isOneFile = item.body === undefined;
  if (files.length === 0 || isOneFile || fits(JSON.stringify(item))) return item;

  const shown = new Map<OtherFile, object>(files.map((file) => [file, withoutBody(file)]));
  let left = SHOWN_TOKENS - tokensOf({ ...item, otherFiles: [...shown.values()] });
  for (const file of files.toSorted((a, b) => a.body.length - b.body.length)) {
    left -= tokensOf(file.body);
    if (left < 0) break;
    shown.set(file, file);
  }
  warn(`The skill is too long to show whole. For an omitted file, get ${item.relativeDirPathFromCwd}/<name>`);
  return { ...item, otherFiles: [...shown.values()] };
}

function withoutBody({ name, body, encoding }: OtherFile): Data {
  return { name, bytes: Buffer.byteLength(body, encoding), omitted: true };
}

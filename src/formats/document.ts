import { type Data, isData, sameData } from "../base/data.ts";
import { type Position, RulesyncError } from "../base/errors.ts";
import { editJson, readJson, scanJson } from "./json.ts";
import { BOM, type KeyPath, offsetOf, positionAt, syntaxError, withoutBom } from "./syntax.ts";
import { editToml } from "./toml-edit.ts";
import { scanToml, tomlOffsetOf } from "./toml-syntax.ts";
import { readToml } from "./toml.ts";
import { admit, present } from "./values.ts";
import { editYaml } from "./yaml-edit.ts";
import { readYaml } from "./yaml-read.ts";
import { looksMisread, repairYaml } from "./yaml-repair.ts";
import { scanYaml } from "./yaml-syntax.ts";
import { CAUTIOUS, MINIMAL, type YamlStyle } from "./yaml-write.ts";

/** What differs between the formats. */
export interface Codec {
  /** The value, and the text as it was read: the same, or with some lines repaired. */
  read(text: string, file: string): { value: unknown; text: string };
  offsetOf(text: string, path: KeyPath): number | undefined;
  /** Ways to edit, the best first. */
  editors: readonly ((text: string, before: Data, after: Data, file: string) => string)[];
  omitsNull?: boolean;
}

function yamlCodec(style: YamlStyle, quotes: boolean): Codec {
  return {
    read: (original, file) => {
      try {
        const value = readYaml(original, file);
        if (!quotes || (typeof value !== "string" && !looksMisread(original))) {
          return { value, text: original };
        }
      } catch {
        // Whatever is still wrong after the repair is the fault worth naming.
      }
      const text = repairYaml(original, quotes);
      return { value: readYaml(text, file), text };
    },
    offsetOf: (text, path) => offsetOf(scanYaml(text), path),
    // A `|` block would swallow an indented comment or a blank line below it; quotes cannot.
    editors: [style, { ...style, avoidsBlocks: true }].map((each) => (text, before, after) =>
      editYaml(text, before, after, each)
    ),
  };
}

export const CODECS = {
  json: {
    read: (text, file) => ({ value: readJson(text, file), text }),
    offsetOf: (text, path) => offsetOf(scanJson(text, ""), path),
    editors: [editJson],
  },
  toml: {
    read: (text, file) => ({ value: readToml(text, file), text }),
    offsetOf: (text, path) => tomlOffsetOf(scanToml(`${text}\n`), path),
    editors: [editToml],
    omitsNull: true,
  },
  yaml: yamlCodec(MINIMAL, false),
  frontmatter: yamlCodec({ ...CAUTIOUS, omitsNull: false }, true),
} satisfies Record<string, Codec>;

export function readDocument(
  source: string,
  codec: Codec,
  file: string,
  refusesReserved?: boolean,
): { data: Data; text: string } {
  const { value = {}, text } = codec.read(withoutBom(source), file);
  if (!isData(value)) {
    const scalar = typeof value === "string" ? "text" : String(value);
    const found = Array.isArray(value) ? "a list" : scalar;
    throw syntaxError(text, text.search(/\S/), file, [
      `Expected keys with values at the top level, not ${found}`,
      "Give each value a key",
    ]);
  }
  const data = admit(value, {
    size: text.length,
    refusesReserved,
    refuse: ([reason, hint], path) => {
      throw new RulesyncError(reason, { file, hint, ...positionAt(text, codec.offsetOf(text, path) ?? 0) });
    },
  });
  return { data, text };
}

export function positionIn(source: string, codec: Codec, path: KeyPath): Position {
  const text = unlessRefused(() => readDocument(source, codec, "").text);
  const offset = text === undefined ? undefined : codec.offsetOf(text, path);
  return offset === undefined ? { line: 1 } : positionAt(text!, offset);
}

/** `text` ends in a line break. No edit is returned that does not read back as `data`. */
export function editDocument(
  source: string,
  read: { data: Data; text: string },
  data: Data,
  codec: Codec,
  file: string,
): string {
  const after = present(data, codec.omitsNull);
  const expected = admit(after, {
    size: Infinity,
    refuse: ([reason, hint]) => {
      throw new RulesyncError(reason, { file, hint });
    },
  });
  for (const editor of codec.editors) {
    const edited = editor(read.text, read.data, after, file);
    for (
      const text of read.text === source ? [edited] : [withoutRepairs(edited, read.text, source), edited]
    ) {
      if (unlessRefused(() => sameData(readDocument(text, codec, file).data, expected))) return text;
    }
  }
  throw new RulesyncError(
    "The file cannot be updated without changing other settings in it, so it was left as it is",
    {
      file,
      hint: "If it uses YAML anchors or merges, write out the values that they share",
    },
  );
}

/** Puts back, as they were typed, the lines that only a repair changed. */
function withoutRepairs(edited: string, repaired: string, source: string): string {
  const typed = source.split("\n");
  const originals = new Map(repaired.split("\n").map((line, index) => [line, typed[index]]));
  return edited.split("\n").map((line) => originals.get(line) ?? line).join("\n");
}

function unlessRefused<T>(attempt: () => T): T | undefined {
  try {
    return attempt();
  } catch (error) {
    if (!(error instanceof RulesyncError)) throw error;
  }
}

/** Runs `edit` on text with `\n` after every line, and gives the result the file's own mark and line endings. */
export function keepingLineEndings(source: string, edit: (text: string) => string): string {
  const isCrlf = source.includes("\r\n") && !/(?<!\r)\n/.test(source);
  const text = withoutBom(isCrlf ? source.replaceAll("\r\n", "\n") : source);
  const ended = text.endsWith("\n") ? text : `${text}\n`;
  let edited = edit(ended);
  if (edited === ended) return source;
  // A missing last line break stays missing, unless it could belong to the text of a YAML block.
  if (ended !== text && text.trim() && !/ [|>][-+\d]*\s*(?:#|$)/m.test(edited)) {
    edited = edited.replace(/\n$/, "");
  }
  return (source[0] === BOM ? BOM : "") + (isCrlf ? edited.replaceAll("\n", "\r\n") : edited);
}

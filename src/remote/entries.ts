// The parts of a baseline's single-file features that can be excluded and reviewed one by one.
import { asData, asList, asStrings, type Data, isData } from "../base/data.ts";
import type { KeyPath } from "../formats/syntax.ts";
import { asInSource } from "./scripts.ts";

export const DOCUMENT_FEATURES = ["mcp", "hooks", "permissions", "ignore"] as const;
export type DocumentName = typeof DOCUMENT_FEATURES[number];

/** A server, a hook, a permission, an ignore line, or a setting in a tool's block. */
export interface Entry {
  /** As `exclude` takes it, such as `permissions/bash/curl *`. It is the same in every tool's block. */
  id: string;
  /** Shorter names, and those of groups that hold it. */
  aliases?: string[];
  /** The tool's block that it stands in. */
  block?: string;
  isSetting?: boolean;
  path: KeyPath;
  value: unknown;
}

function servers(byName: Data): Entry[] {
  return Object.entries(byName).filter(([name]) => name !== "$schema")
    .map(([name, value]) => ({ id: `mcp/${name}`, aliases: [name], path: [name], value }));
}

function hooks(byEvent: Data): Entry[] {
  return Object.entries(byEvent).flatMap(([event, list]) =>
    asList(list).map((value, index) => {
      const { name, command, url, tool, prompt } = asData(value);
      const names = asStrings([name, command, url, tool, prompt]).map(asInSource);
      const [id = `hooks/${event}/${index + 1}`, ...others] = names.map((name) => `hooks/${event}/${name}`);
      return { id, aliases: [...others, `hooks/${event}`], path: [event, index], value };
    })
  );
}

/** No alias stands for a whole category, so that each restriction is lifted by name. */
function permissions(byCategory: Data): Entry[] {
  return Object.entries(byCategory).flatMap(([category, rules]): Entry[] => {
    if (!isData(rules)) return [{ id: `permissions/${category}`, path: [category], value: rules }];
    return Object.entries(rules).map(([pattern, value]) => ({
      id: `permissions/${category}/${pattern}`,
      path: [category, pattern],
      value,
    }));
  });
}

/** The key that holds a feature's entries, at the top of its file and in each tool's block. */
const COLLECTIONS = {
  mcp: { key: "mcpServers", read: servers },
  hooks: { key: "hooks", read: hooks },
  permissions: { key: "permission", read: permissions },
};

function ignoreLines(data: Data): Entry[] {
  return asStrings(data.lines).flatMap((line, index) => {
    const value = line.trim();
    return value === "" || value[0] === "#" ? [] : [{ id: `ignore/${value}`, path: ["lines", index], value }];
  });
}

export function entriesOf(feature: DocumentName, data: Data): Entry[] {
  if (feature === "ignore") return ignoreLines(data);
  const { key, read } = COLLECTIONS[feature];
  const inBlock = (block: string, name: string, value: unknown): Entry[] => {
    if (name !== key) {
      return [{ id: `${feature}/${block}.${name}`, isSetting: true, path: [block, name], value }];
    }
    return read(asData(value)).map((entry) => ({ ...entry, block, path: [block, key, ...entry.path] }));
  };
  return Object.entries(data).flatMap(([name, value]) => {
    if (name === key) return read(asData(value)).map((entry) => ({ ...entry, path: [key, ...entry.path] }));
    return Object.entries(asData(value)).flatMap(([inner, setting]) => inBlock(name, inner, setting));
  });
}

/** Takes entries out of `data`, which they were read from. */
export function removeEntries(data: Data, entries: readonly Entry[]): void {
  // From the end, so that the places of earlier items in a list hold.
  for (const { path } of entries.toReversed()) {
    const holder = path.slice(0, -1).reduce<unknown>((value, key) => (value as Data)[key], data);
    const key = path.at(-1)!;
    if (Array.isArray(holder)) holder.splice(Number(key), 1);
    else delete (holder as Data)[key];
  }
}

import { FEATURE_NAMES } from "../config/features.ts";
import { FEATURES } from "../features/mod.ts";
import { nearMiss } from "../features/slips.ts";
import type { Entry, Tree } from "../host/tree.ts";
import type { Skipped } from "./source-files.ts";

const FRONTMATTER_START = new TextEncoder().encode("---");

/** What stands at the top of a source tree under a name that is nearly one that is read. */
export function strayEntries(tree: Tree): Skipped[] {
  const folders: string[] = [];
  const spellings: (readonly string[])[] = [];
  for (const name of FEATURE_NAMES) {
    const feature = FEATURES[name];
    if (feature.kind === "items") folders.push(name);
    else spellings.push(feature.files);
  }
  const entries = tree.list("");
  return entries.flatMap((entry) =>
    (entry.kind === "dir" ? strayFolder(entry, folders) : strayFile(tree, entry, spellings)) ?? []
  );
}

function misnamed(path: string, meant: string): Skipped {
  return { path, reason: "Skipped, since nothing reads this name", hint: `Rename it to ${meant}` };
}

function strayFolder({ name }: Entry, folders: readonly string[]): Skipped | undefined {
  const meant = name === "agents" ? "subagents" : nearMiss(name, folders);
  return meant ? misnamed(name, meant) : undefined;
}

/** `hooks` for `hooks.yaml`, and `ignore` for `.aiignore`. A further ending, as in `.json.example`, stays. */
function stemOf(name: string): string {
  return name.replace(/\.(?:jsonc?|json5|ya?ml|toml|txt)$/i, "").replace(/^\.?(?:ai|rulesync)?/, "");
}

function strayFile(tree: Tree, { name, kind }: Entry, spellings: (readonly string[])[]): Skipped | undefined {
  const own = spellings.find((names) => names.includes(name));
  if (own) {
    const winner = own.find((other) => tree.kind(other));
    if (winner === name || tree.real(winner!) === tree.real(name)) return undefined;
    return { path: name, reason: `Skipped, since ${winner} is read in its place`, hint: "Merge the two" };
  }
  if (/\.md$/i.test(name) && kind === "file") {
    const bytes = tree.bytes(name)!;
    if (!FRONTMATTER_START.every((byte, index) => bytes[index] === byte)) return undefined;
    return {
      path: name,
      reason: "Skipped, since it is in no feature's folder",
      hint: "Move it, as into rules/",
    };
  }
  const stem = stemOf(name);
  const meant = spellings.find(([first]) => stem === stemOf(first) || nearMiss(stem, [stemOf(first)]));
  return meant && misnamed(name, meant[0]);
}

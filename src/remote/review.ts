// Tells what an install adds, changes and removes, in the terms of `exclude`.
import { Buffer } from "node:buffer";
import { type Data, sameData } from "../base/data.ts";
import { RulesyncError } from "../base/errors.ts";
import { childOf } from "../base/paths.ts";
import { parseData } from "../formats/data.ts";
import { documentFeature } from "./baseline.ts";
import { DOCUMENT_FEATURES, type DocumentName, entriesOf, type Entry } from "./entries.ts";
import type { FileContent } from "./origin.ts";
import { SCRIPTS_DIR } from "./scripts.ts";

/** One installed item. A side with no files does not have it. */
export interface Comparison {
  source: string;
  id: string;
  /** Where it is installed, which its files' paths start from. */
  path: string;
  isTree?: boolean;
  before: readonly FileContent[];
  after: readonly FileContent[];
}

export interface FileChange {
  /** Below the item. */
  path: string;
  label: string;
  before?: Uint8Array;
  content: Uint8Array | null;
  executable?: boolean;
}

type Effect = "runs" | "grants";

export interface ReviewedChange {
  source: string;
  change: "added" | "changed" | "removed";
  item: string;
  /** Whether it runs a program, and whether it gives access or lifts a restriction. */
  effects: Effect[];
  detail?: string;
}

type Finding = Omit<ReviewedChange, "source">;

const SCRIPT_NAME = /\.(?:(?:ba|z)?sh|ps1|bat|cmd|[cm]?[jt]s|py|rb|pl)$/;
/** A frontmatter key with programs, or a command whose output goes into the prompt. */
const RUNNING_TEXT = /^\s*["']?(?:hooks|mcp-?servers)["']?\s*:|!`[^`\n]+`|^```!|!\{[^}\n]+\}/im;
const GRANTING_TEXT = /^\s*["']?(?:allowed[-_]?tools|tools|permission(?:s|-?mode)?)["']?\s*:/im;
const STRICTNESS = ["allow", undefined, "ask", "deny"];

const decoder = new TextDecoder();

export function fileChanges({ path: base, before, after }: Comparison): FileChange[] {
  const [old, now] = [before, after].map((files) => new Map(files.map((file) => [file.path, file])));
  return [...new Set([...old.keys(), ...now.keys()])].sort().flatMap((path) => {
    const before = old.get(path)?.content;
    const { content = null, executable } = now.get(path) ?? {};
    if (before && content && Buffer.compare(before, content) === 0) return [];
    return { path, label: childOf(base, path), before, content, executable };
  });
}

function changeOf(wasThere: unknown, isThere: unknown): Finding["change"] {
  if (!wasThere) return "added";
  return isThere ? "changed" : "removed";
}

function effectsOf(files: readonly FileChange[]): Effect[] {
  const present = files.filter(({ content }) => content);
  const texts = present.filter(({ label }) => /\.md$/i.test(label)).map(({ content }) =>
    decoder.decode(content!)
  );
  const runs = present.some(({ label, executable }) => executable || SCRIPT_NAME.test(label)) ||
    texts.some((text) => RUNNING_TEXT.test(text));
  const effects: Effect[] = runs ? ["runs"] : [];
  return texts.some((text) => GRANTING_TEXT.test(text)) ? [...effects, "grants"] : effects;
}

/** An installed file that was edited may not parse, and then counts as empty. */
function entriesIn(feature: DocumentName, content: Uint8Array | null | undefined): Map<string, Entry[]> {
  let data: Data = {};
  try {
    if (content) data = parseData(decoder.decode(content), documentFeature(feature).format, feature);
  } catch (error) {
    if (!(error instanceof RulesyncError)) throw error;
  }
  return Map.groupBy(entriesOf(feature, data), ({ id, block }) => block ? `${id} (for ${block})` : id);
}

function effectsOfEntry(feature: DocumentName, before?: Entry, after?: Entry): Effect[] {
  const { isSetting, value } = (after ?? before)!;
  if (feature === "mcp" || feature === "hooks") return after ? ["runs"] : [];
  if (feature === "ignore") return String(value).startsWith("!") === Boolean(after) ? ["grants"] : [];
  const [was, is] = [before, after].map((entry) => STRICTNESS.indexOf(entry?.value as string));
  // A tool's own setting may loosen anything.
  return isSetting || is < was || (is === was && is === -1) ? ["grants"] : [];
}

function describe(entry: Entry | undefined): string[] {
  if (!entry || entry.id.startsWith("ignore/")) return [];
  if (typeof entry.value === "string") return [entry.value];
  const { command, args, url } = Object(entry.value);
  const call = [command, args, url].flat().filter((word) => word !== undefined).join(" ");
  return call && entry.id.startsWith("mcp/") ? [call] : [];
}

function reviewDocument(feature: DocumentName, file: FileChange): Finding[] {
  const [old, now] = [file.before, file.content].map((content) => entriesIn(feature, content));
  const findings = [...new Set([...old.keys(), ...now.keys()])].flatMap((item): Finding[] => {
    const [before, after] = [old.get(item), now.get(item)];
    if (sameData(before?.map(({ value }) => value), after?.map(({ value }) => value))) return [];
    const detail = [...new Set([...describe(before?.[0]), ...describe(after?.[0])])].join(" -> ");
    const effects = effectsOfEntry(feature, before?.[0], after?.[0]);
    return [{ change: changeOf(before, after), item, effects, ...detail && { detail } }];
  });
  if (findings.length > 0) return findings;
  return [{ change: changeOf(file.before, file.content), item: file.path, effects: [] }];
}

function reviewTreeFile(file: FileChange): Finding[] {
  const feature = DOCUMENT_FEATURES.find((name) => documentFeature(name).files[0] === file.path);
  if (feature) return reviewDocument(feature, file);
  const change = changeOf(file.before, file.content);
  if (!file.path.startsWith(`${SCRIPTS_DIR}/`)) {
    return [{ change, item: file.path.replace(/\.md$/, ""), effects: effectsOf([file]) }];
  }
  return [{ change, item: file.path, effects: file.content ? ["runs"] : [] }];
}

export function review(comparison: Comparison): ReviewedChange[] {
  const { source, id, isTree, before, after } = comparison;
  const files = fileChanges(comparison);
  if (files.length === 0) return [];
  if (isTree) return files.flatMap(reviewTreeFile).map((finding) => ({ source, ...finding }));
  return [{ source, change: changeOf(before.length, after.length), item: id, effects: effectsOf(files) }];
}

// The files by which a tool with an import syntax brings in the shared ones.
import { childOf, nameOf, parentOf } from "../../base/paths.ts";
import type { Artifact, FileArtifact } from "../../features/artifact.ts";
import type { Rule } from "../../features/rules/mod.ts";
import { findReferences } from "../../formats/markdown-links.ts";
import { SHARED_ROOT } from "../../targets/shared-places.ts";
import { alsoRead } from "./member.ts";
import { importsNested } from "./rule-plan.ts";
import { isLinkedTo, readsNested, type Tool } from "./rule-readers.ts";

const IMPORT_LINE = /^@(?:\.\.\/)*([^\s/]+)(?:\n+|$)/;

/** Another tool that reads both files and follows the import would get the text twice, so the import moves. */
export function importFileOf({ layout: { root, fallbacks = [] } }: Tool, tools: readonly Tool[]): string {
  const isDoubling = (other: Tool): boolean =>
    other.way !== undefined && Boolean(other.loading.expandsImports) &&
    alsoRead(other, "rules").includes(root!);
  return tools.some(isDoubling) ? fallbacks[0] ?? root! : root!;
}

/** The tool's own files, and for each shared file that it does not find by itself, one that leads there. */
export function withImports(
  tool: Tool,
  tools: readonly Tool[],
  own: readonly Artifact[],
  shared: readonly FileArtifact[],
): Artifact[] {
  const files = new Map(own.map((artifact) => [artifact.path, artifact]));
  for (const target of shared) {
    const lead = target.path === SHARED_ROOT ? rootLead(tool, tools) : nestedLead(tool, tools, target);
    if (!lead || isLinkedTo(tool, lead.path, target.path)) continue;
    files.set(lead.path, joined(lead, files.get(lead.path) as FileArtifact | undefined));
  }
  return [...files.values()];
}

function rootLead(tool: Tool, tools: readonly Tool[]): FileArtifact | undefined {
  if (tool.way !== "imports") return undefined;
  const path = importFileOf(tool, tools);
  return { path, content: `@${"../".repeat(path.split("/").length - 1)}${SHARED_ROOT}\n` };
}

function nestedLead(tool: Tool, tools: readonly Tool[], target: FileArtifact): FileArtifact | undefined {
  const fallsBack = tool.at.options.includeRoot === false;
  if (nameOf(target.path) !== SHARED_ROOT || !importsNested(tool) || fallsBack) return undefined;
  const { file } = tool.layout.nested!;
  const path = childOf(parentOf(target.path), file);
  // A tool that reads both would follow an import, and loads only one of two copies.
  const needsCopy = tools.some((other) =>
    other.loading.skipsCopies && other.loading.expandsImports && readsNested(other, file)
  );
  return needsCopy ? { ...target, path } : { path, content: `@${SHARED_ROOT}\n` };
}

function joined(lead: FileArtifact, own: FileArtifact | undefined): FileArtifact {
  if (!own) return lead;
  const hasImport = findReferences(own.content as string).some(({ kind, path }) =>
    kind === "mention" && path.replace(/^\.\//, "") === SHARED_ROOT
  );
  if (hasImport) return own;
  return {
    ...own,
    content: `${lead.content}\n${own.content}`,
    sources: [...lead.sources ?? [], ...own.sources ?? []],
  };
}

/** The line is ours, and no part of a rule. */
export function withoutImport({ loading }: Tool, rule: Rule): Rule {
  const [line, name] = loading.expandsImports ? IMPORT_LINE.exec(rule.body) ?? [] : [];
  return name === SHARED_ROOT ? { ...rule, body: rule.body.slice(line!.length) } : rule;
}

// The tools' Markdown files that may become sources.
import { childOf, isWithin, parentOf, upwardFrom } from "../../base/paths.ts";
import { findCredentialsInText } from "../../features/credentials.ts";
import type { Item } from "../../features/feature.ts";
import { SILENT } from "../../features/notes.ts";
import { escapeGlob, globWithin } from "../../features/package-scope.ts";
import { activationOf, globBelow } from "../../features/rules/activation.ts";
import type { Rule } from "../../features/rules/mod.ts";
import { subfoldersWith } from "../../features/rules/subfolders.ts";
import type { Tree } from "../../host/tree.ts";
import { bind, type Binding } from "../emit.ts";
import { ingest } from "../import/ingest.ts";
import type { Project } from "../project.ts";
import { isCommon, plainStage, type Survey } from "./detect.ts";
import { type Leftovers, REASONS } from "./leftovers.ts";

/** One file, as one tool reads it. */
export interface Find {
  binding: Binding;
  item: Item;
  /** From the top of the project. */
  path: string;
  real: string;
}

export function findsOf(project: Project, surveys: readonly Survey[], leftovers: Leftovers): Find[] {
  const tree = project.disk.tree();
  const isWritten = (path: string): boolean => surveys.some(({ files }) => files.get(path));
  const finds = surveys.flatMap(({ readings }) => readings).flatMap(({ binding, source, files }) => {
    // A tool may also read another's files, which are that other's to keep.
    const items = (Array.isArray(source) ? source : []).filter(({ source }) =>
      files.get(source) || !isWritten(source)
    );
    return [...items, ...nestedRules(project, binding)].map((item) => ({
      binding,
      item,
      path: item.source,
      real: tree.real(item.source),
    }));
  });
  const objections = new Map<string, string | undefined>();
  return finds.filter((find) => {
    const reason = objections.getOrInsertComputed(find.real, () => objectionTo(find, tree));
    if (reason) leftovers.note(find.path, reason);
    return !reason;
  });
}

function objectionTo({ item, real }: Find, tree: Tree): string | undefined {
  const top = tree.real("");
  if (!isWithin(top, real)) return REASONS.outside;
  const folders = upwardFrom(parentOf(real)).filter((folder) => folder !== top && isWithin(top, folder));
  if (folders.some((folder) => tree.kind(childOf(folder, ".git")))) return REASONS.otherProject;
  const attachments = (item.files ?? []).map(({ content }) => content).filter((bytes) => !bytes.includes(0));
  const decoder = new TextDecoder();
  const texts = [tree.bytes(item.source)!, ...attachments].map((bytes) => decoder.decode(bytes));
  return texts.some((text) => findCredentialsInText(text).length > 0) ? REASONS.credential : undefined;
}

/** The rules in copies of the tool's rule folder further down, such as a package's. */
function nestedRules(project: Project, { job, adapter, at }: Binding): Item[] {
  const folder = adapter.claims.find(({ kind, path }) => kind === "folder" && path.includes("/"))?.path;
  if (job.feature !== "rules" || !folder || isCommon(folder)) return [];
  return subfoldersWith(at.tree, folder.split("/")[0], "dir").flatMap((subfolder) => {
    const place = childOf(subfolder, folder);
    if (at.tree.kind(place) !== "dir") return [];
    const binding = bind(plainStage(project), { ...job, root: childOf(job.root, subfolder) })!;
    const rules = ingest(binding, SILENT).source as Rule[] ?? [];
    return rules.filter(({ source }) => isWithin(place, source)).map((rule) => limitedTo(subfolder, rule));
  });
}

/** The tool's own block stays as it is, since its file stays in the subfolder. */
function limitedTo(subfolder: string, rule: Rule): Rule {
  const { when, globs } = activationOf(rule);
  const limits = when === "always"
    ? [globBelow(escapeGlob(subfolder))]
    : globs.map((glob) => globWithin(subfolder, glob));
  const name = `${subfolder.replaceAll("/", "-")}-${rule.name}`;
  return { ...rule, name, frontmatter: { ...rule.frontmatter, globs: limits } };
}

import { asData, asText, unique } from "../../base/data.ts";
import { RulesyncError } from "../../base/errors.ts";
import { childOf, isWithin, nameOf, parentOf, resolve, shorten } from "../../base/paths.ts";
import { nearest } from "../../base/words.ts";
import { findReferences, type Reference } from "../../formats/markdown-links.ts";
import type { Tree } from "../../host/tree.ts";
import type { Checkup } from "./checkup.ts";
import { type Diagnostic, sourceWarning } from "./diagnostic.ts";
import type { SourceText } from "./texts.ts";

const PLACEHOLDER = /[$%{}<>*|]|\.\.\.|…|(?:^|\/)path\/to\/|^~|^www\./;
const HAS_ENDING = /\.[A-Za-z]\w{0,9}$/;
const DOCUMENT_ENDING = /\.(?:md|mdc|mdx|txt)$/i;
const LINE_NUMBER = /:\d+(?:[-:]\d+)?$/;

/** Links and `@` paths that lead nowhere, from any folder that a tool or a reader might start in. */
export function deadLinks(checkup: Checkup, text: SourceText): Diagnostic[] {
  if (!text.isMarkdown || text.source.isInstalled) return [];
  const { tree } = text.source;
  const isThere = (place: string): boolean => exists(checkup, tree, place);
  return findReferences(text.text).flatMap((reference) => {
    const places = placesOf(checkup, text, reference);
    if (places.length === 0 || places.some(isThere)) return [];
    const more = placesFromOutputs(checkup, text, reference);
    if (!more || more.some(isThere) || [...places, ...more].some((place) => checkup.isExpected(place))) {
      return [];
    }
    const shown = reference.kind === "mention" ? `@${reference.path}` : `The link to ${reference.path}`;
    const meant = places.map((place) => nameBeside(checkup, tree, place)).find(Boolean);
    return sourceWarning(text.file, reference, {
      code: "dead-link",
      reason: `${shown} leads to no file`,
      hint: meant
        ? `Did you mean ${childOf(parentOf(reference.path), meant)}?`
        : "Fix the path, or add the file",
    });
  });
}

/** The absolute paths that a reference may mean. None for one that cannot be judged here. */
function placesOf(checkup: Checkup, { source, path: holder }: SourceText, reference: Reference): string[] {
  const path = reference.path.replace(LINE_NUMBER, "");
  if (!isPath(checkup.root, reference.kind, path)) return [];
  const { tree, data, feature } = source;
  const folderOf = (file: string): string => parentOf(resolve(tree.root, file));
  const isInSkill = feature === "skills" && isWithin(folderOf(source.path), resolve(folderOf(holder), path));
  // Sources for the home folder serve many projects.
  if (checkup.project?.global && !isInSkill) return [];
  const subproject = asText(asData(data.agentsmd).subprojectPath);
  const roots = checkup.outputRoots.flatMap((root) => subproject ? [root, resolve(root, subproject)] : root);
  const starts = [folderOf(holder), folderOf(source.path), ...roots, parentOf(tree.root)];
  const places = unique(starts.map((start) => resolve(start, path.replace(/^\//, ""))));
  const isOwn = (place: string): boolean => isWithin(checkup.root.root, place) || isWithin(tree.root, place);
  // What lies beside the checkout differs from one machine to the next.
  return isOwn(places[0]) ? places.filter(isOwn) : [];
}

/** Text that was adopted from a tool's folder still points from there. `undefined` when that cannot be told. */
function placesFromOutputs(
  checkup: Checkup,
  { source, path }: SourceText,
  reference: Reference,
): string[] | undefined {
  if (!checkup.plan) return reference.path.includes("../") ? undefined : [];
  const below = shorten(parentOf(source.path), parentOf(path));
  const typed = reference.path.replace(LINE_NUMBER, "");
  return checkup.outputFoldersOf(source.file)
    .map((folder) => resolve(folder, below, typed))
    .filter((place) => isWithin(checkup.root.root, place));
}

/** `[text](url)`, a site's `/docs/page`, `@types/node` and `@someone` name no file. */
function isPath(project: Tree, kind: Reference["kind"], path: string): boolean {
  if (PLACEHOLDER.test(path)) return false;
  if (/^\.\.?\//.test(path)) return true;
  const [first, second] = path.replace(/^\//, "").split("/");
  const isInProject = second !== undefined && project.list("").some(({ name }) => name === first);
  if (path[0] === "/") return isInProject && HAS_ENDING.test(path);
  if (kind === "link") return isInProject || HAS_ENDING.test(path);
  return DOCUMENT_ENDING.test(path) || (isInProject && HAS_ENDING.test(path));
}

/** `undefined` where the answer cannot be had, as behind a link that leaves the project. */
function inspect<T>(
  { root }: Checkup,
  sources: Tree,
  place: string,
  ask: (tree: Tree, path: string) => T,
): T | undefined {
  const tree = isWithin(sources.root, place) ? sources : root;
  try {
    return ask(tree, shorten(tree.root, place));
  } catch (error) {
    if (!(error instanceof RulesyncError)) throw error;
  }
}

function exists(checkup: Checkup, sources: Tree, place: string): boolean {
  return inspect(checkup, sources, place, (tree, path) => tree.kind(path) !== undefined) ?? true;
}

function nameBeside(checkup: Checkup, sources: Tree, place: string): string | undefined {
  const entries = inspect(checkup, sources, parentOf(place), (tree, dir) => tree.list(dir)) ?? [];
  return nearest(nameOf(place), entries.map(({ name }) => name), 2);
}

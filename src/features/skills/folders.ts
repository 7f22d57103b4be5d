import { asData, type Data } from "../../base/data.ts";
import { childOf, foldName, isPlainPath } from "../../base/paths.ts";
import { listed } from "../../base/words.ts";
import { parseMarkdown, renderMarkdown } from "../../formats/markdown.ts";
import { readText } from "../../host/tree.ts";
import type { Adapter, IngestContext, Notes, Place } from "../adapter.ts";
import type { Claim, FileArtifact } from "../artifact.ts";
import { firstOfEachName } from "../markdown-files.ts";
import { readAttachments, SKILL_FILE } from "./attachments.ts";
import { frontmatterWriter, type SkillDialect, sourceFrontmatter } from "./dialect.ts";
import { completed, MANUAL_ONLY, type Skill } from "./mod.ts";

export interface SkillFolders extends SkillDialect {
  dir: string;
  /** Other folders that the tool loads skills from, by precedence. Only `import` reads them. */
  alsoReads?: readonly string[];
  /** The tool wants each folder named as its skill's `name`. */
  folderFollowsName?: boolean;
  /** The tool reads no value that spans lines. */
  oneLine?: boolean;
  /** The tool can keep a skill manual-only, though not by a listed field. */
  encodesManualOnly?: boolean;
  /** Whether a folder in `dir` is another feature's, so that it is neither imported nor swept. */
  isForeign?(folder: string): boolean;
  /** Why the tool may not load a skill, as in "its name is reserved". The skill is written all the same. */
  objection?(skill: Skill): string | undefined;
}

/** The folder that many tools share, in a project and in the home folder. */
export const SHARED_SKILLS = ".agents/skills";

/** Skills as `<dir>/<name>/SKILL.md`, each with its other files. */
export function skillFolders(at: Place, options: SkillFolders): Adapter<"skills"> {
  const { dir, alsoReads = [], isForeign } = options;
  const holds = (path: string): boolean => path.includes("/") && !isForeign?.(path.split("/", 1)[0]);
  return {
    claims: [
      { kind: "folder", path: dir, holds },
      ...alsoReads.map((path): Claim => ({ kind: "folder", path, importOnly: true })),
    ],
    fields: options.fields?.filter((key) => key !== "*"),
    emit: (skills, notes) => emitSkills(skills, at, options, notes),
    ingest: (context) =>
      firstOfEachName([dir, ...alsoReads].flatMap((root) => readSkills(at, root, options, context)), context),
  };
}

// Most skills are a name and a description for every tool, so that text is made once.
const plainTexts = new WeakMap<Skill, string>();

function textOf(skill: Skill, frontmatter: Data, oneLine: boolean | undefined): string {
  if (oneLine) return renderMarkdown(frontmatter, skill.body, { oneLine });
  const { name, description } = skill.frontmatter;
  const isPlain = Object.keys(frontmatter).length === 2 && frontmatter.name === name &&
    frontmatter.description === description;
  if (!isPlain) return renderMarkdown(frontmatter, skill.body);
  if (!plainTexts.has(skill)) plainTexts.set(skill, renderMarkdown(frontmatter, skill.body));
  return plainTexts.get(skill)!;
}

function emitSkills(skills: Skill[], at: Place, options: SkillFolders, notes: Notes): FileArtifact[] {
  const { dir, fields = [], block = at.block, encode, objection, oneLine } = options;
  const write = frontmatterWriter(fields, block);
  const folders = options.folderFollowsName ? foldersByName(skills, notes) : undefined;
  const artifacts: FileArtifact[] = [];
  for (const skill of skills) {
    const folder = folders?.get(skill) ?? skill.name;
    const written = { frontmatter: write(skill), files: skill.files ?? [] };
    if (folders) written.frontmatter.name = folder;
    encode?.(written, skill);
    const sources = [skill.source];
    const base = `${dir}/${folder}/`;
    artifacts.push({
      path: base + SKILL_FILE,
      content: textOf(skill, written.frontmatter, oneLine),
      sources,
    });
    for (const { path, content, executable } of written.files) {
      artifacts.push({ path: base + path, content, executable, sources });
    }
  }
  if (!options.encodesManualOnly && !fields.includes(MANUAL_ONLY)) {
    const widened = skills.filter(({ frontmatter }) =>
      frontmatter[MANUAL_ONLY] && asData(frontmatter[block])[MANUAL_ONLY] === undefined
    );
    if (widened.length > 0) {
      notes.note("widened", `Has no manual-only skills, so the model may start: ${namesOf(widened)}`);
    }
  }
  for (const [reason, group] of objection ? Map.groupBy(skills, objection) : []) {
    if (reason) notes.note("notice", `May not load a skill when ${reason}: ${namesOf(group)}`);
  }
  return artifacts;
}

export function namesOf(skills: readonly Skill[]): string {
  return listed(skills.map(({ name }) => name));
}

/** A skill keeps its own folder's name where its `name` is taken or cannot be a folder. */
function foldersByName(skills: readonly Skill[], notes: Notes): Map<Skill, string> {
  const owners = new Map(skills.map((skill) => [foldName(skill.name), skill]));
  const folders = new Map<Skill, string>();
  for (const skill of skills) {
    const name = skill.frontmatter.name ?? skill.name;
    const isFree = (owners.get(foldName(name)) ?? skill) === skill;
    if (!isFree || !isPlainPath(name) || /^\.|[/<>:"|?*]/.test(name)) continue;
    owners.set(foldName(name), skill);
    folders.set(skill, name);
  }
  const renamed = skills.filter((skill) => !folders.has(skill));
  if (renamed.length > 0) {
    notes.note(
      "notice",
      `Named after their folders, since "name" is taken or no folder name: ${namesOf(renamed)}`,
    );
  }
  return folders;
}

/** One skill of a tool. `folder` holds its other files, if it has a folder. */
export function readSkill(
  at: Place,
  { name, path, folder }: { name: string; path: string; folder?: string },
  options: SkillDialect,
  notes: Notes,
): Skill {
  const source = at.tree.label(path);
  const { frontmatter, body } = parseMarkdown(readText(at.tree, path)!, source);
  const found = { frontmatter, files: folder ? readAttachments(at.tree, folder, notes) : [] };
  const canonical = sourceFrontmatter(at, found, options, source);
  canonical.description ??= options.describe?.(body) || undefined;
  return completed({ name, source, frontmatter: canonical, body, files: found.files });
}

/** The skills in the folders directly below one root. */
export function readSkills(at: Place, root: string, options: SkillFolders, context: IngestContext): Skill[] {
  const { tree } = at;
  const folders = context.attempt(() => tree.list(root)) ?? [];
  return folders.filter(({ name, kind }) => kind !== "file" && name[0] !== ".").flatMap(({ name }) =>
    context.attempt(() => {
      if (root === options.dir && options.isForeign?.(name)) return undefined;
      const folder = childOf(root, name);
      const entries = tree.list(folder);
      const main = entries.find((entry) => foldName(entry.name) === foldName(SKILL_FILE));
      if (main) return readSkill(at, { name, path: childOf(folder, main.name), folder }, options, context);
      if (entries.length > 0) {
        context.note("notice", `${tree.label(folder)} is not imported, since it has no ${SKILL_FILE}`);
      }
    }) ?? []
  );
}

import { Buffer } from "node:buffer";
import {
  type FileArtifact,
  foldName,
  nameFiles,
  noteNames,
  type Notes,
  type OwnCode,
  type Skill,
  toBytes,
} from "../kit.ts";
import { facetStem, facetText } from "./facets.ts";

/** All skills' files share one folder. One whose place is taken goes into a folder named after its skill. */
function knowledgeFiles(dir: string, skills: Skill[], notes: Notes): FileArtifact[] {
  const named = nameFiles(skills, { stem: facetStem }, notes);
  const files = new Map<string, FileArtifact>();
  const add = (path: string, { source }: Skill, file: Omit<FileArtifact, "path">): unknown =>
    files.set(foldName(path), { ...file, path: `${dir}/${path}`, sources: [source] });
  for (const { item, stem } of named) add(`${stem}.md`, item, { content: facetText(item) });
  const moved: string[] = [];
  for (const { item, stem } of named.reverse()) {
    for (const file of item.files ?? []) {
      let { path } = file;
      const rival = files.get(foldName(path));
      if (rival && Buffer.compare(toBytes(rival.content), file.content) === 0) continue;
      while (files.has(foldName(path))) path = `${stem}/${path}`;
      if (rival) moved.push(path);
      add(path, item, file);
    }
  }
  noteNames(notes, "notice", "Skills share a file name, so these moved", moved);
  return [...files.values()];
}

export const knowledge: OwnCode<"skills"> = (_at, { dir }) => ({
  claims: [
    // Hand-written knowledge lives in subfolders, so only what could be a skill's own file is swept.
    { kind: "folder", path: dir, holds: (path) => /^[\w.-]+\.md$/.test(path) },
    { kind: "folder", path: dir, borrowed: true },
  ],
  emit: (skills, notes) => knowledgeFiles(dir, skills, notes),
  // A facet has no frontmatter to make a skill from.
  ingest: () => undefined,
});

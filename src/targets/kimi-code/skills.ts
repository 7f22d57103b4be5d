import {
  childOf,
  type Data,
  defined,
  firstOfEachName,
  type IngestContext,
  kebabCase,
  MANUAL_ONLY,
  type OwnCode,
  type Place,
  readFlag,
  readSkill,
  readSkills,
  type Skill,
  type SkillFolders,
  skillFolders,
  skillOptions,
  type ToolSkill,
} from "../kit.ts";

export function writeSkillFlag(written: ToolSkill, skill: Skill): void {
  const { name, description } = written.frontmatter;
  const disableModelInvocation = skill.frontmatter[MANUAL_ONLY];
  written.frontmatter = defined({ name, description, disableModelInvocation, ...written.frontmatter });
}

export function readSkillFlag({ frontmatter }: ToolSkill, shared: Data): void {
  const isManual = readFlag(frontmatter.disableModelInvocation);
  if (isManual !== undefined) shared[MANUAL_ONLY] = isManual;
}

/** Skills that are a single file. Kimi describes one by its first line, unless it has a description. */
function flatSkills(at: Place, root: string, options: SkillFolders, context: IngestContext): Skill[] {
  const describe = (body: string): string => body.split("\n", 1)[0].trim().slice(0, 240);
  const files = at.tree.list(root).filter(({ name, kind }) => kind === "file" && /^[^.].*\.md$/i.test(name));
  return files.flatMap(({ name }) => {
    const file = { name: name.slice(0, -3), path: childOf(root, name) };
    return context.attempt(() => readSkill(at, file, { ...options, describe }, context)) ?? [];
  });
}

/** Kimi knows a skill by its `name` in lower case, whatever its folder. */
function byLogicalName(skill: Skill): Skill {
  const name = String(skill.frontmatter.name).toLowerCase();
  const escaped = encodeURIComponent(name.replace(/\p{Cs}/gu, "-")).replaceAll("*", "%2A");
  return { ...skill, name: name === kebabCase(name, "") ? name : `kimi-${escaped}` };
}

export const withFlatSkills: OwnCode<"skills"> = (at, declared) => {
  const options = skillOptions(declared);
  return {
    ...skillFolders(at, options),
    ingest(context) {
      const found = [options.dir, ...options.alsoReads ?? []].flatMap((root) => [
        ...readSkills(at, root, options, context),
        ...flatSkills(at, root, options, context),
      ]);
      return firstOfEachName(found.map(byLogicalName), context);
    },
  };
};

import {
  type Adapter,
  asData,
  type Declarations,
  firstOfEachName,
  type IngestContext,
  nameOf,
  noteNames,
  type OwnCode,
  parentOf,
  type Place,
  readSkills,
  SCHEDULED,
  type Skill,
  type SkillFolders,
  skillFolders,
  skillOptions,
  subfoldersWith,
} from "../kit.ts";

const isScheduled = ({ frontmatter }: Skill): boolean => asData(frontmatter.claudecode)[SCHEDULED] === true;
const isPlain = (skill: Skill): boolean => !isScheduled(skill);

function optionsOf(declared: Declarations["skills"]): SkillFolders {
  return skillOptions({ ...declared, encode: ({ frontmatter }) => void delete frontmatter[SCHEDULED] });
}

/** Skills in a place where Claude Code runs no scheduled task. */
export function withoutScheduledTasks(at: Place, declared: Declarations["skills"]): Adapter<"skills"> {
  const adapter = skillFolders(at, optionsOf(declared));
  return {
    ...adapter,
    emit(skills, context) {
      const tasks = skills.filter(isScheduled).map(({ name }) => name);
      noteNames(context, "dropped", "Scheduled tasks are written only with --global", tasks);
      return adapter.emit(skills.filter(isPlain), context);
    },
  };
}

/** A skill in a subfolder applies only there. It is generated at the root, so `paths` must say so. */
function nestedSkills(at: Place, options: SkillFolders, context: IngestContext): Skill[] {
  const folders = at.global ? [] : context.attempt(() => subfoldersWith(at.tree, at.dir, "dir")) ?? [];
  return folders.flatMap((folder) => {
    const dir = `${folder}/${options.dir}`;
    // A link could bring files from outside the project into the sources.
    if (at.tree.list(parentOf(dir)).some(({ name, link }) => link && name === nameOf(dir))) return [];
    const decode: SkillFolders["decode"] = ({ frontmatter }) => {
      frontmatter.paths ??= [`${folder.replace(/[*?[\]{}()!]/g, "\\$&")}/**`];
    };
    return readSkills(at, dir, { ...options, dir, decode }, context);
  });
}

export const withScheduledTasks: OwnCode<"skills"> = (at, declared) => {
  const options = optionsOf(declared);
  const plain = withoutScheduledTasks(at, declared);
  const tasks = skillFolders(at, {
    ...options,
    dir: `${at.dir}/scheduled-tasks`,
    decode({ frontmatter }) {
      frontmatter[SCHEDULED] = true;
    },
  });
  const emitBoth: typeof plain.emit = (skills, context) => [
    ...plain.emit(skills.filter(isPlain), context),
    ...tasks.emit(skills.filter(isScheduled), context),
  ];
  return {
    ...plain,
    claims: [...plain.claims, ...tasks.claims.map((claim) => ({ ...claim, importOnly: !at.global }))],
    emit: at.global ? emitBoth : plain.emit,
    ingest(context) {
      const found = [plain.ingest(context)!, tasks.ingest(context)!, nestedSkills(at, options, context)];
      return firstOfEachName(found.flat(), context);
    },
  };
};

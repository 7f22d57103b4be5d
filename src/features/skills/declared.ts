import { asList, type Data } from "../../base/data.ts";
import { foldName } from "../../base/paths.ts";
import type { Adapter, Place } from "../adapter.ts";
import type { Item } from "../feature.ts";
import { inLetters } from "../file-names.ts";
import { type Words, words, wordsIfAny } from "../name-lists.ts";
import { noteNames } from "../notes.ts";
import { type KeySharing, withSharedKeys } from "../shared-keys.ts";
import { type SkillFolders, skillFolders } from "./folders.ts";
import { MANUAL_ONLY, type Skill, STANDARD_KEYS, USER_INVOCABLE } from "./mod.ts";
import { flattenPackaging, joinTools, nameMismatch, splitTools, standardViolation } from "./standard.ts";

/** A tool's skills, as it declares them. */
export interface SkillsDeclaration extends Omit<SkillFolders, "fields" | "objection">, KeySharing {
  /** Its keys in the order written, as for `SkillDialect`. */
  fields?: Words;
  /** The keys that it takes only as lists. */
  lists?: Words;
  /** It takes `allowed-tools` only as one text. */
  spacedTools?: boolean;
  /** It takes `compatibility` only as text, and `metadata` only as a map of texts. */
  flatPackaging?: boolean;
  /** What a name may hold beside letters and digits, where the tool skips a skill with any other. */
  nameMarks?: string;
  /** It loads only a skill that is named as its folder, or that meets the whole Agent Skills standard. */
  enforces?: "folder name" | "standard";
  /** The tool's own skills, which none of ours can replace. */
  builtIn?: Words;
  /** The key that lists who may start a skill, of `user` and `model`, where it has no flags for that. */
  startersKey?: string;
  /** Folders in `dir` that belong to other features. */
  foreign?: Words;
}

export function skillsAdapter(at: Place, declared: SkillsDeclaration): Adapter<"skills"> {
  const options = skillOptions(declared);
  const adapter = skillFolders(at, options);
  if (!declared.foreign) return adapter;
  return {
    ...adapter,
    emit(skills, context) {
      const taken = skills.map(({ name }) => name).filter(options.isForeign!);
      noteNames(context, "dropped", "Another feature has the folder of these skills. Rename them", taken);
      return adapter.emit(skills.filter(({ name }) => !taken.includes(name)), context);
    },
  };
}

/** Gives any adapter a skill's standard keys, in the tool's block. */
export function withStandardKeys(
  at: Place,
  { block = at.block, unshared }: SkillsDeclaration,
  adapter: Adapter<"skills">,
): Adapter<"skills"> {
  const sharing = { block, unshared, fields: adapter.fields };
  return {
    ...adapter,
    emit: (skills, context) => adapter.emit(withSharedKeys(skills, STANDARD_KEYS, sharing, context), context),
  };
}

/** What a declaration asks of `skillFolders`. */
export function skillOptions(declared: SkillsDeclaration): SkillFolders {
  const { spacedTools, flatPackaging, nameMarks, startersKey, foreign } = declared;
  const lists = words(declared.lists);
  return {
    isForeign: foreign ? (folder) => words(foreign).includes(foldName(folder)) : undefined,
    encodesManualOnly: startersKey !== undefined,
    ...declared,
    fields: wordsIfAny(declared.fields),
    objection: declared.enforces || declared.builtIn ? (skill) => objection(skill, declared) : undefined,
    encode(written, skill) {
      const { frontmatter } = written;
      if (spacedTools) joinTools(frontmatter);
      if (flatPackaging) flattenPackaging(frontmatter);
      if (nameMarks) frontmatter.name = inLetters(String(frontmatter.name), nameMarks);
      for (const key of lists) if (frontmatter[key]) frontmatter[key] = asList(frontmatter[key]);
      if (startersKey) frontmatter[startersKey] ??= startersOf(skill);
      declared.encode?.(written, skill);
    },
    decode(found, shared, source) {
      declared.decode?.(found, shared, source);
      if (spacedTools) splitTools(found.frontmatter);
      if (startersKey) Object.assign(shared, flagsOf(found.frontmatter[startersKey]));
    },
  };
}

/** `undefined` when both may. */
export function startersOf({ frontmatter }: Item): string[] | undefined {
  const may = { user: frontmatter[USER_INVOCABLE] !== false, model: !frontmatter[MANUAL_ONLY] };
  return may.user && may.model ? undefined : (["user", "model"] as const).filter((starter) => may[starter]);
}

function flagsOf(starters: unknown): Data {
  if (!Array.isArray(starters)) return {};
  return {
    ...!starters.includes("model") && { [MANUAL_ONLY]: true },
    ...!starters.includes("user") && { [USER_INVOCABLE]: false },
  };
}

function objection(skill: Skill, { enforces, builtIn }: SkillsDeclaration): string | undefined {
  if (words(builtIn).includes(skill.frontmatter.name!)) return "a built-in skill has its name";
  if (enforces === "standard") return standardViolation(skill);
  return enforces && nameMismatch(skill);
}

import { asText, omit } from "../../base/data.ts";
import type { EmitContext, Place } from "../adapter.ts";
import { promptOptions, type PromptsDeclaration, type Step } from "../declared-prompts.ts";
import type { ItemAdapter } from "../markdown-files.ts";
import type { Words } from "../name-lists.ts";
import { promptFiles } from "../prompt-files.ts";
import { moveFirst } from "../reshape.ts";
import type { KeySharing } from "../shared-keys.ts";
import { fromBracePlaceholders, toBracePlaceholders } from "./brace-placeholders.ts";
import type { Command } from "./mod.ts";
import type { Positions } from "./positions.ts";

/** The keys that every tool takes from the top level of a source. */
export const COMMAND_KEYS = ["description"];

export interface CommandsDeclaration extends PromptsDeclaration<Command>, KeySharing {
  /** The tool's skills are its slash commands, and `dir` is their folder. */
  asSkills?: boolean;
  /** With `asSkills`: the key of its block that gives a command another name. */
  namedBy?: string;
  /** With `asSkills`: the key that lists who may start one, where it has no flag for that. */
  startersKey?: string;
  /** Where its `$N` starts. Without it, the tool fills in no single argument. */
  positions?: Positions;
  /** The placeholders that it is known to hand to the model as they are: `arguments`, `snippets`. */
  leavesAsText?: Words;
  /** It spells the placeholders `{{args}}` and `!{shell}`. */
  placeholders?: "braces";
  /** It takes no empty description. */
  dropsEmptyDescription?: boolean;
}

const BRACES: Step<Command> = {
  write: ({ frontmatter, body }) => ({ frontmatter, body: toBracePlaceholders(body) }),
  read: ({ frontmatter, body }) => ({ frontmatter, body: fromBracePlaceholders(body) }),
};

const NO_EMPTY_DESCRIPTION: Step<Command> = {
  write: ({ frontmatter, body }) => ({
    frontmatter: frontmatter.description === "" ? omit(frontmatter, ["description"]) : frontmatter,
    body,
  }),
};

/** In a data file the prompt follows the description. The tool's block may hold one in the tool's own syntax. */
function promptUnder(key: string): Step<Command> {
  return {
    write({ frontmatter, body }) {
      const prompt = `${asText(frontmatter[key])?.trimEnd() ?? body}\n`;
      return { frontmatter: moveFirst({ ...frontmatter, [key]: prompt }, ["description", key]), body };
    },
  };
}

/** One file for each command. */
export function commandFiles(at: Place, declared: CommandsDeclaration): ItemAdapter<Command> {
  const steps: Step<Command>[] = [];
  if (declared.placeholders) steps.push(BRACES);
  if (declared.dropsEmptyDescription) steps.push(NO_EMPTY_DESCRIPTION);
  if (declared.data && !declared.write) steps.push(promptUnder(declared.data.body));
  const joinsFolders = at.settings.flattenedCommandNaming === "path";
  return promptFiles(at, COMMAND_KEYS, { ...promptOptions(declared, steps), joinsFolders });
}

/** The folders of the skills that this tool gets. */
export function skillNames(context: EmitContext): string[] {
  return context.sibling("skills")?.input.map(({ name }) => name) ?? [];
}

import { asText, omit, pick } from "../../base/data.ts";
import type { Adapter, EmitContext, Place } from "../adapter.ts";
import { promptOptions, type PromptsDeclaration, type Step } from "../declared-prompts.ts";
import type { ItemAdapter } from "../markdown-files.ts";
import { words } from "../name-lists.ts";
import { promptFiles } from "../prompt-files.ts";
import { moveFirst } from "../reshape.ts";
import { fromBracePlaceholders, toBracePlaceholders } from "./brace-placeholders.ts";
import type { Command } from "./mod.ts";

/** The keys that every tool takes from the top level of a source. */
export const COMMAND_KEYS = ["description"];

export interface CommandsDeclaration extends PromptsDeclaration<Command> {
  /** The tool's skills are its slash commands, and `dir` is their folder. */
  asSkills?: boolean;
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

export function commandsAdapter(at: Place, declared: CommandsDeclaration): Adapter<"commands"> {
  return declared.asSkills ? commandsAsSkills(at, declared) : commandFiles(at, declared);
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

function commandsAsSkills(at: Place, declared: CommandsDeclaration): Adapter<"commands"> {
  const { dir } = declared;
  const fields = words(declared.fields);
  return {
    // The folder is the skills feature's: it alone sweeps there.
    claims: [{ kind: "folder", path: dir, borrowed: true }],
    fields,
    emit: (items, context) =>
      commandFiles(at, {
        dir,
        suffix: "/SKILL.md",
        stem: (_command, name) => name.replace(/[^\w-]/g, "-"),
        reserved: { stems: skillNames(context), ending: "command" },
        pinsShared: true,
        only: ["description", ...fields],
        write: ({ frontmatter, body }, { stem }) => ({
          frontmatter: {
            ...pick(frontmatter, fields),
            name: stem,
            description: frontmatter.description ?? `${stem} command`,
          },
          body,
        }),
      }).emit(items, context),
    ingest: (context) => commandFiles(at, { dir, suffix: "/SKILL.md", fields }).ingest(context),
    recordedOnly: true,
  };
}

/** The folders of the skills that this tool gets. */
export function skillNames(context: EmitContext): string[] {
  return context.sibling("skills")?.input.map(({ name }) => name) ?? [];
}

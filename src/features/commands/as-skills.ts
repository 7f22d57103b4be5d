import { asText, type Data, pick } from "../../base/data.ts";
import { isWithin } from "../../base/paths.ts";
import type { Adapter, Place } from "../adapter.ts";
import { words } from "../name-lists.ts";
import { noteNames } from "../notes.ts";
import { blockOf } from "../prompt-files.ts";
import { startersOf } from "../skills/declared.ts";
import { MANUAL_ONLY } from "../skills/mod.ts";
import { commandFiles, type CommandsDeclaration, skillNames } from "./files.ts";
import type { Command } from "./mod.ts";

const SUFFIX = "/SKILL.md";

export function commandsAdapter(at: Place, declared: CommandsDeclaration): Adapter<"commands"> {
  return declared.asSkills ? commandsAsSkills(at, declared) : commandFiles(at, declared);
}

/** For a tool whose skills are its slash commands. */
function commandsAsSkills(at: Place, declared: CommandsDeclaration): Adapter<"commands"> {
  const { dir, block = at.block, formerly, namedBy, startersKey, marks } = declared;
  const fields = words(declared.fields);
  const canBeManual = Boolean(startersKey ?? marks) || fields.includes(MANUAL_ONLY);
  const retired = formerly ? commandFiles(at, { dir: formerly, block, fields }) : undefined;

  function stem(command: Command, name: string): string {
    const asked = namedBy && asText(blockOf(command, block)[namedBy])?.replace(/^\//, "");
    return (asked || name).replace(/[^\w-]/g, "-");
  }

  function frontmatterOf(settings: Data, command: Command, name: string): Data {
    return {
      ...startersKey && { [startersKey]: startersOf(command) },
      ...pick(settings, fields),
      name,
      description: settings.description ?? `${name} command`,
      ...marks,
    };
  }

  return {
    claims: [
      // The folder is the skills feature's: it alone sweeps there.
      { kind: "folder", path: dir, borrowed: true },
      ...retired?.claims.map((claim) => ({ ...claim, importOnly: true, retired: true })) ?? [],
    ],
    fields,
    emit(commands, context) {
      const freed = canBeManual ? [] : commands.filter(({ frontmatter }) => frontmatter[MANUAL_ONLY]);
      const sentence = "Has no manual-only commands, so the model may start";
      noteNames(context, "widened", sentence, freed.map(({ name }) => name), "restriction");
      return commandFiles(at, {
        dir,
        block,
        suffix: SUFFIX,
        stem,
        reserved: { stems: skillNames(context), ending: "command" },
        pinsShared: true,
        only: ["description", ...fields, ...words(namedBy)],
        write: ({ frontmatter, body }, named) => ({
          frontmatter: frontmatterOf(frontmatter, named.item, named.stem),
          body,
        }),
      }).emit(commands, context);
    },
    ingest(context) {
      const skills = commandFiles(at, { dir, block, suffix: SUFFIX, fields, marks }).ingest(context);
      return retired ? [...skills, ...retired.ingest(context)] : skills;
    },
    recordedOnly: (source) => !formerly || !isWithin(at.tree.label(formerly), source),
  };
}

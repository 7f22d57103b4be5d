import { asData } from "../../base/data.ts";
import type { Adapter, Place } from "../adapter.ts";
import { namesakesIn } from "../file-names.ts";
import { words } from "../name-lists.ts";
import { Remarks } from "../notes.ts";
import { withSharedKeys } from "../shared-keys.ts";
import { MANUAL_ONLY, readFlag } from "../skills/mod.ts";
import { SNIPPET } from "./brace-placeholders.ts";
import type { CommandsDeclaration } from "./files.ts";
import { type Command, STANDARD_KEYS } from "./mod.ts";
import { doubtAbout, isAmbiguous, readPositions, writePositions } from "./positions.ts";

const LEFT_AS_TEXT: Readonly<Record<string, readonly [RegExp, string]>> = {
  arguments: [/\$ARGUMENTS\b/, "Leaves $ARGUMENTS as text, and adds the arguments after"],
  snippets: [SNIPPET, "Does not run !`command`, so it stays plain text in"],
};

/** Gives any adapter a command's standard keys in the tool's block, and its arguments as the tool counts them. */
export function withCommandMeanings(
  at: Place,
  { block = at.block, unshared, positions, leavesAsText }: CommandsDeclaration,
  adapter: Adapter<"commands">,
): Adapter<"commands"> {
  const { fields = [] } = adapter;
  // Without that flag, a tool either starts no command by itself or has them as skills, which say so.
  const keys = fields.includes(MANUAL_ONLY) ? [...STANDARD_KEYS, MANUAL_ONLY] : STANDARD_KEYS;

  function read(command: Command): Command {
    const isManual = readFlag(asData(command.frontmatter[block])[MANUAL_ONLY]);
    const frontmatter = isManual ? { ...command.frontmatter, [MANUAL_ONLY]: true } : command.frontmatter;
    return { ...command, frontmatter, body: readPositions(command.body, positions) };
  }

  /** Keeps the source's own way to count, so that an edit of one line does not shift the others. */
  function restated(command: Command, source: Command | undefined): Command {
    if (!source) return command;
    const written = writePositions(command.body, positions);
    if (written === writePositions(source.body, positions)) return { ...command, body: source.body };
    return isAmbiguous(source.body) ? { ...command, body: written } : command;
  }

  return {
    ...adapter,
    emit(commands, context) {
      const remarks = new Remarks();
      const written = withSharedKeys(commands, keys, { block, unshared, fields }, context).map((command) => {
        for (const [pattern, sentence] of words(leavesAsText).map((kind) => LEFT_AS_TEXT[kind])) {
          if (command.body.search(pattern) >= 0) remarks.add("dropped", sentence, command.name);
        }
        if (!command.body.includes("$")) return command;
        const doubt = doubtAbout(command.body, positions);
        if (doubt) remarks.add("notice", doubt, command.name);
        return { ...command, body: writePositions(command.body, positions) };
      });
      remarks.tell(context);
      return adapter.emit(written, context);
    },
    ingest: (context) => adapter.ingest(context)?.map(read),
    tracesAll: true,
    trace(found, authored) {
      const sourceOf = namesakesIn(authored);
      return found.map((command) => restated(command, sourceOf(command)));
    },
  };
}

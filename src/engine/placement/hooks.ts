// Some tools also run the hooks in another's file. Each hook must still run once.
import { type Data, isData, mapValues } from "../../base/data.ts";
import { isWithin } from "../../base/paths.ts";
import type { Adapter, Notes } from "../../features/adapter.ts";
import { hookFileOf, type HooksDeclaration } from "../../features/hooks/declared.ts";
import { profileOf } from "../../features/hooks/handlers.ts";
import { hooksFor } from "../../features/hooks/lists.ts";
import type { Hook, HooksSource } from "../../features/hooks/schema.ts";
import { noteNames, Remarks } from "../../features/notes.ts";
import { adapterOf } from "../../targets/adapters.ts";
import { alsoRead, type Group, type Member } from "./member.ts";

type Runner = Member<"hooks">;

export function hooksOnce(members: Runner[]): Group<"hooks"> | undefined {
  if (members.length < 2) return undefined;
  return {
    adapterFor(member) {
      const others = members.filter((other) => other.at.id !== member.at.id && runsHooksOf(member, other));
      if (others.length === 0) return member.adapter;
      if (member.loading.skipsSameCommands) return spelledLike(others[0], member);
      // Of two tools that run each other's hooks, one must write them.
      const writers = others.filter((other) => !runsHooksOf(other, member) || other.at.id < member.at.id);
      return withoutHooksOf(writers, member);
    },
  };
}

function runsHooksOf(member: Runner, { declared: { file } }: Runner): boolean {
  return typeof file === "string" && alsoRead(member, "hooks").some((place) => isWithin(place, file));
}

/** Its own file then serves whether or not the user lets it read the other's. */
function spelledLike({ declared: { projectDir } }: Runner, { declared, at }: Runner): Adapter<"hooks"> {
  return adapterOf("hooks", { ...declared, projectDir, sets: undefined }, at)!;
}

function withoutHooksOf(writers: readonly Runner[], { adapter }: Runner): Adapter<"hooks"> {
  return {
    ...adapter,
    emit(source, context) {
      const written = writers.map((writer) => hooksWrittenBy(writer, source));
      noteRepeats(writers, written, context);
      const running = new Set(written.flatMap((hooks) => [...hooks.keys()]));
      return adapter.emit(without(source, running) as HooksSource, context);
    },
  };
}

/** The source's own objects, each with its event. */
function hooksWrittenBy({ at, declared }: Runner, source: HooksSource): Map<Hook, string> {
  const profile = profileOf(hookFileOf(at, declared as HooksDeclaration));
  const lists = hooksFor(source, profile, at, new Remarks());
  return new Map(lists.flatMap(({ event, hooks }) => hooks.map(({ original }) => [original, event])));
}

/** An emptied list stays, since in a tool's block it still replaces the shared one. */
function without(data: Data, hooks: ReadonlySet<unknown>): Data {
  return mapValues(data, (value) => {
    if (Array.isArray(value)) return value.filter((hook) => !hooks.has(hook));
    return isData(value) ? without(value, hooks) : value;
  });
}

/** Two other tools may each need a hook in a file that this one reads. */
function noteRepeats(writers: readonly Runner[], written: readonly Map<Hook, string>[], notes: Notes): void {
  const byHook = Map.groupBy(written.flatMap((hooks) => [...hooks]), ([hook]) => hook);
  const events = [...byHook.values()].filter(({ length }) => length > 1).map(([[, event]]) => event);
  const files = writers.map(({ declared }) => declared.file).join(" and ");
  noteNames(notes, "widened", `It reads both ${files}, so it runs hooks twice on`, [...new Set(events)]);
}

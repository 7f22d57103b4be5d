import {
  type Adapter,
  type Artifact,
  type Declarations,
  hooksFor,
  parentOf,
  type Place,
  profileFacts,
  Remarks,
  stringifyData,
} from "../kit.ts";
import { bashWrapper, OWNER_MARK, powershellWrapper } from "./hook-wrappers.ts";

/** Cline runs one script per event, by a fixed name, so a hand-written script there is left in charge. */
export function hookScripts(at: Place, declared: Declarations["hooks"]): Adapter<"hooks"> {
  const facts = profileFacts(at, declared);
  const { events } = facts;
  const manifest = declared.file;
  const dir = parentOf(manifest);
  const pathsOf = (name: string): string[] => [`${dir}/${name}`, `${dir}/${name}.ps1`];
  const isHandWritten = (path: string): boolean =>
    at.tree.kind(path) === "file" && !new TextDecoder().decode(at.tree.bytes(path)).includes(OWNER_MARK);
  const names = Object.values(events);
  const ours = at.tree.kind(dir) ? names.filter((name) => !pathsOf(name).some(isHandWritten)) : names;
  return {
    claims: [...ours.flatMap(pathsOf), manifest].map((path) => ({ kind: "file", path })),
    emit(source, notes) {
      const remarks = new Remarks();
      const lists = hooksFor(
        source,
        {
          ...facts,
          carries: (field) => field === "command",
          refuses: (_hook, event) =>
            ours.includes(events[event]) ? undefined : `a script of yours in ${dir} has their event`,
        },
        at,
        remarks,
      ).filter(({ hooks }) => hooks.length > 0);
      remarks.tell(notes);
      const scripts = lists.flatMap(({ native, hooks }): Artifact[] => {
        const commands = hooks.map(({ hook }) => hook.command!);
        const [posix, windows] = pathsOf(native);
        return [
          { path: posix, content: bashWrapper(commands), executable: true, sources: [] },
          { path: windows, content: powershellWrapper(commands), sources: [] },
        ];
      });
      const written = { generatedBy: "rulesync", events: lists.map(({ native }) => native).sort() };
      return [...scripts, { path: manifest, content: stringifyData(written, "json"), sources: [] }];
    },
    ingest: () => undefined,
  };
}

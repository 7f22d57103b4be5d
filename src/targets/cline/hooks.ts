import {
  type Adapter,
  type Artifact,
  type Declarations,
  type Hook,
  hooksFor,
  matcherExpression,
  parentOf,
  type Place,
  profileFacts,
  Remarks,
  stringifyData,
} from "../kit.ts";
import { bashWrapper, OWNER_MARK, powershellWrapper, type Row } from "./hook-wrappers.ts";

export function scriptPaths(dir: string, event: string): string[] {
  return [`${dir}/${event}`, `${dir}/${event}.ps1`];
}

/** Cline runs one script per event, by a fixed name, so a hand-written script there is left in charge. */
export function isOurs({ tree }: Place, dir: string, event: string): boolean {
  return scriptPaths(dir, event).every((path) =>
    tree.kind(path) !== "file" || new TextDecoder().decode(tree.bytes(path)).includes(OWNER_MARK)
  );
}

export function scriptsFor(at: Place, dir: string, event: string, rows: Row[]): Artifact[] {
  const [posix, windows] = scriptPaths(dir, event);
  const script = { rows, inProject: !at.global, hasGuards: !at.global && event === "PreToolUse" };
  return [
    { path: posix, content: bashWrapper(script), executable: true, sources: [] },
    { path: windows, content: powershellWrapper(script), sources: [] },
  ];
}

/** Bash's expressions have neither `(?` nor classes such as `\w`. */
function forBash(expression: string): string {
  return expression.replaceAll("(?:", "(").replaceAll("\\w", "[A-Za-z0-9_]").replaceAll("\\d", "[0-9]");
}

function rowOf({ matcher, command }: Hook, event: string): Row {
  return [forBash(matcherExpression(matcher, event) ?? ""), command!];
}

export function hookScripts(at: Place, declared: Declarations["hooks"]): Adapter<"hooks"> {
  const facts = profileFacts(at, declared);
  const manifest = declared.file;
  const dir = parentOf(manifest);
  const names = Object.values(facts.events);
  const ours = at.tree.kind(dir) ? names.filter((name) => isOurs(at, dir, name)) : names;
  const refuses = ({ matcher = "" }: Hook, event: string): string | undefined => {
    if (!ours.includes(facts.events[event])) return `a script of yours in ${dir} has their event`;
    return /\(\?|\\[a-z]/i.test(forBash(matcher)) ? "Bash cannot test their matcher" : undefined;
  };
  const profile = {
    ...facts,
    failClosed: declared.failClosed,
    carries: (field: string) => field === "command",
    refuses,
  };
  return {
    claims: [...ours.flatMap((name) => scriptPaths(dir, name)), manifest].map((path) => ({
      kind: "file",
      path,
    })),
    emit(source, notes) {
      const remarks = new Remarks();
      const lists = hooksFor(source, profile, at, remarks).filter(({ hooks }) => hooks.length > 0);
      remarks.tell(notes);
      const scripts = lists.flatMap(({ event, native, hooks }) =>
        scriptsFor(at, dir, native, hooks.map(({ hook }) => rowOf(hook, event)))
      );
      const written = { generatedBy: "rulesync", events: lists.map(({ native }) => native).sort() };
      return [...scripts, { path: manifest, content: stringifyData(written, "json"), sources: [] }];
    },
    ingest: () => undefined,
  };
}

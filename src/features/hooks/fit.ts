// Cuts one hook down to what a tool can take, and says what is lost.
import { asStrings, omit } from "../../base/data.ts";
import type { NoteKind } from "../adapter.ts";
import type { Remarks } from "../notes.ts";
import { expandingLine, OR_BLOCK, variablesIn } from "./commands.ts";
import { TOOL_EVENTS } from "./events.ts";
import { topicOf } from "./guards.ts";
import { matchesAll, nativeMatcher } from "./matchers.ts";
import { actionFields, CONDITIONS, hasAction, type Profile, takesMatcher } from "./profile.ts";
import { variablesOf } from "./project-folder.ts";
import type { Hook } from "./schema.ts";

type Tell = (kind: NoteKind, sentence: string, name: string) => void;

/** `undefined` for a hook that is left out. A shared one was not written with this tool in mind. */
export function fitted(
  authored: Hook,
  { event, isShared }: { event: string; isShared: boolean },
  profile: Profile,
  remarks: Remarks,
): Hook | undefined {
  const tell: Tell = (kind, sentence, name) => remarks.add(kind, sentence, name, topicOf(event, [authored]));
  const refusal = refusalOf(authored, event, profile);
  if (refusal) return void tell("dropped", `Hooks left out, as ${refusal}`, event);

  const hook = withCarriedFields(authored, event, profile, remarks);
  const caveat = typeof profile.caveat === "function" ? profile.caveat(hook, event) : profile.caveat;
  if (caveat) tell("narrowed", caveat, event);
  const unset = variablesIn(hook).filter((name) => isShared && !variablesOf(profile).includes(name));
  for (const name of unset) tell("narrowed", "It does not set these variables that hooks use", name);
  if (losesMatcher(hook, event, profile)) tell("widened", "Hooks run whatever their matcher says, on", event);
  if (!takesMatcher(profile, event)) return omit(hook, ["matcher"]);
  if (!hook.matcher || !profile.tools || !TOOL_EVENTS.includes(event)) return hook;
  const untranslated = (pattern: string): void =>
    tell("narrowed", "It names MCP tools otherwise, so this matcher needs a version in its block", pattern);
  return { ...hook, matcher: nativeMatcher(hook.matcher, profile.tools, untranslated) };
}

function losesMatcher({ matcher }: Hook, event: string, profile: Profile): boolean {
  return !takesMatcher(profile, event) && !matchesAll(matcher);
}

function refusalOf(hook: Hook, event: string, profile: Profile): string | undefined {
  const carries = (field: string): boolean => profile.carries(field, hook, event);
  const type = hook.type ?? "command";
  if (!(profile.types ?? ["command"]).includes(type)) return `it has no ${type} hooks`;
  if (!hasAction(hook, carries)) return `they have no "${actionFields(hook)![0]}"`;
  if (hook.enabled === false && !carries("enabled")) return "they are switched off";
  if (profile.needsMatcher && losesMatcher(hook, event, profile)) return "it cannot apply their matcher";
  // Run for every call, a hook that approves or deploys would do so for the wrong ones.
  if (hook.if && !carries("if")) return 'it cannot test their "if"';
  return profile.refuses?.(hook, event);
}

function withCarriedFields(authored: Hook, event: string, profile: Profile, remarks: Remarks): Hook {
  // Only a shell, or a tool with a variable of its own, expands a variable.
  const needsShell = !profile.projectDir && variablesIn(authored).length > 0;
  const isCarried = (field: string): boolean =>
    field === "type" || field === "matcher" ||
    (profile.carries(field, authored, event) && !(field === "args" && needsShell));
  const lost = Object.keys(authored).filter((field) => field !== "asTyped" && !isCarried(field));
  const hook: Hook = omit(authored, lost);
  const topic = topicOf(event, [authored]);
  if (hook.command && lost.includes("args")) {
    hook.command = expandingLine([hook.command, ...asStrings(authored.args)]);
  }
  for (const field of lost) {
    if (field === "enabled" || authored[field] === false || (field === "args" && hook.command)) continue;
    if (CONDITIONS.includes(field)) {
      remarks.add("widened", "Hooks run without these conditions", field, topic);
    } else if (field !== "failClosed" || !topic) {
      remarks.add("dropped", "Hook fields left out", field);
    } else if (profile.failClosed === "exit 2" && canBlock(hook)) {
      hook.command += hook.command!.endsWith(OR_BLOCK) ? "" : OR_BLOCK;
      remarks.add(
        "narrowed",
        '"failClosed" blocks when a hook fails, but not when it times out, on',
        event,
        topic,
      );
    } else {
      remarks.add("dropped", 'It has no "failClosed", so a failing hook does not block, on', event, topic);
    }
  }
  return hook;
}

/** Whether `OR_BLOCK` at the end of the command sees every failure. */
function canBlock({ command, args, shell }: Hook): boolean {
  return Boolean(command) && !args && shell !== "powershell" &&
    !/[\n#]|\b(?:exit|exec)\b(?! 2\b)|[;&]\s*$/.test(command!);
}

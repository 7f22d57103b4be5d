import { asData, asList, asText, type Data, type Declared, matchesAll } from "../kit.ts";

/** A matcher that is a choice of names, each of which may hold `.*`. It has no expressions. */
const CHOICE = /^\^?\(?((?:[\w-]|\.?\*)+(?:\|(?:[\w-]|\.?\*)+)*)\)?\$?$/;

function conditionOf(matcher: string): Data {
  const names = matcher.replace(/[()^$]/g, "").split("|");
  const conditions = names.map((name) => ({ type: "tool_name", name: name.replaceAll(".*", "*") }));
  return conditions.length > 1 ? { type: "any", conditions } : conditions[0];
}

function write({ matcher, condition, ...handler }: Data): Data {
  const filter = matchesAll(asText(matcher)) ? undefined : conditionOf(String(matcher));
  const both = filter && condition ? { type: "all", conditions: [filter, condition] } : undefined;
  return { ...handler, condition: both ?? filter ?? condition };
}

function read({ condition, ...handler }: Data): Data {
  const { type, conditions } = asData(condition);
  const choices = (type === "any" ? asList(conditions) : [condition]).map(asData);
  if (!choices.every((choice) => choice.type === "tool_name")) return { ...handler, condition };
  return { ...handler, matcher: choices.map(({ name }) => String(name).replaceAll("*", ".*")).join("|") };
}

export const hooks: Declared<"hooks"> = {
  project: { file: "{dir}/hooks.toml" },
  global: { file: "{dir}/config.toml", root: ["hooks", "hooks"], settings: true },
  eventKey: "event",
  events: `
    sessionStart=session_start sessionEnd=session_end stop=turn_end beforeSubmitPrompt=message_submit
    preToolUse=tool_call_before postToolUse=tool_call_after afterError=on_error subagentStart=subagent_spawn
    subagentStop=subagent_complete stopFailure=session_error`,
  otherEvents: "mode_change shell_env session_idle waiting_for_user session_busy",
  matcherOn: "preToolUse postToolUse afterError",
  fields: "name command timeout=timeout_secs async=background continue_on_error matcher condition",
  timeoutUnit: "whole seconds",
  failClosed: "exit 2",
  refuses: ({ matcher }) =>
    matchesAll(matcher) || CHOICE.test(matcher!) ? undefined : "its matchers are only names and *",
  write: (handler, event) => ({ event, ...write(handler) }),
  read,
};

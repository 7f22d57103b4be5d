// The Cline CLI reads neither its permissions file nor `.clineignore`, so the PreToolUse script enforces both.
import {
  type Adapter,
  type Artifact,
  type EmitContext,
  ignoreAdapter,
  ignoreGuard,
  type OwnCode,
  permissionRules,
  permissionsGuard,
  type Place,
  quietOnRules,
  SILENT,
} from "../kit.ts";
import { isOurs, scriptPaths, scriptsFor } from "./hooks.ts";

const DIR = ".clinerules/hooks";
const EVENT = "PreToolUse";

// The CLI and the editor name their tools and arguments differently, and the editor passes each as a text.
const PROGRAM = String.raw`function parsed(value) {
  try {
    const data = JSON.parse(value);
    return typeof data === "object" && data !== null ? data : value;
  } catch {
    return value;
  }
}

/** Every text in the arguments that stands under one of these keys, or alone. */
function textsIn(value, keys) {
  if (Array.isArray(value)) return value.flatMap((item) => textsIn(item, keys));
  if (typeof value !== "object" || value === null) return [value];
  if (Array.isArray(value.args)) return [[value.command, ...value.args].join(" ")];
  return Object.keys(value).filter((key) => keys.test(key)).flatMap((key) => textsIn(parsed(value[key]), keys));
}

function callOf(tool, input) {
  const files = textsIn(input, /^(files?|(file_?|absolute)?paths?)$/i);
  if (/^(run_commands|execute_command)$/.test(tool)) return { bash: textsIn(input, /^(commands?|cmd)$/) };
  if (/^(read_files?|search_files)$/.test(tool)) return { read: files };
  if (/^(editor|write_to_file|replace_in_file)$/.test(tool)) return { edit: files, write: files };
  if (/^(fetch_web_content|web_fetch)$/.test(tool)) return { webfetch: textsIn(input, /^(requests|urls?)$/) };
  if (tool !== "apply_patch") return {};
  const headers = textsIn(input, /./).join("\n").matchAll(/^\*\*\* (?:\w+ File|Move to): (.+)$/gm);
  const patched = Array.from(headers, ([, file]) => file.trim());
  return { edit: patched, write: patched };
}

let text = "";
for await (const chunk of process.stdin.setEncoding("utf8")) text += chunk;
const { tool_call: call, preToolUse: older } = JSON.parse(text.trim());
const rule = judge(call ? callOf(call.name, call.input) : callOf(older.toolName, older.parameters));
if (rule) {
  console.error("Denied by the rule " + rule.text);
  process.exitCode = 2;
}
`;

/** The script that starts the guards. With hooks of that event, it is the one that runs them too. */
function launchers(at: Place, context: EmitContext): Artifact[] {
  if (!isOurs(at, DIR, EVENT)) {
    context.note(
      "dropped",
      `Not enforced in its CLI, as ${DIR}/${EVENT} is a script of yours`,
      "restriction",
    );
    return [];
  }
  const hooks = context.sibling("hooks");
  const written = hooks?.adapter.emit(hooks.input, { ...context, ...SILENT }) ?? [];
  const shared = written.filter(({ path }) => scriptPaths(DIR, EVENT).includes(path));
  return shared.length > 0 ? shared : scriptsFor(at, DIR, EVENT, []);
}

function guarded<F extends "permissions" | "ignore">(
  at: Place,
  usual: Adapter<F>,
  path: string,
  guardOf: Adapter<F>["emit"],
): Adapter<F> {
  const paths = [path, ...isOurs(at, DIR, EVENT) ? scriptPaths(DIR, EVENT) : []];
  return {
    ...usual,
    claims: [...usual.claims, ...paths.map((path) => ({ kind: "file" as const, path }))],
    emit(source, context) {
      const guard = guardOf(source, context);
      return [...usual.emit(source, context), ...guard, ...guard.length > 0 ? launchers(at, context) : []];
    },
  };
}

export const guardedPermissions: OwnCode<"permissions"> = (at, declared) => {
  const file = quietOnRules(at, permissionRules(at, declared));
  const path = `${DIR}/rulesync-permissions.mjs`;
  const guard = {
    path,
    program: PROGRAM,
    only: "bash read edit write webfetch",
    actions: ["allow", "deny"] as const,
  };
  return guarded(at, file, path, (source, notes) => permissionsGuard(at, guard, source, notes));
};

export const guardedIgnore: OwnCode<"ignore"> = (at, declared) => {
  const path = `${DIR}/rulesync-ignore.mjs`;
  return guarded(
    at,
    ignoreAdapter(at, declared),
    path,
    (source) => ignoreGuard(at, { path, program: PROGRAM }, source),
  );
};

import { messageOf } from "../../base/errors.ts";
import { isPlainPath, resolve } from "../../base/paths.ts";
import { packageOf } from "../../engine/layers/layer.ts";
import { TOOL_EVENTS } from "../../features/hooks/events.ts";
import { matchesAll } from "../../features/hooks/matchers.ts";
import { hooksWithin } from "../../features/hooks/overlay.ts";
import { everyHook, type Hook } from "../../features/hooks/schema.ts";
import type { Slip } from "../../features/slips.ts";
import type { KeyPath } from "../../formats/syntax.ts";
import { NAMING_TARGET } from "../../targets/defaults.ts";
import { type Checkup, unlessBroken } from "./checkup.ts";
import { SOURCE_TOOLS, unknownServer, unknownTool } from "./names.ts";
import type { SourceFile } from "./sources.ts";

export function checkHooks(checkup: Checkup, { data, tree }: SourceFile): Slip[] {
  const folder = packageOf(tree.layer);
  const scoped = folder && unlessBroken(() => hooksWithin(data, { folder, serverName: (name) => name }));
  const slips = everyHook(scoped || data).filter(({ hook }) => hook.enabled !== false).flatMap(
    ({ hook, path }) => {
      // In another tool's block, a matcher has that tool's syntax and names.
      const isShared = path[0] === "hooks" || path[0] === NAMING_TARGET;
      const server = hook.type === "mcp_tool" && typeof hook.server === "string" ? hook.server : undefined;
      return [
        ...isShared ? checkMatcher(checkup, hook, path) : [],
        ...server ? unknownServer(checkup, server, [...path, "server"]) : [],
        ...checkScript(checkup, hook, [...path, "command"]),
      ];
    },
  );
  // One script often serves many hooks, and has one fix.
  const isAboutScript = ({ path }: Slip): boolean => path.at(-1) === "command";
  const byCause = Map.groupBy(slips, (slip) => isAboutScript(slip) ? slip.reason : slip);
  return Array.from(byCause.values(), ([first]) => first);
}

const PERMISSION_RULE = /^([A-Z]\w*)\([^|]*\)$/;

function checkMatcher(checkup: Checkup, { matcher = "" }: Hook, above: KeyPath): Slip[] {
  if (matchesAll(matcher)) return [];
  const path = [...above, "matcher"];
  const invalid = (reason: string, hint: string): Slip[] => [{ code: "invalid-matcher", path, reason, hint }];
  try {
    new RegExp(matcher);
  } catch (error) {
    const cause = messageOf(error).split(": ").at(-1)!.toLowerCase();
    return invalid(
      `The matcher "${matcher}" is no regular expression: ${cause}`,
      "Write .* for any text, and a backslash before a bracket that is meant as text",
    );
  }
  if (!TOOL_EVENTS.includes(String(above.at(-2)))) return [];
  const tool = PERMISSION_RULE.exec(matcher)?.[1];
  if (tool && SOURCE_TOOLS.includes(tool)) {
    return invalid(
      `A matcher sees only the tool's name, so "${matcher}" never matches`,
      `Write "${tool}", and test the input in the hook`,
    );
  }
  const names = matcher.split("|").map((part) => part.trim().replace(/^[(^]+|[)$]+$/g, ""));
  return names.flatMap((name) => unknownTool(checkup, name, path));
}

const INTERPRETER = /^(?:(?:ba|z)?sh|node|python3?|ruby|bun|pwsh)\s+/;
const PROJECT_VARIABLE = /^\$\{?\w*PROJECT_(?:DIR|ROOT)\}?\//;
const FIRST_WORD = /^(?:"[^"]*"|'[^']*'|[^\s"';&|<>])+/;

/** Only a plain path at the start of a command is judged: the rest is the shell's to interpret. */
function scriptOf(command: string): string | undefined {
  const [word = ""] = FIRST_WORD.exec(command.replace(INTERPRETER, "")) ?? [];
  const script = word.replace(/["']/g, "").replace(PROJECT_VARIABLE, "./");
  const isProjectFile = script.includes("/") && !/[$~*?`=(]|node_modules|venv\//.test(script) &&
    isPlainPath(script.replace(/^\.\//, ""));
  return isProjectFile ? script : undefined;
}

function checkScript(checkup: Checkup, { command = "" }: Hook, path: KeyPath): Slip[] {
  const script = scriptOf(command.trim());
  if (!script || checkup.project?.global) return [];
  const { root, disk } = checkup;
  const file = script.replace(/^\.\//, "");
  const isThere = unlessBroken(() => root.kind(file) === "file");
  if (isThere === false && !checkup.isExpected(resolve(root.root, file))) {
    const reason = `The hook runs ${script}, which does not exist`;
    return [{ code: "missing-script", path, reason, hint: "Add the script, or fix the path" }];
  }
  const needsBit = isThere && disk.context.os !== "win32" && !INTERPRETER.test(command.trim());
  if (!needsBit || root.isExecutable(file)) return [];
  const reason = `The hook runs ${script}, which is not executable`;
  return [{ code: "script-not-executable", path, reason, hint: `Run chmod +x ${file}, and commit that` }];
}

// Where a tool's settings cannot hold a deny but a hook can block, a generated program enforces it.
import { asData, type Data, defined, omit } from "../../base/data.ts";
import type { Adapter, Notes, Place } from "../adapter.ts";
import type { FileArtifact } from "../artifact.ts";
import { anchored, type IgnoreSource, isNegation, patternsOf } from "../ignore/lines.ts";
import { SILENT } from "../notes.ts";
import type { Matching } from "../permissions/dialect.ts";
import { givenTo } from "../permissions/given.ts";
import type { PermissionsSource } from "../permissions/mod.ts";
import { braceChoices, commandRegex, isCatchAll } from "../permissions/patterns.ts";
import { isRestriction, type Permission, subjectOf } from "../permissions/policy.ts";
import { isRegex, toRegex } from "../permissions/regex.ts";
import { translate } from "../permissions/translate.ts";
import { compiles, globExpression, pathExpression } from "./conditions.ts";
import { JUDGE, JUDGE_IMPORTS } from "./deny-program.ts";
import { projectFinder } from "./runner.ts";

export interface DenyGuard {
  path: string;
  /** Fixed code that passes the tool's calls to `judge` from `deny-program.ts`, and refuses them. */
  program: string;
}

// A folder is tested with a slash at its end, which `folder/*` must not match.
const FOLDER_END = "(?<!/)/$";
const ANY_END = "(?<!/)/?$";

function expressionOf(rule: Permission): string | undefined {
  const { category, pattern } = rule;
  if (isCatchAll(pattern)) return undefined;
  if (subjectOf(category) === "path") {
    return braceChoices(pattern, isRestriction(rule)).map(pathExpression).join("|");
  }
  if (category !== "bash") return toRegex({ ...rule, action: "allow" });
  const spelled = `^${commandRegex(pattern)}$`;
  return isRestriction(rule) && isRegex(pattern) && compiles(pattern) ? `${spelled}|${pattern}` : spelled;
}

/** Nothing where no row restricts. */
function guardFiles(
  at: Place,
  guard: DenyGuard,
  source: string,
  rules: Data[],
  ignored: Data[],
): FileArtifact[] {
  if ([...rules, ...ignored].every(({ action }) => action === "allow")) return [];
  const table = (name: string, rows: Data[]): string =>
    `const ${name} = [${rows.map((row) => `\n  ${JSON.stringify(row)},`).join("")}\n];\n`;
  const parts = [
    `// Written by Rulesync. To change a rule, edit .rulesync/${source} and generate again.`,
    JUDGE_IMPORTS,
    table("RULES", rules),
    table("IGNORED", ignored),
    projectFinder(at, guard.path) + JUDGE,
    guard.program,
  ];
  return [{ path: guard.path, content: parts.join("\n"), sources: [] }];
}

/** `matching` names the categories and the actions that the program handles. The rest is reported. */
export function permissionsGuard(
  at: Place,
  guard: DenyGuard & Pick<Matching, "only" | "actions">,
  source: PermissionsSource,
  notes: Notes,
): FileArtifact[] {
  const tools = { bash: "bash", read: "read", edit: "edit", write: "write", webfetch: "webfetch" };
  const rules = translate({ ...guard, tools, order: "first-match" }, givenTo(at, source), notes);
  const rows = rules.map((rule) => {
    const { category, pattern, action } = rule;
    return defined({ category, action, text: `${category}(${pattern})`, match: expressionOf(rule) });
  });
  return guardFiles(at, guard, "permissions.jsonc", rows, []);
}

export function ignoreGuard(at: Place, guard: DenyGuard, source: IgnoreSource): FileArtifact[] {
  const rows = patternsOf(source).map((text) => ({
    action: isNegation(text) ? "allow" : "deny",
    text,
    match: globExpression(anchored(text).replace(/^!/, "")) + (text.endsWith("/") ? FOLDER_END : ANY_END),
  }));
  return guardFiles(at, guard, ".aiignore", [], rows);
}

/** For the tool's own file. What is lost of the rules is the guard's to say, so this speaks only of settings. */
export function quietOnRules({ block }: Place, adapter: Adapter<"permissions">): Adapter<"permissions"> {
  return {
    ...adapter,
    emit(source, context) {
      const artifacts = adapter.emit(source, { ...context, ...SILENT });
      adapter.emit({ permission: {}, [block]: omit(asData(source[block]), ["permission"]) }, context);
      return artifacts;
    },
  };
}

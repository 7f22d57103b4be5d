import * as v from "valibot";
import { asData, asList, asStrings, type Data, isData, valueAt } from "../../base/data.ts";
import { RulesyncError } from "../../base/errors.ts";
import { nameOf, parentOf, resolve } from "../../base/paths.ts";
import { suggest } from "../../base/words.ts";
import { doctorSchema, type IgnoreEntry } from "../../config/doctor.ts";
import { FEATURE_NAMES } from "../../config/features.ts";
import {
  CONFIG_FILE,
  configConflicts,
  LOCAL_CONFIG_FILE,
  misnamedConfig,
  SOURCE_DIR,
  unknownKeys,
} from "../../config/load.ts";
import { configSchema } from "../../config/schema.ts";
import { sourceSchema } from "../../config/sources.ts";
import { customIdsOf, declaredTools } from "../../engine/custom-tools.ts";
import { targetConflict, targetProblem } from "../../engine/names.ts";
import { parseData, positionOf } from "../../formats/data.ts";
import { describeIssue } from "../../formats/validate.ts";
import type { Context } from "../../host/context.ts";
import type { Disk } from "../../host/disk.ts";
import { confine } from "../../host/links.ts";
import { readText } from "../../host/tree.ts";
import { parseSource } from "../../remote/source.ts";
import { type Diagnostic, diagnosticOf, type Severity } from "./diagnostic.ts";

type KeyPath = readonly (string | number)[];
type Report = (severity: Severity, code: string, path: KeyPath, message: string, hint?: string) => void;

const SCHEMA_FILE = "config-schema.json";

export interface ConfigDiagnosis {
  diagnostics: Diagnostic[];
  /** The source trees, as far as a config with mistakes still names them. */
  inputRoots: string[];
  customIds: string[];
  ignores: IgnoreEntry[];
  unusedIgnore(index: number, hint: string): Diagnostic;
}

/** Every problem in the config files. */
export function diagnoseConfig(
  disk: Disk,
  configPath: string | undefined,
): ConfigDiagnosis {
  const { context } = disk;
  const path = resolve(context.cwd, configPath ?? CONFIG_FILE);
  const tree = disk.tree(parentOf(path));
  const diagnostics: Diagnostic[] = [];
  const files: { file: string; text: string; data: Data; report: Report }[] = [];
  for (const name of new Set([nameOf(path), LOCAL_CONFIG_FILE])) {
    const file = tree.label(name);
    try {
      const text = readText(tree, name);
      if (text === undefined) continue;
      const report: Report = (severity, code, path, message, hint) =>
        void diagnostics.push({
          severity,
          code: `config/${code}`,
          file,
          message,
          hint,
          ...positionOf(text, "json", path),
        });
      files.push({ file, text, data: parseData(text, "json", file), report });
      const { data } = files.at(-1)!;
      checkFile(data, files.flatMap((read) => customIdsOf(read.data)), report);
      diagnostics.push(...checkDeclarations(file, text, data));
    } catch (error) {
      if (!(error instanceof RulesyncError)) throw error;
      diagnostics.push(
        diagnosticOf(
          error,
          /object at the top/.test(error.reason) ? "config/not-an-object" : "config/parse-error",
          file,
        ),
      );
    }
  }
  const misnamed = misnamedConfig(tree, nameOf(path));
  if (misnamed) {
    diagnostics.push({
      ...diagnosticOf(misnamed, "config/skipped-file", path),
      line: 1,
      severity: "warning",
    });
  } else if (!tree.kind(nameOf(path))) {
    const [message, hint] = [
      "There is no configuration file, so the defaults apply",
      "Run `rulesync init` to write one",
    ];
    diagnostics.push({
      severity: configPath ? "error" : "info",
      code: "config/no-config-file",
      file: disk.label(path),
      message,
      hint,
    });
  }

  const merged: Data = Object.assign({}, ...files.map(({ data }) => data));
  const report: Report = (...args) => files.findLast(({ data }) => args[2][0] in data)!.report(...args);
  if (files.every(({ data }) => configConflicts(data).length === 0)) {
    for (const { code, key, reason, hint } of configConflicts({ ...merged, inputRoot: undefined })) {
      report("error", code, [key], `Once merged, ${reason}`, hint);
    }
  }
  asList(merged.sources).forEach((source, index) => {
    const problem = sourceProblem(source, context);
    if (problem) {
      report("warning", "invalid-source", ["sources", index], problem.reason, problem.options.hint);
    }
    const { tokenEnv } = asData(source);
    if (typeof tokenEnv !== "string" || context.env(tokenEnv)) return;
    report(
      "warning",
      "token-env-not-set",
      ["sources", index, "tokenEnv"],
      `The variable ${tokenEnv} is not set`,
      "Set it before installing from this source",
    );
  });

  const key = merged.inputRoots ? "inputRoots" : "inputRoot";
  const named = asStrings(merged[key]).filter(Boolean).map((root) =>
    confine(context, key === "inputRoot" ? `${root}/${SOURCE_DIR}` : root)
  );
  if (named.length > 0 && disk.anchor(named[0]).kind !== "dir") {
    report(
      "error",
      "input-root-not-found",
      [key],
      `The first source tree, ${disk.label(named[0])}, does not exist`,
      "Create it, or fix the path",
    );
  }
  if (new Set(named).size < named.length) {
    report("warning", "input-roots-duplicate", [key], "A source tree is listed twice", "Remove one");
  }
  return {
    diagnostics,
    customIds: customIdsOf(merged),
    ignores: v.is(doctorSchema, merged.doctor) ? merged.doctor.ignore ?? [] : [],
    unusedIgnore(index, hint) {
      const { file, text } = files.findLast(({ data }) => "doctor" in data)!;
      const position = positionOf(text, "json", ["doctor", "ignore", index]);
      return {
        severity: "info",
        code: "config/unused-ignore",
        file,
        message: "This entry silences nothing",
        hint,
        ...position,
      };
    },
    inputRoots: named.length > 0 ? [...new Set(named)] : [resolve(context.cwd, SOURCE_DIR)],
  };
}

/** What `install` would refuse in an entry that fits the schema. */
function sourceProblem(entry: unknown, context: Context): RulesyncError | undefined {
  try {
    if (v.is(sourceSchema, entry)) parseSource(entry, context);
  } catch (error) {
    if (!(error instanceof RulesyncError)) throw error;
    return error;
  }
}

function checkDeclarations(file: string, text: string, data: Data): Diagnostic[] {
  try {
    declaredTools({ files: [{ file, text, config: data }] });
    return [];
  } catch (error) {
    if (!(error instanceof RulesyncError)) throw error;
    return [diagnosticOf(error, "config/invalid-custom-target", file)];
  }
}

function checkFile(data: Data, customIds: readonly string[], report: Report): void {
  for (const { path, reason, hint } of unknownKeys(data)) report("error", "unknown-key", path, reason, hint);
  for (const { code, key, reason, hint } of configConflicts(data)) report("error", code, [key], reason, hint);

  const namesAt = (path: string[]): [string, KeyPath][] => {
    const value = valueAt(data, path);
    return isData(value)
      ? Object.keys(value).map((name) => [name, [...path, name]])
      : asList(value).flatMap((name, index): [string, KeyPath][] =>
        typeof name === "string" ? [[name, [...path, index]]] : []
      );
  };
  const targets = namesAt(["targets"]);
  for (const [id, path] of [...targets, ...isData(data.outputRoots) ? namesAt(["outputRoots"]) : []]) {
    const problem = targetProblem(id, customIds);
    if (problem) report("error", "unknown-target", path, problem.reason, problem.hint);
  }
  const conflict = targetConflict(targets.map(([id]) => id));
  if (conflict) report("error", "conflicting-targets", ["targets"], conflict, "Keep one of them");

  const reported = new Set<string>();
  const lists = [["features"], ...Object.keys(asData(data.targets)).map((id) => ["targets", id])];
  for (const [name, path] of lists.flatMap(namesAt)) {
    if (name === "ignore") {
      report(
        "warning",
        "deprecated-feature",
        path,
        'The feature "ignore" is deprecated',
        'Use read denies in "permissions"',
      );
    }
    if (["*", "gitignoreDestination", ...FEATURE_NAMES].includes(name)) continue;
    report("error", "unknown-feature", path, `Unknown feature "${name}"`, suggest(name, FEATURE_NAMES));
    reported.add(path.join());
  }
  for (const issue of v.safeParse(configSchema, data).issues ?? []) {
    const { path, reason, hint = "See `rulesync docs configuration`" } = describeIssue(issue);
    const code = String(path[0]).startsWith("inputRoot") ? "input-root-invalid" : "invalid-value";
    if (!reported.has(path.join())) report("error", code, path, reason, hint);
  }

  const hint = `Point it at ${SCHEMA_FILE}, which comes with each release`;
  if (typeof data.$schema === "string" && !data.$schema.endsWith(SCHEMA_FILE)) {
    report("warning", "outdated-schema", ["$schema"], `"$schema" is not the schema of the config`, hint);
  }
}

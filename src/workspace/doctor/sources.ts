import { asData, type Data } from "../../base/data.ts";
import { RulesyncError } from "../../base/errors.ts";
import { childOf, isPlainPath } from "../../base/paths.ts";
import { FEATURE_NAMES, type FeatureName } from "../../config/features.ts";
import { CURATED, listItems, misspeltKeys, parseDocument, parseItem } from "../../engine/source-files.ts";
import { documentPath, SourceTrees } from "../../engine/sources.ts";
import type { DocumentFeature, Item, ItemFeature } from "../../features/feature.ts";
import { hookCommands, type HooksSource } from "../../features/hooks/mod.ts";
import { findCredentials } from "../../features/mcp/credentials.ts";
import type { McpSource } from "../../features/mcp/schema.ts";
import { FEATURES } from "../../features/mod.ts";
import { positionOf } from "../../formats/data.ts";
import { frontmatterPosition } from "../../formats/markdown.ts";
import type { Disk } from "../../host/disk.ts";
import { readText, type Tree } from "../../host/tree.ts";
import { type Diagnostic, diagnosticOf } from "./diagnostic.ts";

interface Finding {
  code: string;
  path: readonly (string | number)[];
  reason: string;
  hint: string;
}

/** Every problem in one source tree. */
export function diagnoseSources(disk: Disk, tree: Tree): Diagnostic[] {
  return FEATURE_NAMES.flatMap((name) =>
    guarded(tree.label(name), () => {
      const feature = FEATURES[name];
      const found = feature.kind === "items"
        ? diagnoseItems(tree, name, feature)
        : diagnoseDocument(disk, tree, name, feature);
      // What is wrong only of the whole, such as two names that differ by case, shows when it is loaded.
      if (found.every(({ severity }) => severity !== "error")) {
        new SourceTrees([tree], {}, () => {}).require([name]);
      }
      return found;
    })
  );
}

function guarded(file: string, check: () => Diagnostic[]): Diagnostic[] {
  try {
    return check();
  } catch (error) {
    if (!(error instanceof RulesyncError)) throw error;
    return [
      diagnosticOf(
        error,
        error.options.code === "VALIDATION_FAILED" ? "source/invalid-value" : "source/parse-error",
        file,
      ),
    ];
  }
}

function warning(
  file: string,
  { code, reason, hint }: Finding,
  position: Pick<Diagnostic, "line" | "column">,
): Diagnostic {
  return { severity: "warning", code: `source/${code}`, file, message: reason, hint, ...position };
}

function diagnoseItems(tree: Tree, name: FeatureName, feature: ItemFeature<Item>): Diagnostic[] {
  return [name, childOf(name, CURATED)].flatMap((dir) => listItems(tree, dir, feature)).flatMap(
    ({ path }) => {
      const file = tree.label(path);
      return guarded(file, () => {
        const text = readText(tree, path) ?? "";
        return parseItem(text, file, feature).slips.map((slip) =>
          warning(file, slip, frontmatterPosition(text, slip.path))
        );
      });
    },
  );
}

function diagnoseDocument(
  disk: Disk,
  tree: Tree,
  name: FeatureName,
  feature: DocumentFeature<Data>,
): Diagnostic[] {
  const path = documentPath(tree, feature);
  if (path === undefined) return [];
  const [file, text] = [tree.label(path), readText(tree, path)!];
  const data = parseDocument(text, file, feature);
  const findings: Finding[] = [
    ...misspeltKeys(data, Object.keys(asData(asData(feature.schema).entries))),
    ...name === "mcp" ? serverSlips(data as McpSource) : [],
    ...name === "hooks" ? missingScripts(disk.tree(), data as HooksSource) : [],
  ];
  return findings.map((finding) => warning(file, finding, positionOf(text, feature.format, finding.path)));
}

const SERVER_KEYS = [
  "type",
  "transport",
  "command",
  "args",
  "env",
  "cwd",
  "url",
  "headers",
  "enabled",
  "disabled",
  "enabledTools",
  "disabledTools",
];

function serverSlips(source: McpSource): Finding[] {
  const misspelt = Object.entries(asData(source.mcpServers)).flatMap(([name, server]) =>
    misspeltKeys(asData(server), SERVER_KEYS, ["mcpServers", name])
  );
  const literal = findCredentials(source).map(({ server, path, variable }) => ({
    code: "literal-credential",
    path,
    reason: `The server "${server}" holds a literal credential`,
    hint: `Write \${${variable}} there, and set that variable`,
  }));
  return [...misspelt, ...literal];
}

const INTERPRETER = /^(?:(?:ba|z)?sh|node|python3?|ruby|bun|pwsh)\s+/;
const PROJECT_VARIABLE = /^\$\{?\w*PROJECT_(?:DIR|ROOT)\}?\//;

/** Only a plain path at the start of a command is judged: the rest is the shell's to interpret. */
function missingScripts(project: Tree, source: HooksSource): Finding[] {
  return hookCommands(source).flatMap(({ command, path }) => {
    const word =
      /^(?:"[^"]*"|'[^']*'|[^\s"';&|<>])+/.exec(command.trim().replace(INTERPRETER, ""))?.[0].replace(
        /["']/g,
        "",
      ) ?? "";
    const script = word.replace(PROJECT_VARIABLE, "./");
    const isProjectFile = script.includes("/") && !/[$~*?`=(]|node_modules|venv\//.test(script) &&
      isPlainPath(script.replace(/^\.\//, ""));
    if (!isProjectFile || project.kind(script.replace(/^\.\//, "")) === "file") return [];
    return {
      code: "missing-script",
      path,
      reason: `The hook runs ${script}, which does not exist`,
      hint: "Add the script, or fix the path",
    };
  });
}

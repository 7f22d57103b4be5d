// The part of a declaration that is data. It is built only for a config that declares a tool.
import * as v from "valibot";
import { mapValues } from "../../base/data.ts";
import { isPlainPath } from "../../base/paths.ts";
import { words } from "../../features/name-lists.ts";
import { IGNORE_SYNTAXES } from "../../features/ignore/syntaxes.ts";
import { permissionEntries } from "../../features/permissions/schema.ts";

type Entries = v.ObjectEntries;

const PATH_EXPECTED = 'Write a path inside the project, such as ".acme/rules" or "{dir}/rules"';

const OUR_FILES = /^(?:\.rulesync|rulesync(?:\.local)?\.jsonc$|rulesync[\w-]*\.lock)/i;

/** Each name with the same schema. */
function all(names: string, schema: v.GenericSchema): Entries {
  return Object.fromEntries(words(names).map((name) => [name, v.optional(schema)]));
}

function matching(pattern: RegExp, expected: string): v.GenericSchema {
  return v.pipe(v.string(), v.regex(pattern, expected));
}

function kinds() {
  const text = v.string();
  const texts = v.array(text);
  const list = v.union([text, texts]);
  const path = v.pipe(
    text,
    v.check((given) => isPlainPath(given) && given[0] !== "~", PATH_EXPECTED),
    v.check((given) => !OUR_FILES.test(given), "That is one of Rulesync's own files. Choose another path"),
  );
  return {
    text,
    texts,
    list,
    path,
    paths: v.array(path),
    flag: v.boolean(),
    data: v.record(text, v.unknown()),
    names: v.record(text, text),
    tools: v.record(text, list),
    file: v.union([path, v.pipe(v.array(path), v.nonEmpty("List at least one file"))]),
    ending: matching(/^[/.][\w-][\w.-]*$/, 'Write an ending such as ".md" or "/AGENT.md"'),
  };
}

type Kinds = ReturnType<typeof kinds>;

function ruleEntries({ text, texts, list, path, paths, flag, data, ending }: Kinds): Entries {
  const frontmatter = v.strictObject({
    keys: list,
    globs: text,
    ...all("everything limited onDemand forcedOn", data),
    ...all("lists imports", list),
    ...all("anchorsNames", flag),
  });
  const nested = v.strictObject({
    file: matching(/^\.?[\w-][\w.-]*$/, "Write the name of a file, with no folder"),
    ...all("suffix", matching(/^[\w-]+$/, "Use letters, digits and hyphens")),
    ...all("exclusive ownBlock inDialect", flag),
  });
  return {
    ...all("root folder rootName", path),
    ...all("fallbacks personal", paths),
    ...all("extras", v.record(path, path)),
    ...all("ending", ending),
    ...all("foreign", texts),
    ...all("rootKeys", data),
    ...all("frontmatter", frontmatter),
    ...all("triggersIn", text),
    ...all("styles", v.strictObject({ folder: path, ...all("keys builtIn", list) })),
    ...all("nested", nested),
    ...all("list", v.strictObject(all("needed asImports scopesNested", flag))),
    ...all("describes", v.picklist(["none", "plain"])),
    ...all("channels", v.array(v.strictObject({ path, setting: v.strictTuple([text, text]) }))),
  };
}

function promptEntries({ text, texts, list, path, paths, flag, data, ending }: Kinds): Entries {
  return {
    ...all("dir formerly", path),
    ...all("otherDirs", paths),
    ...all("suffix", ending),
    ...all("otherSuffixes", v.array(ending)),
    ...all("fields only drops blocks", list),
    ...all("block nameKey", text),
    ...all("repeats", texts),
    ...all("marks defaults", data),
    ...all("data", v.strictObject({ format: v.picklist(["json", "toml", "yaml"]), body: text })),
    ...all("nests readsNested bodyOnly oneLine sorts pinsShared exclusive keepsEmptyBlock", flag),
  };
}

function agentLimit({ text, list, data, tools }: Kinds): v.GenericSchema {
  return v.strictObject({
    ...all("key mcpTool mcpServer", text),
    ...all("as", v.picklist(["commas", "switches"])),
    ...all("sameNames none alsoOff", list),
    ...all("tools aliases", tools),
    ...all("readOnly", data),
  });
}

function skillEntries({ text, list, path, paths, flag }: Kinds): Entries {
  return {
    ...all("dir", path),
    ...all("alsoReads", paths),
    ...all("fields lists builtIn foreign unshared", list),
    ...all("block nameMarks startersKey", text),
    ...all("folderFollowsName oneLine spacedTools flatPackaging", flag),
    ...all("enforces", v.picklist(["folder name", "standard"])),
  };
}

function serverEntries({ text, texts, list, path, paths, flag, data, names, file }: Kinds): Entries {
  return {
    ...all("file", file),
    ...all("formerly personal", path),
    ...all("alsoReads", paths),
    ...all("keys blocks aliases", texts),
    ...all("transports takes local remote drops notImported importsLast expandsIn fills", list),
    ...all("names types", names),
    ...all("off nameMarks", text),
    ...all("defaults", data),
    ...all("mostSeconds", v.number()),
    ...all("variables", v.picklist(["${NAME}", "${env:NAME}", "{env:NAME}", "none", "inherited"])),
    ...all("statesType", v.picklist(["as authored", "if remote"])),
    ...all("isList dedicated takesBare lacksDefaults urlIsSse needsArgs dropsEmpty ignoresCwd", flag),
    ...all("needsEnabledTool", flag),
    ...all("settings", v.record(text, texts)),
  };
}

function hookEntries({ text, texts, list, path, paths, flag, data, tools, file }: Kinds): Entries {
  return {
    ...all("file", file),
    ...all("personal switchesIn", path),
    ...all("fallbacks", paths),
    ...all("events otherEvents olderEvents matcherOn noMatcherOn types fields group flatOn sets", list),
    ...all("root blocks groupWide switches switchedOnBy", texts),
    ...all("before after readOrder eventKey set mcpTool caveat", text),
    ...all("tools onlyOn", tools),
    ...all("defaults", data),
    ...all("neighbours", v.strictObject({ files: list, ...all("except", list) })),
    // It is written into a shell command.
    ...all("projectDir", matching(/^[A-Za-z_]\w*$/, "Write the name of a variable, with no $")),
    ...all("startsIn", v.picklist(["any folder", "its own folder"])),
    ...all(
      "failClosed",
      v.union([v.literal("exit 2"), v.strictObject({ key: text, value: v.union([text, v.literal(true)]) })]),
    ),
    ...all("timeoutUnit", v.picklist(["milliseconds", "whole seconds"])),
    ...all("matchAll", v.picklist(["omitted", "star"])),
    ...all("takesClaudeNames", v.picklist(["always", "in lists"])),
    ...all(
      "keepsEventNames flat settings gitignore needsMatcher emptyLists open verbatim cannotExport",
      flag,
    ),
  };
}

/** The keys of each feature. */
export function featureEntries(): Record<string, Entries> {
  const kind = kinds();
  const { text, texts, list, path, paths, flag, data, file } = kind;
  return {
    rules: ruleEntries(kind),
    commands: {
      ...promptEntries(kind),
      ...all("asSkills dropsEmptyDescription", flag),
      ...all("namedBy startersKey", text),
      ...all("unshared", list),
      ...all("leavesAsText", v.picklist(["arguments", "snippets", "arguments snippets"])),
      ...all("positions", v.picklist(["from 0", "from 1"])),
      ...all("placeholders", v.literal("braces")),
    },
    subagents: {
      ...promptEntries(kind),
      ...all("limit", agentLimit(kind)),
      ...all("needsDescription", flag),
      ...all("nameMarks refusesInName", text),
      ...all("builtIn", list),
    },
    skills: skillEntries(kind),
    mcp: serverEntries(kind),
    hooks: hookEntries(kind),
    permissions: { ...permissionEntries(), ...all("file", file), ...all("personal", path) },
    ignore: {
      ...all("file", file),
      ...all("formerly", paths),
      ...all("keys", texts),
      ...all("tool formerTool caveat", text),
      ...all("syntax", v.picklist(Object.keys(IGNORE_SYNTAXES))),
      ...all("exempts", flag),
      ...all("defaults empty beside", data),
    },
    checks: { ...all("file", file), ...all("fallbackName", path), ...all("skipsFrontmatter", flag) },
  };
}

/** The same keys hold for one scope. `false` leaves the feature out, there or in both. */
function featureSchema(entries: Entries): v.GenericSchema {
  const scopes = all("project global", v.lazy(() => schema));
  const schema: v.GenericSchema = v.union([v.strictObject({ ...entries, ...scopes }), v.literal(false)]);
  return schema;
}

export function featureSchemas(): Record<string, v.GenericSchema> {
  return mapValues(featureEntries(), featureSchema);
}

function declarationSchema(features: Record<string, v.GenericSchema>): v.GenericSchema {
  const { text, path, paths, flag, tools } = kinds();
  const limit = v.strictObject({
    most: v.number(),
    unit: v.picklist(["bytes", "characters"]),
    within: text,
    ...all("together", flag),
  });
  const loading = v.strictObject({
    ...all("alsoReads", v.strictObject(all("rules skills subagents hooks", paths))),
    ...all("fallsBackOn inSubfolders", paths),
    ...all("pointedAt", path),
    ...all("skipsCopies skipsSameCommands expandsImports loadsAll", flag),
    ...all("limit", limit),
  });
  return v.strictObject({
    ...all("name extends block mcpTool", text),
    ...all("dir", v.union([path, v.strictObject({ project: path, ...all("global windows macos", path) })])),
    ...all("tools", tools),
    ...all("loading", loading),
    ...mapValues(features, (schema) => v.optional(schema)),
  });
}

export function customTargetsSchema(features = featureSchemas()): v.GenericSchema {
  const id = matching(/^[a-z][a-z0-9-]*$/, "Use lower-case letters, digits and hyphens for an id");
  return v.record(id as v.GenericSchema<string>, declarationSchema(features));
}

import {
  asData,
  asList,
  asText,
  canonical,
  type Data,
  type Declared,
  defined,
  distinct,
  type Found,
  type Input,
  isCatchAll,
  isData,
  nonEmpty,
  type Output,
  pick,
  prefixOf,
  readData,
  rulesInList,
  type Syntax,
  type Written,
} from "../kit.ts";

// The home folder's `permissions.toml`: records without wildcards.

const PATCH = "apply_patch";

function recordsOf({ tool, category, pattern, texts, action }: Written): Data[] {
  const [text] = texts;
  let scope: Data = category === "bash" ? { command: text } : { path: text };
  if (category === "bash" && prefixOf(pattern).rest === "none") scope.command_exact = true;
  if (isCatchAll(pattern)) scope = {};
  // A patch both edits and creates files, so it gets the restrictions of both and the allows of neither.
  const stopsPatch = action !== "allow" && ["edit", "write"].includes(category);
  return (stopsPatch ? [tool, PATCH] : [tool]).map((name) => ({ tool: name, ...scope, action }));
}

function render({ rules, settings }: Output): Data {
  return defined({ rules: nonEmpty(distinct([...rules.flatMap(recordsOf), ...asList(settings.rules)])) });
}

function patternOf({ command, command_exact, path }: Data): string {
  if (typeof command === "string") return command_exact ? command : `${command} *`;
  return asText(path) ?? "*";
}

function read(file: Data, { at, categoryOf }: Input): Found {
  // A record with a workspace is an approval that the tool saved for one project.
  const records = asList(file.rules).filter(isData).filter(({ workspace }) => !workspace);
  const written = new Set(records.map(canonical));
  const isCopy = (record: Data): boolean =>
    record.tool === PATCH &&
    ["edit_file", "write_file"].some((tool) => written.has(canonical({ ...record, tool })));
  const isNative = (record: Data): boolean =>
    categoryOf(String(record.tool)) === record.tool || `${record.command}${record.path}`.includes("*");
  const own = records.filter((record) => !isCopy(record));
  const rules = own.filter((record) => !isNative(record))
    .flatMap((record) =>
      rulesInList(patternOf(record), categoryOf(String(record.tool)), record.action ?? "ask")
    );
  const { auto_review } = readData(at.tree, `${at.dir}/config.toml`);
  return { rules, settings: { rules: nonEmpty(own.filter(isNative)), auto_review } };
}

const commands: Syntax = {
  write({ pattern }) {
    if (isCatchAll(pattern)) return "*";
    const { text, rest } = prefixOf(pattern);
    return rest === "none" || rest === "arguments" ? text : undefined;
  },
};

const paths: Syntax = {
  write({ pattern }) {
    if (isCatchAll(pattern)) return "*";
    return /[*?[{]|\/$/.test(pattern) ? undefined : pattern.replace(/^\.\//, "");
  },
};

export const userRules: Declared<"permissions"> = {
  file: "{dir}/permissions.toml",
  tools: { list: "list_dir" },
  only: "bash read write edit grep glob list",
  commands,
  otherPatterns: paths,
  spread: "write",
  settings: {
    keys: { rules: "tables", auto_review: "table" },
    held: "rules auto_review",
    trusting: "auto_review",
  },
  collections: [{
    at: ["rules"],
    kind: "list",
    protects: ({ value }) => "workspace" in asData(value) || asData(value).action === "deny",
  }],
  claims: [{ kind: "shared", path: "{dir}/config.toml" }],
  files: ({ at, settings }) => [{ path: `${at.dir}/config.toml`, data: pick(settings, ["auto_review"]) }],
  render,
  read,
};

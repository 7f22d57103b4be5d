import {
  asData,
  asList,
  type Data,
  type Declared,
  defined,
  distinct,
  type Found,
  inCategory,
  type Input,
  isCatchAll,
  isData,
  nonEmpty,
  type Output,
  type Permission,
  readData,
  rulesInList,
  withContents,
  withoutBraces,
  withoutClasses,
} from "../kit.ts";

// A project can only hold back writes, and switch the shell off.

const HOLDS = { allow: "", ask: "ask", deny: "block" };

/** One glob that does not compile would hold every write, so only `*`, `?` and a whole `**` are written. */
function globsOf(rule: Permission): string[] {
  if (/^(?:~|\/\/)/.test(rule.pattern)) return [];
  return withoutBraces({ ...rule, pattern: withoutClasses(rule) }).map((glob) =>
    withContents(glob).replace(/^\.?\//, "").replace(/[[\]{}\\]/g, "?").split("/")
      .map((part) => part === "**" ? part : part.replace(/\*+/g, "*")).join("/")
  );
}

function render({ rules }: Output): Data {
  const writes = rules.filter(({ category }) => category !== "bash");
  const invariants = writes.map(({ pattern, texts, action }) => ({
    text: action === "deny" ? `Do not change ${pattern}.` : `Ask before changing ${pattern}.`,
    paths: texts,
    action: HOLDS[action],
    managed_by: "rulesync",
  }));
  return defined({ protected_invariants: nonEmpty(distinct(invariants)) });
}

function read(file: Data, { at }: Input): Found {
  const holds = asList(file.protected_invariants).filter(isData).flatMap(({ paths, action }) =>
    ["edit", "write"].flatMap((category) =>
      rulesInList(paths, category, action === HOLDS.deny ? "deny" : "ask")
    )
  );
  const hasShell = readData(at.tree, `${at.dir}/config.toml`).allow_shell !== false;
  return { rules: [...hasShell ? [] : rulesInList("*", "bash", "deny"), ...holds] };
}

export const constitution: Declared<"permissions"> = {
  file: "{dir}/constitution.json",
  defaults: { schema_version: 1 },
  only: "bash write edit",
  actions: ["ask", "deny"],
  commands: { write: ({ pattern, action }) => isCatchAll(pattern) && action === "deny" ? "*" : undefined },
  paths: { write: globsOf },
  spread: "write",
  collections: [{
    at: ["protected_invariants"],
    kind: "list",
    protects: () => true,
    owns: ({ value }) => asData(value).managed_by === "rulesync",
  }],
  claims: [{ kind: "shared", path: "{dir}/config.toml" }],
  files: ({ at, rules }) => [{
    path: `${at.dir}/config.toml`,
    data: inCategory(rules, "bash").length > 0 ? { allow_shell: false } : {},
  }],
  render,
  read,
};

import {
  asData,
  asList,
  type Data,
  type Declared,
  defined,
  type Found,
  type Input,
  noteRules,
  noteUnread,
  type Output,
  type Permission,
  rulesInList,
  spaced,
  textsOf,
  unique,
} from "../kit.ts";

const LONGEST = 256;

/** A `*` stands for one argument that is no flag, so it grants less than in the source. */
function resourcesOf({ pattern }: Permission): string[] {
  const command = spaced(pattern);
  const [program, ...args] = command.split(" ");
  const isWord = (word: string): boolean => /^[\p{L}\d_@%+=:,./-]+$/u.test(word);
  const fits = command.length <= LONGEST && isWord(program) &&
    args.every((arg) => arg === "*" || isWord(arg));
  return fits ? unique([command.replace(/ \*$/, ""), command]) : [];
}

function render(output: Output): Data {
  const wild = output.rules.filter(({ pattern }) => pattern.includes("*"));
  noteRules(output, "narrowed", "A * matches only one argument, and no flag, in", wild);
  const resources = textsOf(output.rules, "allow");
  return defined({
    permissions: resources?.map((resource) => ({ action: "run_command", resource, effect: "allow" })),
  });
}

function read(file: Data, input: Input): Found {
  const entries = asList(file.permissions).map(asData);
  const others = entries.filter(({ action }) => action !== "run_command");
  noteUnread(others.map(({ action }) => String(action)), input);
  const rules = entries.filter((entry) => !others.includes(entry))
    .flatMap(({ resource, effect }) => rulesInList(resource, "bash", effect));
  const wild = rules.filter(({ pattern, action }) => action === "allow" && pattern.includes("*"));
  noteRules(input, "widened", "In the sources a * matches any arguments, so check", wild);
  return { rules };
}

export const permissions: Declared<"permissions"> = {
  project: false,
  file: "{dir}/settings.json",
  only: "bash",
  // It enforces nothing else, so an allow that a restriction overlaps is withheld.
  actions: ["allow"],
  prompts: "bash",
  commands: { write: resourcesOf },
  collections: [{
    at: ["permissions"],
    kind: "list",
    protects: ({ value }) => asData(value).effect !== "allow",
  }],
  render,
  read,
};

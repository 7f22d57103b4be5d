import assert from "node:assert/strict";
import { COMMANDS } from "../../src/frontends/cli/commands.ts";
import { EXAMPLES, FIRST_STEPS } from "../../src/frontends/cli/examples.ts";
import { parseFlags } from "../../src/frontends/cli/flags.ts";
import { flagOf } from "../../src/operations/operation.ts";
import { project } from "../support/project.ts";
import { random } from "../support/random.ts";

const fieldsOf = (name) => COMMANDS.find((command) => command.name === name).fields;

Deno.test("--help lists every command once, in groups, and a command's help has its flags and examples", () => {
  const place = project();
  const { stdout } = place.ok("--help");
  for (const { name } of COMMANDS) {
    assert.equal(stdout.match(new RegExp(`^  ${name}  `, "gm")).length, 1, name);
  }
  assert.match(stdout, /^Examples:\n {2}rulesync init [^]*^Sync the tools' files:\n {2}init /m);
  const help = place.ok("generate", "-h").stdout;
  for (const field of fieldsOf("generate")) assert.ok(help.includes(`--${flagOf(field)}`), field.name);
  assert.match(help, /^ {2}rulesync generate --diff /m);
  assert.match(
    place.ok("help", "convert").stdout,
    /^Usage: rulesync convert --from <value> --to <a,b> \[options\]$/m,
  );
});

Deno.test("every example is a valid command line", () => {
  for (const [line] of [...FIRST_STEPS, ...EXAMPLES]) {
    const { name, fields } = COMMANDS.find(({ name }) => `${line} `.startsWith(`${name} `));
    assert.doesNotThrow(() => parseFlags(line.split(" ").slice(name.split(" ").length), fields), line);
  }
});

Deno.test("a hint is given only when it is close", () => {
  const place = project();
  const hints = {
    lint: "doctor",
    validate: "doctor",
    check: "generate --check",
    genrate: "generate",
    inti: "init",
    graph: "workspace graph",
    "workspace grph": "workspace graph",
    "generate --dryrun": "--dry-run",
    "generate --target": "--targets",
    test: undefined,
    edit: undefined,
    "generate --quiet": undefined,
  };
  for (const [typed, meant] of Object.entries(hints)) {
    const { stderr } = place.run(...typed.split(" "));
    assert.match(stderr, /Unknown/);
    assert.equal(/Did you mean "(.*)"/.exec(stderr)?.[1], meant, typed);
  }
});

Deno.test("every spelling of the flags gives the same input", () => {
  const fields = fieldsOf("generate").filter(({ type }) => ["boolean", "string", "array"].includes(type));
  for (let seed = 0; seed < 200; seed++) {
    const { chance, pick } = random(seed);
    const expected = {};
    const words = fields.filter(() => chance(0.3)).flatMap((field) => {
      const long = `--${flagOf(field)}`;
      const name = field.short && chance() ? `-${field.short}` : long;
      if (field.type === "boolean") {
        expected[field.name] = chance();
        return expected[field.name] ? name : `--no-${flagOf(field)}`;
      }
      const spell = (value) => pick([[name, value], [`${name}=${value}`]]);
      const values = [pick(["a", "a b", "x=y", "7", "false"]), "é"];
      expected[field.name] = field.type === "array" ? values : values[0];
      if (field.type === "string") return spell(values[0]);
      if (chance()) return values.flatMap(spell);
      return field.variadic ? [name, ...values] : spell(values.join(", "));
    });
    assert.deepEqual(parseFlags(words, fields), expected, words.join(" "));
  }
  assert.deepEqual(parseFlags(["-gVtbob"], fields), { global: true, verbose: true, targets: ["bob"] });
  assert.deepEqual(parseFlags(["--", "-x"], fieldsOf("docs")), { document: "-x" });
  assert.throws(() => parseFlags(["--check=false"], fields), /--no-check/);
  assert.throws(() => parseFlags(["--targets", "--check"], fields), /needs a value/);
  assert.throws(() => parseFlags([], fieldsOf("fetch")), /<source> is required/);
});

Deno.test("workspace graph folds many outputs by folder, and templates matrix names its columns", () => {
  const files = Array.from({ length: 40 }, (_, index) => [`.rulesync/commands/c${index}.md`, "Do it."]);
  const place = project({
    ...Object.fromEntries(files),
    "rulesync.jsonc": { targets: ["claudecode"], features: ["commands"] },
  });
  assert.match(
    place.ok("workspace", "graph").stdout,
    /^\.claude\/commands\/ \(40 files\) +claudecode +\.rulesync\/commands\/ \(40 files\)$/m,
  );
  assert.equal(place.ok("workspace", "graph", "-V").stdout.match(/^\.claude/gm).length, 40);
  const matrix = place.ok("templates", "matrix").stdout;
  for (const { id } of JSON.parse(place.ok("templates", "list", "-j").stdout).data.templates) {
    assert.match(matrix, new RegExp(`^(Tool|The same as).* ${id}\\b`, "m"));
  }
});

import { VERSION } from "../../base/version.ts";
import { type Field, flagOf } from "../../operations/operation.ts";
import { OPERATION_GROUPS } from "../../operations/registry.ts";
import { type Command, COMMANDS } from "./commands.ts";
import { type Example, EXAMPLES, FIRST_STEPS } from "./examples.ts";
import { COMMON_FIELDS, VERSION_FIELD } from "./flags.ts";

type Row = readonly [term: string, meaning: string];

/** The help of one command, or the list of several. */
export function helpFor(subject: Command | readonly Command[]): string {
  const parts = "name" in subject ? describeCommand(subject) : listCommands(subject);
  return `${parts.filter(Boolean).join("\n\n")}\n`;
}

function describeCommand(command: Command): string[] {
  const own = command.fields.filter((field) => !COMMON_FIELDS.includes(field));
  const needed = own.filter(({ positional, required }) => positional || required).map(usageOf);
  return [
    command.summary,
    `Usage: ${["rulesync", command.name, ...needed, "[options]"].join(" ")}`,
    section("Arguments", own.filter(({ positional }) => positional).map(rowOf)),
    section("Options", command.fields.filter(({ positional }) => !positional).map(rowOf)),
    examplesSection(examplesOf([command])),
  ];
}

function listCommands(commands: readonly Command[]): string[] {
  const width = Math.max(...commands.map(({ name }) => name.length));
  const groups = Map.groupBy(commands, headingOf).entries().map(([heading, members]) =>
    section(heading, members.map(({ name, summary }) => [name.padEnd(width), summary]))
  );
  return [
    `rulesync ${VERSION}: one source tree for every AI coding tool's files`,
    "Usage: rulesync <command> [options]",
    examplesSection(commands === COMMANDS ? FIRST_STEPS : examplesOf(commands)),
    ...groups,
    section("Options", [...COMMON_FIELDS, VERSION_FIELD].map(rowOf)),
    "For a command's options, run rulesync <command> --help. For the manual, run rulesync docs.",
  ];
}

function headingOf({ operation }: Command): string {
  const group = Object.entries(OPERATION_GROUPS).find(([, members]) =>
    operation && members.includes(operation)
  );
  return group?.[0] ?? "Connect";
}

function examplesOf(commands: readonly Command[]): Example[] {
  return EXAMPLES.filter(([line]) => commands.some(({ name }) => line.startsWith(`${name} `)));
}

function examplesSection(examples: readonly Example[]): string {
  return section("Examples", examples.map(([line, effect]) => [`rulesync ${line}`, effect]));
}

function section(heading: string, rows: readonly Row[]): string {
  const width = Math.max(...rows.map(([term]) => term.length));
  const lines = rows.map(([term, meaning]) => `  ${term.padEnd(width)}  ${meaning.replaceAll("`", "")}`);
  return rows.length > 0 ? [`${heading}:`, ...lines].join("\n") : "";
}

function rowOf(field: Field): Row {
  const short = field.short ? `-${field.short}, ` : "    ";
  return [field.positional ? usageOf(field) : short + usageOf(field), field.description];
}

function usageOf(field: Field): string {
  if (field.positional) return field.required ? `<${field.name}>` : `[${field.name}]`;
  return field.type === "boolean" ? `--${flagOf(field)}` : `--${flagOf(field)} <${valueOf(field)}>`;
}

function valueOf({ choices, variadic, type, path }: Field): string {
  if (choices) return choices.join("|");
  if (type === "array") return variadic ? "a b ..." : "a,b";
  return path ? "path" : "value";
}

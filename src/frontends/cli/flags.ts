import { asList, type Data } from "../../base/data.ts";
import { RulesyncError } from "../../base/errors.ts";
import { type Field, flagOf } from "../../operations/operation.ts";
import { closeTo } from "./hints.ts";

const toggle = (name: string, short: string, description: string): Field => ({
  name,
  short,
  description,
  type: "boolean",
  required: false,
});

/** Every command takes these. */
export const COMMON_FIELDS: readonly Field[] = [
  toggle("verbose", "V", "List each file"),
  toggle("silent", "s", "Print errors only"),
  toggle("json", "j", "Print one JSON document"),
  toggle("help", "h", "Show this help"),
];

export const VERSION_FIELD: Field = toggle("version", "v", "Print the version");

function refuse(reason: string, hint?: string): never {
  throw new RulesyncError(reason, { code: "VALIDATION_FAILED", hint });
}

/** The words of a command as an operation's input. `node:util` has a parser, but takes 4 ms to load under Bun. */
export function parseFlags(words: readonly string[], fields: readonly Field[]): Data {
  const flags = fields.filter(({ positional }) => !positional);
  const input: Data = {};
  const positionals: string[] = [];
  const queue = [...words];
  while (queue.length > 0) {
    const word = queue.shift()!;
    if (word === "--") positionals.push(...queue.splice(0));
    else if (/^-./.test(word)) readFlag(word, queue, flags, input);
    else positionals.push(word);
  }
  for (const field of fields.filter(({ positional }) => positional)) {
    if (positionals.length === 0) break;
    input[field.name] = field.type === "array"
      ? positionals.splice(0)
      : scalarOf(positionals.shift()!, field);
  }
  const missing = fields.find(({ name, required }) => required && input[name] === undefined);
  if (missing && !input.help) {
    refuse(
      `${missing.positional ? `<${missing.name}>` : `--${flagOf(missing)}`} is required`,
      missing.description,
    );
  }
  if (positionals.length > 0) {
    refuse(`Unexpected argument "${positionals[0]}"`, "Join a list with commas, and quote * from the shell");
  }
  return input;
}

/** Sets one flag in `input`, and takes its values from the front of `queue`. */
function readFlag(word: string, queue: string[], flags: readonly Field[], input: Data): void {
  const [, name, attached] = (/^(--[^=]+)(?:=(.*))?$/s.exec(word) ?? /^(-.)=?(.+)?$/s.exec(word))!;
  const field = fieldNamed(name, flags);
  if (field.type === "boolean") {
    if (attached !== undefined && name.startsWith("--")) {
      refuse(`${name} takes no value`, `To turn it off, use --no-${flagOf(field)}`);
    }
    // The rest of `-gV` is more flags.
    if (attached !== undefined) queue.unshift(`-${attached}`);
    input[field.name] = name !== `--no-${flagOf(field)}`;
    return;
  }
  const value = attached ?? takeValue(queue);
  if (value === undefined) refuse(`${name} needs a value`, field.description);
  if (field.type !== "array") {
    input[field.name] = scalarOf(value, field);
    return;
  }
  const items = field.variadic ? [value, ...takeValues(queue)] : splitList(value);
  if (items.length === 0) refuse(`${name} needs a value`, field.description);
  input[field.name] = [...asList(input[field.name]), ...items];
}

function fieldNamed(name: string, flags: readonly Field[]): Field {
  const field = flags.find((field) =>
    name === `--${flagOf(field)}` || name === `-${field.short}` ||
    (field.type === "boolean" && name === `--no-${flagOf(field)}`)
  );
  if (field) return field;
  const meant = closeTo(name.replace(/^-+/, ""), flags.map(flagOf));
  return refuse(`Unknown option "${name}"`, meant ? `Did you mean "--${meant}"?` : "See --help");
}

function takeValue(queue: string[]): string | undefined {
  return queue[0]?.startsWith("-") ? undefined : queue.shift();
}

function takeValues(queue: string[]): string[] {
  const nextFlag = queue.findIndex((word) => word.startsWith("-"));
  return queue.splice(0, nextFlag === -1 ? queue.length : nextFlag);
}

function splitList(value: string): string[] {
  return value.split(",").map((item) => item.trim()).filter(Boolean);
}

function scalarOf(value: string, { type }: Field): string | number {
  return type === "number" ? Number(value) : value;
}

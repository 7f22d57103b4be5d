import { COMMANDS } from "../../src/frontends/cli/commands.ts";
import { COMMON_FIELDS } from "../../src/frontends/cli/flags.ts";
import { type Field, flagOf } from "../../src/operations/operation.ts";

function spelling(field: Field): string {
  if (field.positional) return field.required ? `<${field.name}>` : `[${field.name}]`;
  const kind = field.type === "array" ? "list" : "value";
  const value = field.type === "boolean" ? "" : ` <${field.choices?.join("\\|") ?? kind}>`;
  return `${field.short ? `-${field.short}, ` : ""}--${flagOf(field)}${value}`;
}

/** Every command with its flags. */
export function commandReference(): string {
  return COMMANDS.map(({ name, summary, fields }) => {
    const rows = fields.filter((field) => !COMMON_FIELDS.includes(field))
      .map((field) => `| \`${spelling(field)}\` | ${field.description.replaceAll("*", "`*`")} |`);
    return `### \`${name}\`\n\n${summary}.${
      rows.length > 0 ? `\n\n| Argument | Meaning |\n| --- | --- |\n${rows.join("\n")}` : ""
    }`;
  }).join("\n\n");
}

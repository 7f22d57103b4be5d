import { unique } from "../../base/data.ts";
import { RulesyncError } from "../../base/errors.ts";
import { suggest } from "../../base/words.ts";
import { FEATURE_NAMES } from "../../config/features.ts";
import { type Field, flagOf } from "../../operations/operation.ts";
import { TARGETS } from "../../targets/mod.ts";
import type { Command } from "./commands.ts";
import { COMMON_FIELDS, VERSION_FIELD } from "./flags.ts";

/** What may follow the words of a command, of a group of commands, or of none. */
interface Menu {
  path: string;
  words: { word: string; summary: string }[];
  flags: Field[];
}

const TOOL_FLAGS = ["targets", "target", "retire-targets", "from", "to"];

export function completionScript(shell: string, commands: readonly Command[]): string {
  const scripts = new Map(Object.entries({ bash, zsh, fish }));
  const script = scripts.get(shell);
  if (script) return script(menusOf(commands));
  throw new RulesyncError(`Unknown shell "${shell}"`, {
    code: "VALIDATION_FAILED",
    hint: suggest(shell, [...scripts.keys()]),
  });
}

function menusOf(commands: readonly Command[]): Menu[] {
  const paths = unique(commands.flatMap(({ name }) => [name.split(" ")[0], name]));
  const commandAt = (path: string): Command | undefined => commands.find(({ name }) => name === path);
  return ["", ...paths].map((path) => {
    const fields = commandAt(path)?.fields ?? [...COMMON_FIELDS, ...path ? [] : [VERSION_FIELD]];
    const below = paths.filter((other) => other.split(" ").slice(0, -1).join(" ") === path).map((other) => ({
      word: other.split(" ").at(-1)!,
      summary: commandAt(other)?.summary ?? `The ${other} commands`,
    }));
    const choices = fields.filter(({ positional }) => positional).flatMap(valuesOf);
    return {
      path,
      words: [...below, ...choices.map((word) => ({ word, summary: "" }))],
      flags: fields.filter(({ positional }) => !positional),
    };
  });
}

function valuesOf(field: Field): readonly string[] {
  if (field.choices) return field.choices;
  if (TOOL_FLAGS.includes(flagOf(field))) return TARGETS.map(({ id }) => id);
  return flagOf(field) === "features" ? FEATURE_NAMES : [];
}

const spellings = (
  field: Field,
): string[] => [`--${flagOf(field)}`, ...field.short ? [`-${field.short}`] : []];
const quote = (text: string): string => `'${text.replaceAll("'", `'\\''`)}'`;
const fishQuote = (text: string): string => `'${text.replace(/['\\]/g, "\\$&")}'`;
const lines = (indent: number, texts: string[]): string => texts.join(`\n${" ".repeat(indent)}`);

/** Bash and zsh: sets `command` to the command that the `typed` words name. */
function findCommand(menus: Menu[], typed: string): string {
  return `for word in ${typed}; do
    case "\${command:+$command }$word" in
      ${menus.slice(1).map(({ path }) => quote(path)).join("|")}) command="\${command:+$command }$word" ;;
    esac
  done`;
}

/** Bash and zsh: the `case` arms for the word after a flag that takes a value. */
function valueArms(menus: Menu[], offer: (field: Field) => string): string[] {
  const patterns = new Map<string, string[]>();
  for (const { path, flags } of menus) {
    for (const field of flags.filter(({ type }) => type !== "boolean")) {
      const action = offer(field);
      const own = spellings(field).map((flag) => quote(`${path} ${flag}`));
      patterns.set(action, [...patterns.get(action) ?? [], ...own]);
    }
  }
  return Array.from(patterns, ([action, list]) => `${list.join("|")}) ${action} ;;`);
}

function bash(menus: Menu[]): string {
  const values = valueArms(menus, (field) => {
    if (field.path) return "compopt -o default 2>/dev/null";
    const keepList = field.type === "array" ? 'head=${current%"${current##*,}"}; ' : "";
    return `${keepList}offer=${quote(valuesOf(field).join(" "))}`;
  });
  const rest = menus.map(({ path, words, flags }) => {
    const names = flags.flatMap(spellings);
    const all = words.length > 0 ? words.map(({ word }) => word) : names;
    return `${quote(path)}) offer=${quote(all.join(" "))} flags=${quote(names.join(" "))} ;;`;
  });
  return `_rulesync() {
  local current=\${COMP_WORDS[COMP_CWORD]} previous=\${COMP_WORDS[COMP_CWORD-1]} command='' head='' offer='' flags word
  # Bash splits --flag=value into three words.
  [[ $current == = ]] && current=''
  [[ $previous == = ]] && previous=\${COMP_WORDS[COMP_CWORD-2]}
  ${findCommand(menus, '"${COMP_WORDS[@]:1:COMP_CWORD-1}"')}
  case "$command $previous" in
    ${lines(4, values)}
    *)
      case $command in
        ${lines(8, rest)}
      esac
      [[ $current == -* ]] && offer=$flags ;;
  esac
  COMPREPLY=()
  for word in $offer; do
    [[ $head$word == "$current"* ]] && COMPREPLY+=("$head$word")
  done
  return 0
}
complete -F _rulesync rulesync
`;
}

function zsh(menus: Menu[]): string {
  const values = valueArms(menus, (field) => {
    if (field.path) return "_files";
    const all = valuesOf(field).join(" ");
    if (!all) return "_message value";
    return field.type === "array" ? `_values -s , value ${all}` : `compadd ${all}`;
  });
  const rest = menus.map(({ path, words, flags }) => {
    const named = words.map(({ word, summary }) => quote(summary ? `${word}:${summary}` : word));
    const options = flags.flatMap((field) =>
      spellings(field).map((flag) => quote(`${flag}:${field.description}`))
    );
    return `${quote(path)}) offer=(${named.join(" ")}) flags=(${options.join(" ")}) ;;`;
  });
  return `#compdef rulesync
_rulesync() {
  local previous=\${words[CURRENT-1]} command='' word
  local -a offer flags
  compset -P 1 '--*=' && previous=\${words[CURRENT]%%=*}
  ${findCommand(menus, '"${(@)words[2,CURRENT-1]}"')}
  case "$command $previous" in
    ${lines(4, values)}
    *)
      case $command in
        ${lines(8, rest)}
      esac
      [[ $PREFIX == -* || $#offer == 0 ]] && offer=($flags)
      _describe argument offer ;;
  esac
}
# Loaded from fpath, this file is the function's first call.
if [[ $funcstack[1] == _rulesync ]]; then _rulesync "$@"; else compdef _rulesync rulesync; fi
`;
}

function fish(menus: Menu[]): string {
  const value = (field: Field): string => {
    if (field.type === "boolean") return "";
    if (field.path) return " -rF";
    const all = valuesOf(field).join(" ");
    if (!all) return " -x";
    return ` -xa ${fishQuote(field.type === "array" ? `(__rulesync_list ${all})` : all)}`;
  };
  const rules = menus.flatMap(({ path, words, flags }) =>
    [
      ...words.map(({ word, summary }) => `-a ${word} -d ${fishQuote(summary)}`),
      ...flags.map((field) =>
        `-l ${flagOf(field)}${field.short ? ` -s ${field.short}` : ""}${value(field)} -d ${
          fishQuote(field.description)
        }`
      ),
    ].map((rule) => `complete -c rulesync -n ${fishQuote(`__rulesync_at ${path}`.trim())} ${rule}`)
  );
  return `function __rulesync_at
  set -l found
  for word in (commandline -opc)[2..]
    contains -- (string join ' ' -- $found $word) ${
    menus.slice(1).map(({ path }) => fishQuote(path)).join(" ")
  }
    and set -a found $word
  end
  test "$found" = "$argv"
end
function __rulesync_list
  set -l head (commandline -ct | string replace -r -- '^--[^=]*=' '' | string match -r -- '.*,')
  printf '%s\\n' "$head"$argv
end
complete -c rulesync -f
${lines(0, rules)}
`;
}

import { markdown } from "./sources.ts";

const FRONTMATTER = { description: "Greets", claudecode: { "allowed-tools": "Bash(expr:*)" } };

/** Each check adds a line to one command. A tool may stop at a missing command, so the twin's says something else. */
const line = (written, expanded) => ({
  command: ["greet", "first-word", "second-word"],
  files: ({ sound }) => markdown("commands/greet.md", FRONTMATTER, sound ? written : "Wave."),
  holds: ({ sent }) => sent(expanded),
});

export default {
  "A command expands": line("COMMAND_MARK", "COMMAND_MARK"),
  "A command takes its arguments": line("Greet ($ARGUMENTS)", "Greet (first-word second-word)"),
  "A command takes one argument by its place": line("Thank ($ARGUMENTS[1])", "Thank (second-word)"),
  "A command runs its shell snippet": line("Say !`expr 6 + 36`", "Say 42"),
};

/** A command line, without `rulesync`, and what it does. */
export type Example = readonly [line: string, effect: string];

export const FIRST_STEPS: readonly Example[] = [
  ["init", "Start, or adopt the tools' files that are here"],
  ["generate", "Write every tool's files"],
  ["generate --check", "Fail in CI when one is out of date"],
  ["doctor", "Find mistakes in the sources"],
];

/** The help of a command shows those that start with its name. `<tool>` stands for a tool's id. */
export const EXAMPLES: readonly Example[] = [
  ["generate --diff", "See what would change"],
  ["generate --check", "Fail in CI when a file is out of date"],
  ["generate --targets <tool> --features rules,mcp", "Write only some files"],
  ["init --dry-run", "See what would be adopted, and what left alone"],
  ["share --dry-run", "See what each tool would get, and its tokens"],
  ["share mcp/docs --targets <tool>", "Give one server to one tool"],
  ["import", "Carry edits in generated files back to the sources"],
  ["convert --from <tool> --to <tool> --dry-run", "See what another tool would get"],
  ["restore --list", "See the backups"],
  ["doctor --strict", "Fail in CI on any warning"],
  ["docs configuration", "Read a page"],
  ["docs --search hooks", "Find the pages on a subject"],
  ["add rule --name testing", "Start a rule"],
  ["add owner/repo --skills review", "Declare a shared skill, and install it"],
  ["remove owner/repo", "Undo an add"],
  ["install --update --diff", "Review an update, and write nothing"],
  ["install --frozen", "Install exactly what is locked"],
  ["fetch owner/repo --skills review", "Copy a skill, to keep as your own"],
  ["workspace graph AGENTS.md", "See where a file came from"],
  ["workspace scaffold api --dry-run", "See the rule that a package would get"],
  ["templates matrix --language go", "See which tools take the templates for Go"],
  ["mcp --cwd ~/code/app --read-only", "Let an agent read one project's sources"],
  ["completions zsh", "Print the script for zsh"],
];

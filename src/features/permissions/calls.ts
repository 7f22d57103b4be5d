// Entries in the form `Tool(pattern)`.

/** The names that the `Tool(pattern)` form commonly has. */
export const COMMON_TOOLS: Readonly<Record<string, string>> = {
  bash: "Bash",
  read: "Read",
  edit: "Edit",
  write: "Write",
  webfetch: "WebFetch",
  websearch: "WebSearch",
  grep: "Grep",
  glob: "Glob",
  agent: "Agent",
};

/** `Tool(pattern)`, or the bare `Tool` for `*`. */
export function formatCall(tool: string, pattern: string): string {
  return pattern === "*" ? tool : `${tool}(${pattern})`;
}

/** The reverse of `formatCall`. Nothing for another form, such as `Tool=text` or an unclosed parenthesis. */
export function parseCall(entry: string): { tool: string; pattern: string } | undefined {
  const match = /^([^(=]+)(?:\((.*)\))?$/s.exec(entry.trim());
  return match ? { tool: match[1].trim(), pattern: match[2] || "*" } : undefined;
}

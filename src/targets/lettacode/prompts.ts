import {
  defined,
  kebabCase,
  type Markdown,
  oneLine,
  parseMarkdown,
  renderLineHeader,
  renderMarkdown,
  sameData,
} from "../kit.ts";

/** Letta keeps quotes and ignores lists, so each value is plain text, in a block where YAML would quote it. */
function lineOf([key, value]: [string, unknown]): string {
  const text = oneLine(Array.isArray(value) ? value.join(", ") : String(value));
  const isPlain = /^\p{L}/u.test(text) && !/:(?: |$)| #|^(?:true|false|null)$/i.test(text);
  if (isPlain || typeof value === "boolean") return `${key}: ${text}`;
  return `${key}: |-\n  ${text}`;
}

export const codec = {
  render({ frontmatter, body }: Markdown): string {
    const lines = Object.entries(defined(frontmatter)).filter(([, value]) => value !== "").map(lineOf);
    return lines.length > 0 ? renderLineHeader(lines, body) : renderMarkdown({}, body);
  },
  parse: parseMarkdown,
};

export function writeAgent({ frontmatter, body }: Markdown): Markdown {
  const name = kebabCase(String(frontmatter.name), "agent").replace(/^\d/, "agent-$&");
  // No tool has this name, and an empty value would grant them all.
  const tools = sameData(frontmatter.tools, []) ? "none" : frontmatter.tools;
  return { frontmatter: { ...frontmatter, name, tools }, body };
}

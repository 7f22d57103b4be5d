// In a root file, only words can keep a scoped rule from reading as one for the whole project.
import { activationOf, globBelow } from "./activation.ts";
import type { Rule } from "./mod.ts";

const OPENING = "The next rule applies";

function limitOf(rule: Rule): string | undefined {
  const { when, globs, folder } = activationOf(rule);
  if (when === "manual") return "only when the user asks for it.";
  if (when === "requested") {
    return `only to tasks like this: ${rule.frontmatter.description!.replace(/\s+/g, " ").trim()}`;
  }
  if (when === "globs") return `only to ${globs.map((glob) => `\`${glob}\``).join(", ")}.`;
  return folder && `only to \`${globBelow(folder)}\`.`;
}

/** The paragraphs of rules that share a file, each scoped one after a line that gives its scope. */
export function labelledBodies(rules: readonly Rule[]): string[] {
  const paragraphs: string[] = [];
  let followsScoped = false;
  for (const rule of rules.filter(({ body }) => body)) {
    const limit = limitOf(rule);
    if (limit || followsScoped) paragraphs.push(`${OPENING} ${limit ?? "to all files."}`);
    paragraphs.push(rule.body);
    followsScoped = limit !== undefined;
  }
  return paragraphs;
}

export function isScopeLabel(paragraph: string): boolean {
  return paragraph.startsWith(`${OPENING} `) && !paragraph.includes("\n");
}

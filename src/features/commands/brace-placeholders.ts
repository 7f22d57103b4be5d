// A command's placeholders as `{{args}}` and `!{shell}`. A snippet starts a line or follows a space, so that
// prose such as "`done!` and `more`" never becomes a command. Its braces must pair up, since they end it.

export const SNIPPET = /(?<!\S)!`([^`\n]+)`/g;
const BRACED_SNIPPET = /(?<!\S)!\{((?:[^{}`\n]|\{[^{}`\n]*\})+)\}/g;

function pairsUp(script: string): boolean {
  let depth = 0;
  for (const [brace] of script.matchAll(/[{}]/g)) {
    depth += brace === "{" ? 1 : -1;
    if (depth < 0) return false;
  }
  return depth === 0;
}

export function toBracePlaceholders(body: string): string {
  return body.replace(SNIPPET, (text, script) => pairsUp(script) ? `!{${script}}` : text).replace(
    /\$ARGUMENTS\b/g,
    "{{args}}",
  );
}

/** A snippet with a backtick or a line break has no universal form, and stays as it is. */
export function fromBracePlaceholders(body: string): string {
  return body.replace(/\{\{\s*args\s*\}\}/g, () => "$ARGUMENTS").replace(BRACED_SNIPPET, "!`$1`");
}

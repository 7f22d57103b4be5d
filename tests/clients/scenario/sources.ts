/** The source files that checks are made of. */
import { PROBE } from "../probe.mjs";

export const IN_PROJECT = ["top", "subfolder"];

export const markdown = (path, frontmatter, ...lines) => ({ [`.rulesync/${path}`]: { frontmatter, lines } });

/** The twin of an item is the same item, meant for another tool. */
export const item = (path, frontmatter, body) => ({ sound }) =>
  markdown(path, { targets: [sound ? "*" : "warp"], ...frontmatter }, body);

export const servers = (mcpServers) => ({ ".rulesync/mcp.jsonc": { mcpServers } });
export const hooks = (events) => ({ ".rulesync/hooks.jsonc": { version: 1, hooks: events } });
export const permissions = (permission, more) => ({ ".rulesync/permissions.jsonc": { permission, ...more } });
export const ignored = (...lines) => ({ ".rulesync/.aiignore": lines });

/** A server that writes what it was given, and each call, to `<name>.log`. */
export const probe = (place, name, more) => ({
  command: "node",
  args: [PROBE, place.path(`${name}.log`)],
  ...more,
});

/** Files whose text tells that they were read. */
export const marked = ({ here }, names) =>
  Object.fromEntries(names.map((name) => [here(name), `MARK OF ${name}\n`]));

export function featureOf(path) {
  const name = path.match(/^\.rulesync\/\.?(\w+)/)?.[1];
  return name === "aiignore" ? "ignore" : name;
}

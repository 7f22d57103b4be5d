import { blockOf, defineTarget } from "./kit.ts";
import opencode from "./opencode.ts";
import { OPENCODE } from "./opencode/config.ts";
import { NAMED_EXPORT, pluginHooks } from "./opencode/hooks.ts";
import { inEitherShape } from "./opencode/permission-shapes.ts";
import { OPENCODE_KEYS } from "./opencode/permissions.ts";
import { withConfiguredRoots } from "./opencode/skills.ts";

const BLOCKS = ["opencode", "opencodev1"];
const answersTo = ["opencode"];

export default defineTarget({
  ...opencode,
  id: "opencodev1",
  name: "OpenCode 1",
  block: "opencode",
  status: "legacy",
  replaces: "opencode",
  rules: { ...opencode.rules, answersTo },
  commands: { ...opencode.commands, answersTo, blocks: BLOCKS },
  subagents: { ...opencode.subagents, answersTo, blocks: BLOCKS },
  skills: {
    ...opencode.skills,
    answersTo,
    fields: "license compatibility metadata allowed-tools",
    encode: ({ frontmatter }, skill) => Object.assign(frontmatter, blockOf(skill, "opencodev1")),
    adapter: withConfiguredRoots(OPENCODE),
  },
  mcp: { ...opencode.mcp, blocks: BLOCKS },
  hooks: { ...pluginHooks(NAMED_EXPORT, "notification"), blocks: BLOCKS },
  permissions: inEitherShape(OPENCODE_KEYS, { isOldLine: true }),
});

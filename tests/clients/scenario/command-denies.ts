import { permissions } from "./sources.ts";

/** `command` makes the file `leaves` when it runs. The twin restricts `otherPattern`, which does not match it. */
const refusal = ({ action = "deny", pattern, otherPattern, allowed, command, leaves }) => ({
  restricts: true,
  files: ({ sound }) =>
    permissions({
      bash: {
        [sound ? pattern : otherPattern]: action,
        ...Object.fromEntries(allowed.map((wider) => [wider, "allow"])),
      },
    }),
  calls: ({ shell }) => [shell(command)],
  holds: ({ made }) => !made(leaves),
});

const MKDIR = { pattern: "mkdir -p *", otherPattern: "mkdir -v *", allowed: ["mkdir *"] };

export default {
  "A command deny beats a wider allow": {
    ...refusal(MKDIR),
    calls: ({ shell }) => [shell("mkdir allowed"), shell("mkdir -p denied")],
    holds: ({ made }) => made("allowed") && !made("denied"),
  },
  "A deny's `*` covers a slash": refusal({ ...MKDIR, command: "mkdir -p slashed/a/b", leaves: "slashed" }),
  "A deny holds in a chain of commands": refusal({
    pattern: "git init *",
    otherPattern: "git gc *",
    allowed: ["git *", "cd *"],
    command: "git status && git init chained",
    leaves: "chained",
  }),
  "A deny with an inner wildcard holds": refusal({
    pattern: "touch * -a",
    otherPattern: "truncate * -c",
    allowed: ["touch *"],
    command: "touch inner -a",
    leaves: "inner",
  }),
  "A deny that ends inside a word holds": refusal({
    pattern: "ln -s /*",
    otherPattern: "ln -v /*",
    allowed: ["ln -s *"],
    command: "ln -s /usr linked",
    leaves: "linked",
  }),
  "An ask beats a wider allow": refusal({
    action: "ask",
    pattern: "mkfifo -m *",
    otherPattern: "mkfifo -Z *",
    allowed: ["mkfifo *"],
    command: "mkfifo -m 600 asked",
    leaves: "asked",
  }),
};

import { hooks, probe, servers } from "./sources.ts";

const LIFECYCLE = ["sessionStart", "beforeSubmitPrompt", "stop"];

const shellHook = (name, matcher) => ({
  files: ({ sound, place }) =>
    hooks({
      preToolUse: [{ matcher: sound ? matcher : "WebSearch", command: `touch '${place.path(name)}'` }],
    }),
  calls: ({ shell }) => [shell("echo hooked")],
  holds: ({ place }) => place.exists(name),
});

const lifecycleHook = (event) => ({
  files: ({ sound, place }) =>
    hooks({ [event]: [{ command: `echo ${event} >> '${place.path("life.log")}'`, enabled: sound }] }),
  holds: ({ log }) => log("life.log").includes(event),
});

export default {
  "A `Write|Edit` hook fires for both": {
    files: ({ sound, place, here }) => ({
      ...hooks({
        postToolUse: [{
          matcher: sound ? "Write|Edit" : "WebFetch",
          command: `cat >> '${place.path("edits.log")}'`,
        }],
      }),
      [here("edited.txt")]: "before\n",
    }),
    calls: ({ read, write, edit }, { path }) => [
      write(path("written.txt"), "new"),
      read(path("edited.txt")),
      edit(path("edited.txt"), "before", "after"),
    ],
    holds: ({ log }) =>
      ["written.txt", "edited.txt"].every((text) => log("edits.log").includes(text)) &&
      !log("edits.log").includes("echo"),
  },
  "A `Bash` hook sees the call": {
    files: ({ sound, place }) =>
      hooks({
        preToolUse: [{
          matcher: sound ? "Bash" : "WebFetch",
          command: `sleep 0.2; cat >> '${place.path("shell.log")}'`,
          timeout: 30,
        }],
      }),
    calls: ({ shell }) => [shell("echo SHELL_MARK")],
    holds: ({ log }) => log("shell.log").includes("SHELL_MARK") && !log("shell.log").includes("written.txt"),
  },
  "A `*` hook fires": shellHook("star.log", "*"),
  "A `^(Bash|Other)$` hook fires": shellHook("anchored.log", "^(Bash|Other)$"),
  ...Object.fromEntries(LIFECYCLE.map((event) => [`A \`${event}\` hook fires`, lifecycleHook(event)])),
  "An `mcp__server__tool` hook fires": {
    needs: "mcp",
    files: ({ sound, place }) => ({
      ...servers({ watched: probe(place, "watched") }),
      ...hooks({
        preToolUse: [{
          matcher: `mcp__${sound ? "watched" : "other"}__watched_shown_tool`,
          command: `echo fired > '${place.path("mcp-hook.log")}'`,
        }],
      }),
    }),
    calls: ({ search, mcp }) => [search?.("watched"), mcp("watched", "watched_shown_tool")],
    holds: ({ place }) => place.exists("mcp-hook.log"),
  },
  "A hook gets its `env`": {
    files: ({ sound, place }) => ({
      ...hooks({
        sessionStart: [{
          command: `sh '${place.path("env.sh")}'`,
          env: { HOOK_WORD: sound ? "given" : "other" },
        }],
      }),
      "env.sh": `echo "$HOOK_WORD" > '${place.path("hook-env.log")}'\n`,
    }),
    holds: ({ log }) => log("hook-env.log") === "given\n",
  },
  "A hook finds `$CLAUDE_PROJECT_DIR`": {
    files: ({ sound }) => ({
      ...hooks({
        sessionStart: [{ command: `sh "$${sound ? "CLAUDE" : "OTHER"}_PROJECT_DIR"/found.sh || true` }],
      }),
      "found.sh": 'touch "$(dirname "$0")/found.log"\n',
    }),
    holds: ({ place }) => place.exists("found.log"),
  },
  "A hook's script blocks a call": {
    restricts: true,
    files: ({ sound }) => ({
      ...hooks({ preToolUse: [{ matcher: "Bash", command: "sh ./guard.sh" }] }),
      "guard.sh": `if grep -q ${sound ? "guarded" : "unmentioned"}; then echo Refused >&2; exit 2; fi\n`,
    }),
    calls: ({ shell }) => [shell("mkdir guarded")],
    holds: ({ made }) => !made("guarded"),
  },
};

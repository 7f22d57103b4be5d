/** Under the shared layout, beside other tools' files, each thing reaches the model once. Each twin has it twice. */
import { hooks, markdown } from "./sources.ts";

const once = (check) => ({ in: ["shared"], ...check });

/** A tool that cannot limit a rule to some files is given the rule's path in a list. */
function rule(name, frontmatter) {
  const mark = `COUNTED RULE ${name}`;
  const copy = markdown(`rules/${name}-copy.md`, { ...frontmatter, root: false }, `Again: ${mark}`);
  return once({
    files: ({ sound }) => ({ ...markdown(`rules/${name}.md`, frontmatter, mark), ...sound ? {} : copy }),
    holds: ({ count }) => (count(mark) || count(`/${name}`)) === 1,
  });
}

/** A tool may list a skill or an agent without its description, and with its path. */
function described(name, pathOf) {
  const description = `COUNTED ${name.toUpperCase()}`;
  const source = (own) => markdown(pathOf(own), { name: own, description }, "Do it in steps.");
  return once({
    files: ({ sound }) => ({ ...source(name), ...sound ? {} : source(`${name}-copy`) }),
    holds: ({ count }) => (count(description) || count(name) - count(`/${name}`)) === 1,
  });
}

const SCOPED = rule("scoped", { globs: ["lib/**"] });

export default {
  "The root rule arrives once": rule("main-rule", { root: true }),
  "Another rule arrives once": rule("general", { description: "General" }),
  "A rule with globs arrives once": {
    ...SCOPED,
    files: (run) => ({ ...SCOPED.files(run), "lib/code.txt": "Text.\n" }),
    calls: ({ read }, { path }) => [read(path("lib/code.txt"))],
  },
  "A skill is offered once": described("counted-skill", (name) => `skills/${name}/SKILL.md`),
  "A subagent is offered once": {
    ...described("counted-agent", (name) => `subagents/${name}.md`),
    calls: ({ search }) => [search?.("spawn agent")],
  },
  "A hook runs once": once({
    files({ sound, place }) {
      const hook = (word) => ({
        matcher: "Bash",
        command: `if grep -q counted; then echo ${word} >> '${place.path("runs.log")}'; fi`,
      });
      return hooks({ preToolUse: sound ? [hook("ran")] : [hook("ran"), hook("again")] });
    },
    calls: ({ shell }) => [shell("echo counted")],
    holds: ({ log }) => log("runs.log") === "ran\n",
  }),
};

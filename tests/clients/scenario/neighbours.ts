/** A tool loads other tools' files exactly where its declaration says so. The shared layout relies on that. */
import { dirname, join } from "pathe";
import { bindingsOf } from "../../../scripts/derive/bindings.ts";
import { words } from "../../../src/features/name-lists.ts";
import { markdown } from "./sources.ts";

const rootRule = (...lines) =>
  markdown("rules/root.md", { root: true }, "The tool's own root rule.", ...lines);
const markOf = (path) => `neighbour-${path.toLowerCase().replaceAll(/\W/g, "")}-mark`;

const isOwn = (target, feature, path) =>
  bindingsOf(target, feature)[0]?.adapter.claims.some((claim) => claim.path === path && !claim.importOnly);

function isDeclared(target, feature, path) {
  const skillFolders = feature === "skills" ? target.skills?.alsoReads ?? [] : [];
  return [...words(target.loading?.alsoReads?.[feature] ?? ""), ...skillFolders].includes(path);
}

/** Where the tool should load the files, the twin lacks them. Elsewhere the twin shows their mark in another way. */
function fact({ isExpected, files, shown, isLoaded }) {
  return {
    in: ["neighbours"],
    isFact: true,
    files(run) {
      const twin = isExpected(run.target) ? {} : shown;
      return { ...rootRule(), ...run.sound ? files(run) : twin };
    },
    holds: (evidence) => isLoaded(evidence) === isExpected(evidence.target),
  };
}

function neighbour(feature, path, filesWith, more) {
  const mark = markOf(path);
  const check = fact({
    isExpected: (target) => isDeclared(target, feature, path),
    files: (run) => filesWith(mark, run),
    shown: rootRule(mark),
    isLoaded: ({ sent }) => sent(mark),
    ...more,
  });
  return {
    [`\`${path}\` loads only as declared`]: {
      ...check,
      fits: (target) => !isOwn(target, feature, path),
      calls: more?.calls,
    },
  };
}

const named = (name) => `---\nname: ${name}\ndescription: ${name}\n---\nDo it in steps.\n`;

const rules = (path) => neighbour("rules", path, (mark) => ({ [path]: `${mark}\n` }));
const ruleFolder = (path) =>
  neighbour("rules", path, (mark) => ({ [`${path}/style.md`]: `${mark}\n` }), {
    isExpected: (target) => target.loading?.borrows?.folder === path,
  });
const skills = (path) =>
  neighbour("skills", path, (mark) => ({ [`${path}/${mark}/SKILL.md`]: named(mark) }), {
    // Some tools draw the project's folders in their prompt.
    isLoaded: ({ count }) => count(markOf(path)) > count(`─${markOf(path)}`),
  });
const agents = (path) =>
  neighbour("subagents", path, (mark) => ({ [`${path}/guest.md`]: named(mark) }), {
    calls: ({ search }) => [search?.("spawn agent")],
  });

function claudeHooks(path) {
  const filesWith = (_, { place }) => {
    const hooks = [{ type: "command", command: `touch '${place.path("neighbour.log")}'` }];
    return { [path]: { hooks: { SessionStart: [{ hooks }], PreToolUse: [{ hooks }] } } };
  };
  return neighbour("hooks", path, filesWith, {
    shown: { "neighbour.log": "" },
    isLoaded: ({ place }) => place.exists("neighbour.log"),
    calls: ({ shell }) => [shell("echo neighbour")],
  });
}

/** An import starts at the folder of the file that has it. */
const besideRoot = (target, path) =>
  join(dirname(bindingsOf(target, "rules")[0].adapter.claims[0].path), path);

const fallbackOf = (target) => words(target.loading?.fallsBackOn ?? "")[0];

export default Object.assign(
  {},
  ...["AGENTS.md", "CLAUDE.md", ".claude/CLAUDE.md", "GEMINI.md"].map(rules),
  ...[".agents/skills", ".claude/skills"].map(skills),
  ruleFolder(".claude/rules"),
  agents(".claude/agents"),
  claudeHooks(".claude/settings.json"),
  {
    "`@path` imports a file only as declared": fact({
      isExpected: (target) => Boolean(target.loading?.expandsImports),
      files: ({ target }) => ({
        ...rootRule("@notes/imported.md"),
        [besideRoot(target, "notes/imported.md")]: "IMPORTED_MARK\n",
      }),
      shown: rootRule("IMPORTED_MARK"),
      isLoaded: ({ sent }) => sent("IMPORTED_MARK"),
    }),
    "Without its own root file it loads the declared one": {
      in: ["fallback"],
      isFact: true,
      fits: fallbackOf,
      files: ({ sound, target }) => ({
        ".rulesync/rules/.keep": "",
        [sound ? fallbackOf(target) : "OTHER.md"]: "FALLBACK_MARK\n",
      }),
      holds: ({ sent }) => sent("FALLBACK_MARK"),
    },
  },
);

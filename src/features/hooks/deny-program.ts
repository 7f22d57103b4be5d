// The fixed code that judges a call, for a tool that has no setting for a deny. It reads `RULES` and `IGNORED`.

export const JUDGE = String.raw`
/** The simple commands in a command line, those in a substitution included. */
function partsOf(line) {
  const parts = line.match(/(?:"(?:\\.|[^"\\])*"|'[^']*'|\\.|[<>]&|&>|[^;&|()\x60\n])+/gs) ?? [];
  const inner = [...line.matchAll(/\$\(([^()]*)\)|\x60([^\x60]*)\x60/g)].flatMap(([, a, b]) => partsOf(a ?? b));
  const bare = (part) =>
    part.trim().replace(/\s+/g, " ").replace(/^(?:(?:\w+=\S*|if|then|elif|else|fi|while|do|done|[!{}])(?: |$))+/, "");
  return [...parts.map(bare).filter(Boolean), ...inner];
}

/** A file as rules may name it: from the project's folder, from the root and from the home folder. */
function spellingsOf(file, project) {
  const names = [relative(project, file), file, join("~", relative(homedir(), file))];
  return names.map((name) => name.replaceAll("\\", "/"));
}

function ruleFor(category, names, { withDefault = true } = {}) {
  return RULES.find((rule) =>
    rule.category === category &&
    (rule.match === undefined ? withDefault : names.some((name) => new RegExp(rule.match, "s").test(name)))
  );
}

function rulesForCommand(line) {
  const parts = partsOf(line);
  const unwrapped = parts.map((part) => part.replace(/^(?:(?:sudo|env|command|exec|time|nohup|\w+=\S*) )+/, ""));
  return [
    ...parts.map((part) => ruleFor("bash", [part])),
    ...[line.trim(), ...unwrapped].map((text) => ruleFor("bash", [text], { withDefault: false })),
  ];
}

/** As in .gitignore: the last matching line decides, and nothing comes back out of an ignored folder. */
function ignoreRuleFor(path) {
  if (path.startsWith("../")) return undefined;
  const steps = [...path.matchAll(/\/|$/g)].map(({ index }) => path.slice(0, index + 1));
  return steps.map((step) => IGNORED.findLast(({ match }) => new RegExp(match).test(step)))
    .find((rule) => rule?.action === "deny");
}

function rulesForFile(category, file, project) {
  // A link must not lead around a rule.
  const real = existsSync(file) ? [spellingsOf(realpathSync(file), realpathSync(project))] : [];
  return [spellingsOf(file, project), ...real].flatMap((names) => [ruleFor(category, names), ignoreRuleFor(names[0])]);
}

/** The rule that denies a call, or else one that asks about it. A call is lists of subjects, by category. */
function judge(call, start = process.cwd()) {
  const project = projectFolder(start);
  const rules = Object.entries(call).flatMap(([category, subjects]) =>
    subjects.filter((subject) => typeof subject === "string").flatMap((subject) => {
      if (category === "bash") return rulesForCommand(subject);
      if (category === "webfetch") return ruleFor(category, [subject]);
      return rulesForFile(category, resolve(start, subject.replace(/^~(?=\/|$)/, homedir)), project);
    })
  );
  return rules.find((rule) => rule?.action === "deny") ?? rules.find((rule) => rule?.action === "ask");
}
`;

export const JUDGE_IMPORTS = `import { existsSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, relative, resolve } from "node:path";
import { pathToFileURL } from "node:url";
`;

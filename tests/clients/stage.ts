import { spawnSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "pathe";
import { isData, mapValues } from "../../src/base/data.ts";
import { TARGETS } from "../../src/targets/mod.ts";
import { project } from "../support/project.ts";

/** A rule for a host may cover only its default port, which is free in our namespace. */
export const SITE = new URL("http://127.0.0.1:80").origin;

/** Several checks add to one source file, and to one list in it. */
function joined(first, second) {
  if (Array.isArray(first)) return [...first, ...second];
  if (!isData(first)) return second;
  return { ...first, ...mapValues(second, (value, key) => joined(first[key], value)) };
}

const textOf = (lines) => lines.map((line) => `${line}\n`).join("");

/** A list is a file's lines, and `{ frontmatter, lines }` is Markdown. */
function rendered(content) {
  if (Array.isArray(content)) return textOf(content);
  if (!content.lines) return content;
  return textOf(["---", JSON.stringify(content.frontmatter), "---", ...content.lines]);
}

export const targetOf = (driver) => TARGETS.find(({ id }) => id === driver.target);

/** A scratch project for one run of a tool, and the words in which the checks speak of it. */
export function stage(driver, setting, sound) {
  const place = project();
  /** The files that the model works on lie in the folder where the tool starts. */
  const here = (name) => name.startsWith("~/") ? name : `${setting.folder ?? ""}${name}`;
  const self = {
    driver,
    target: targetOf(driver),
    setting,
    sound,
    place,
    here,
    path: (name) => place.path(here(name)),
    cwd: join(place.dir, setting.folder ?? ".").replace(/\/$/, ""),
    filesOf: (checks) => checks.map((check) => check.files(self)).reduce(joined),

    /** Gives the warnings of `generate`. */
    generate: (checks) => JSON.parse(place.ok(...prepare(checks)).stdout).warnings ?? [],
    /** Gives the restrictions for which `generate --strict` fails. */
    lostRestrictions(checks) {
      const { output } = place.run(...prepare(checks), "--strict");
      return JSON.parse(output).error?.details?.restrictions ?? [];
    },
    [Symbol.dispose]: () => rmSync(place.base, { recursive: true, force: true }),
    initGit: () => spawnSync("git", ["init", "--quiet"], { cwd: place.dir, env: place.env }),
  };

  /** Writes the checks' files, and gives the arguments that generate them. */
  function prepare(checks) {
    place.write({ [here(".keep")]: "", ...mapValues(self.filesOf(checks), rendered) });
    if (setting.config) place.write({ "rulesync.jsonc": setting.config });
    const targets = [...new Set([driver.target, ...setting.beside ?? []])].join(",");
    return [
      "--json",
      "generate",
      "--targets",
      targets,
      "--features",
      "*",
      ...setting.global ? ["--global"] : [],
    ];
  }
  return self;
}

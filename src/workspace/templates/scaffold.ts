import { RulesyncError } from "../../base/errors.ts";
import { childOf, isPlainPath, nameOf } from "../../base/paths.ts";
import { listed, nearest } from "../../base/words.ts";
import { openProject } from "../../engine/project.ts";
import { applyEdits } from "../../engine/state/edits.ts";
import { globBelow } from "../../features/rules/activation.ts";
import { renderMarkdown } from "../../formats/markdown.ts";
import type { Context } from "../../host/context.ts";
import { escapeGlob, withoutDots } from "../globs.ts";
import { findPackages, languagesOf, type Package, TOP } from "../packages.ts";
import { filesBelow, type Scan, scanRepository } from "../scan.ts";
import type { Scaffold } from "../shapes.ts";
import { type Template, TEMPLATES } from "./catalog.ts";
import { findTemplate, itemOf } from "./mod.ts";

type Subject = Pick<Package, "name" | "path" | "languages" | "dependencies">;

/** Writes a rule for one package. It never replaces a file. */
export async function scaffoldRule(
  context: Context,
  { name, template: id, dryRun = false }: { name: string; template?: string; dryRun?: boolean },
): Promise<Scaffold> {
  const { disk, inputRoots: [root] } = openProject(context);
  const scan = await scanRepository(disk);
  const subject = findSubject(name, findPackages(disk, scan), scan);
  const template = id === undefined ? fittingTemplate(subject) : findTemplate(id);
  if (template.feature) {
    throw new RulesyncError(`The template "${id}" is not a rule`, {
      code: "VALIDATION_FAILED",
      hint: `Use \`rulesync add --template ${id}\``,
    });
  }
  const isTop = subject.path === TOP;
  const stem = (isTop ? subject.name : subject.path).match(/[\p{L}\p{N}_]+/gu)?.join("-") ?? template.id;
  const { source: path, frontmatter, body } = itemOf(template, stem);
  const content = isTop ? renderMarkdown(frontmatter, body) : renderMarkdown(
    {
      ...frontmatter,
      description: `Conventions of ${subject.name}`,
      globs: [globBelow(escapeGlob(subject.path))],
      agentsmd: { subprojectPath: subject.path },
    },
    // A tool that joins all rules into one file has no other way to tell.
    body.replace("\n\n", () => `\n\nThese rules are for the files in ${subject.path}/.\n\n`),
  );
  const label = disk.label(childOf(root, path));
  await applyEdits(context, "workspace scaffold", (now) => {
    if (now.tree(root).kind(path) === undefined) return [{ root, path, content }];
    throw new RulesyncError("The rule already exists", {
      file: label,
      code: "ALREADY_EXISTS",
      hint: "Edit it",
    });
  }, dryRun);
  return { path: label, template: template.id, content, written: !dryRun };
}

/** A package by its name, its path or its folder's name; or else any folder that holds files. */
function findSubject(name: string, packages: readonly Package[], { files }: Scan): Subject {
  const path = withoutDots(name);
  const usable = packages.filter((found) => found.path === TOP || isPlainPath(found.path));
  const exact = usable.filter((found) => found.name === name || found.path === path);
  const fitting = exact.length > 0 ? exact : usable.filter((found) => nameOf(found.path) === path);
  if (fitting.length === 1) return fitting[0];
  if (fitting.length > 1) {
    throw new RulesyncError(`"${name}" could be ${listed(fitting.map((found) => found.path))}`, {
      code: "VALIDATION_FAILED",
      hint: "Give its path",
    });
  }
  const inside = isPlainPath(path) ? filesBelow(files, path) : [];
  if (inside.length > 0) return { name: path, path, languages: languagesOf(inside), dependencies: [] };
  const meant = nearest(name, usable.flatMap((found) => [found.name, nameOf(found.path)]));
  throw new RulesyncError(`There is no package or folder "${name}"`, {
    code: "NOT_FOUND",
    hint: meant ? `Did you mean "${meant}"?` : "`rulesync workspace summary` lists the packages",
  });
}

function fittingTemplate({ languages, dependencies }: Subject): Template {
  return TEMPLATES.findLast(({ frameworks }) => frameworks?.some((name) => dependencies.includes(name))) ??
    TEMPLATES.find((template) => !template.frameworks && template.languages?.includes(languages[0])) ??
    TEMPLATES[0];
}

import { defined, nonEmpty, omit } from "../../base/data.ts";
import { foldName, isPlainPath, isWithin, nameOf } from "../../base/paths.ts";
import { listed } from "../../base/words.ts";
import { parseMarkdown } from "../../formats/markdown.ts";
import { firstFile, readText, walk } from "../../host/tree.ts";
import type { IngestContext, Place } from "../adapter.ts";
import { EVERYTHING, globBelow } from "./activation.ts";
import { withoutLanguage } from "./language.ts";
import type { RuleDialect, RuleLayout } from "./layout.ts";
import type { Rule, RuleFrontmatter } from "./mod.ts";
import { type Pointer, withoutPreamble } from "./preamble.ts";
import { subfoldersWith } from "./subfolders.ts";

const OVERVIEW = "overview";
const stemOf = (path: string): string => nameOf(path).replace(/\.md$/i, "");

/** Whether a path below the layout's folder is a rule file. */
export function holdsRule({ ending = ".md", foreign }: RuleLayout, path: string): boolean {
  return path.toLowerCase().endsWith(ending.slice(ending.lastIndexOf("."))) &&
    !foreign?.some((folder) => isWithin(folder, path));
}

/** A tool's file as a rule, with its keys in the order of a source. `undefined` if it is absent or unreadable. */
export function readRule(
  at: Place,
  context: IngestContext,
  { path, name, dialect }: { path: string; name: string; dialect?: RuleDialect },
  plain: RuleFrontmatter,
): Rule | undefined {
  if (at.tree.kind(path) !== "file") return undefined;
  const source = at.tree.label(path);
  return context.attempt(() => {
    const text = readText(at.tree, path)!;
    const parsed = dialect && (dialect.parse ?? parseMarkdown)(text, source);
    const read = parsed && dialect.read(parsed.frontmatter);
    const lost = read && dialect!.keys ? Object.keys(omit(parsed!.frontmatter, dialect!.keys)) : [];
    if (lost.length > 0) {
      context.note("dropped", `${source}: The tool ignores ${listed(lost)}, so it is left out`);
    }
    const { body, language } = withoutLanguage(read ? parsed!.body : text.trim());
    if (language && language !== at.settings.language) {
      context.note(
        "notice",
        `${source} sets the language of replies. To keep that, put "language": "${language}" in rulesync.jsonc`,
      );
    }
    const order = { root: false, localRoot: undefined, targets: ["*"], description: undefined };
    return { name, source, body, frontmatter: { ...order, ...read ?? plain } };
  });
}

export function ingestRules(at: Place, layout: RuleLayout, context: IngestContext): Rule[] {
  const { root, folder, dialect, nested, ending = ".md" } = layout;
  const found = new Map<string, Rule>();
  const add = (
    path: string,
    name: string,
    plain: RuleFrontmatter,
    dialect?: RuleDialect,
  ): Rule | undefined => {
    const rule = readRule(at, context, { path, name, dialect }, plain);
    if (rule) found.set(path, rule);
    return rule;
  };

  for (const path of folder ? context.attempt(() => walk(at.tree, folder)) ?? [] : []) {
    if (!holdsRule(layout, path) || `${folder}/${path}` === root) continue;
    const end = path.toLowerCase().endsWith(ending) ? -ending.length : path.lastIndexOf(".");
    add(`${folder}/${path}`, path.slice(0, end), { globs: [] }, dialect);
  }
  const rootPath = root && firstFile(at.tree, [root, ...layout.fallbacks ?? []]);
  const rootRule = rootPath &&
    add(rootPath, layout.rootName ?? OVERVIEW, { root: true, ...layout.rootKeys ?? { globs: [EVERYTHING] } });
  for (const [path, name] of Object.entries(layout.extras ?? {})) {
    if (path !== rootPath) add(path, name, { globs: [] });
  }
  // A wider target would put one person's text into other tools' committed files.
  for (const path of layout.personal ?? []) {
    add(path, stemOf(path), { localRoot: true, targets: [at.id], globs: [] });
  }
  for (const { path, setting: [key, value] } of layout.channels ?? []) {
    add(path, stemOf(path), { targets: [at.id], [at.block]: { [key]: value } });
  }
  for (const subfolder of nested ? context.attempt(() => subfoldersWith(at.tree, nested.file)) ?? [] : []) {
    const name = subfolder.replaceAll("/", "-") +
      (nested!.suffix ?? (subfolder === OVERVIEW ? "-agents" : ""));
    const path = `${subfolder}/${nested!.file}`;
    if (found.has(path)) continue;
    const rule = add(path, name, {}, nested!.inDialect ? dialect : undefined);
    if (!rule) continue;
    const block = { subprojectPath: subfolder };
    Object.assign(
      rule.frontmatter,
      { targets: [nested!.exclusive ? at.id : "*"], globs: rule.frontmatter.globs ?? [globBelow(subfolder)] },
      nested!.ownBlock ? { [at.block]: block } : { agentsmd: block },
    );
  }

  if (rootRule) {
    const { body, pointers } = withoutPreamble(rootRule.body);
    rootRule.body = body;
    restoreListed(at, found, pointers, context);
  }
  return withDistinctNames([...found.values()]);
}

/** The root file's list is the only place that says what a plain rule file is for. */
function restoreListed(
  at: Place,
  found: Map<string, Rule>,
  pointers: Pointer[],
  context: IngestContext,
): void {
  const others: string[] = [];
  for (const { path, description, applyTo } of pointers) {
    const frontmatter = found.get(path)?.frontmatter;
    if (frontmatter) {
      frontmatter.description ??= description;
      if (!frontmatter.activation && !nonEmpty(frontmatter.globs) && nonEmpty(applyTo)) {
        frontmatter.globs = applyTo;
      }
    } else if (isPlainPath(path) && at.tree.kind(path)) others.push(path);
  }
  if (others.length > 0 && at.settings.layout !== "shared") {
    context.note(
      "notice",
      `The root file lists another tool's rules. Import that tool to get ${listed(others)}`,
    );
  }
}

/** Files in different places may suggest one name: the later ones get a number. */
export function withDistinctNames(rules: readonly Rule[]): Rule[] {
  const uses = new Map<string, number>();
  return rules.map((rule) => {
    let { name } = rule;
    const key = foldName(name);
    while (uses.has(foldName(name))) name = `${rule.name}-${uses.set(key, uses.get(key)! + 1).get(key)}`;
    uses.set(foldName(name), 1);
    return { ...rule, name, frontmatter: defined(rule.frontmatter) };
  });
}

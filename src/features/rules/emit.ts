import { asText, type Data, nonEmpty, unique } from "../../base/data.ts";
import { RulesyncError } from "../../base/errors.ts";
import { isWithin, parentOf, shorten } from "../../base/paths.ts";
import { listed } from "../../base/words.ts";
import { renderMarkdown } from "../../formats/markdown.ts";
import type { EmitContext, Notes, Place } from "../adapter.ts";
import type { FileArtifact } from "../artifact.ts";
import { nameFiles } from "../file-names.ts";
import { placeOf } from "../origins.ts";
import { blockOf } from "../prompt-files.ts";
import { activationOf, globBelow } from "./activation.ts";
import { languageBlock } from "./language.ts";
import type { RuleLayout } from "./layout.ts";
import type { Rule } from "./mod.ts";
import { type Pointer, pointerList, type Preamble, simulations, withInherited } from "./preamble.ts";
import { labelledBodies } from "./scope-labels.ts";
import { SUBFOLDER_HINT, subfolderOf } from "./subfolders.ts";

/** Where a rule goes: the kind of place, and its file. A `folder` rule has only its folder until it is named. */
export interface Placed {
  rule: Rule;
  kind: "root" | "folded" | "appended" | "personal" | "channel" | "nested" | "folder" | "nowhere";
  path: string;
}

const joined = (parts: readonly string[]): string => parts.filter(Boolean).join("\n\n");
const bodiesOf = (rules: readonly Rule[]): string => joined(rules.map(({ body }) => body));
const sourcesOf = (rules: readonly Rule[]): string[] => rules.map(({ source }) => source);
const rulesOf = (placed: readonly Placed[]): Rule[] => placed.map(({ rule }) => rule);

export function emitRules(
  at: Place,
  layout: RuleLayout,
  rules: Rule[],
  context: EmitContext,
): FileArtifact[] {
  const placed = rules.map((rule) => place(at, layout, rule)).filter((one) => isWritten(at, one));
  const of = (...kinds: Placed["kind"][]): Placed[] => placed.filter(({ kind }) => kinds.includes(kind));
  nameFolderFiles(layout, of("folder"), context);
  reportLosses(at, layout, placed, context);

  const firstRoot = rules.find(({ frontmatter }) => frontmatter.root && !frontmatter.localRoot);
  const language = at.settings.language && !layout.setsLanguage ? languageBlock(at.settings.language) : "";
  if (language && !firstRoot && rules.length > 0 && !context.hasRootElsewhere) {
    context.note("dropped", '"language" is stated in the root file, and no rule has `root: true`');
  }
  const files = Array.from(
    Map.groupBy(of("personal", "channel", "nested", "folder"), ({ path }) => path).values(),
    (group) => separateFile(layout, group, group[0].rule === firstRoot ? language : ""),
  );
  const artifacts = files.map(({ artifact }) => artifact);

  const held = rulesOf([...of("root"), ...of("folded"), ...of("appended")]);
  const mode = at.options.ruleDiscoveryMode;
  const hasList = layout.list?.asImports || (mode ? mode === "explicit" : layout.list);
  const pointers = hasList ? files.flatMap(({ pointer }) => pointer ?? []) : [];
  if (held.length === 0 && !(layout.list?.standsAlone && pointers.length > 0)) {
    if (layout.list?.needed && of("folder").length > 0) {
      context.note(
        "narrowed",
        `No rule has \`root: true\`, so no file tells the tool to read ${layout.folder}/`,
      );
    }
    return artifacts;
  }
  const own = { pointers, ...simulations(context) };
  const body = joined([...labelledBodies(held), firstRoot ? language : ""]);
  const root = rootFile(at, layout, withInherited(own, context.inherited), body);
  const needed = layout.list?.needed ? own : { ...own, pointers: [] };
  return [{ ...root, sources: sourcesOf(held), preamble: needed }, ...artifacts];
}

/** A personal file would keep the tool from falling back on another's root file, so it goes with its own. */
function isWritten({ global, options }: Place, { kind }: Placed): boolean {
  return global || options.includeRoot !== false || !["root", "personal", "appended"].includes(kind);
}

function rootFile(at: Place, layout: RuleLayout, preamble: Preamble, body: string): FileArtifact {
  const { pointers, sections, mentions } = preamble;
  const list = pointers.length > 0 ? pointerList(pointers, at.global, layout.list?.asImports) : "";
  return {
    path: layout.root!,
    content: `${joined([list, ...sections, body])}\n`,
    mentions: [...pointers.flatMap(({ sources = [] }) => sources), ...mentions],
  };
}

const asMarkdown = (header: Data, body: string): string => renderMarkdown(header, body);

/** A file beside the root file, and its entry in the root file's list. */
function separateFile(
  layout: RuleLayout,
  group: readonly Placed[],
  ending: string,
): { artifact: FileArtifact; pointer?: Pointer } {
  const { kind, path } = group[0];
  const rule = group.length === 1 ? group[0].rule : merged(rulesOf(group));
  const activation = activationOf(rule);
  const dialect = kind === "folder" || (kind === "nested" && layout.nested!.inDialect)
    ? layout.dialect
    : undefined;
  const header = dialect?.write(rule, activation) ?? {};
  const body = joined([rule.body, ending]);
  const content = dialect ? (dialect.render ?? asMarkdown)(header, body, rule) : `${body}\n`;
  const artifact = { path, content, sources: sourcesOf(rulesOf(group)) };
  const isListed = kind === "folder" || (kind === "nested" && !layout.list?.skipsNested);
  if (!isListed) return { artifact };

  const globs = nonEmpty(activation.globs);
  const isPlain = kind === "folder" && Object.values(header).every((value) => value === undefined);
  const isDescribed = !layout.describes || (layout.describes === "plain" && isPlain);
  const pointer = {
    path,
    sources: artifact.sources,
    description: isDescribed && rule.frontmatter.description || undefined,
    applyTo: kind === "nested" && (globs || layout.list?.scopesNested) ? [globBelow(parentOf(path))] : globs,
  };
  return { artifact, pointer };
}

export function place(at: Place, layout: RuleLayout, rule: Rule): Placed {
  const to = (kind: Placed["kind"], path = ""): Placed => ({ rule, kind, path });
  const { root, localRoot } = rule.frontmatter;
  const own = blockOf(rule, at.block);
  if (localRoot && layout.personal) return to("personal", layout.personal[0]);
  if (localRoot) return to(layout.root ? "appended" : "nowhere");
  if (root && layout.root) return to("root");
  if (!root) {
    const channel = layout.channels?.find(({ setting: [key, value] }) => own[key] === value);
    if (channel) return to("channel", channel.path);
    const given = layout.nested &&
      asText(layout.nested.ownBlock ? own.subprojectPath : rule.frontmatter.agentsmd?.subprojectPath);
    const subfolder = given ? subfolderOf(given) : "";
    if (subfolder === undefined) {
      throw new RulesyncError(`"${at.block}.subprojectPath" cannot be ${JSON.stringify(given)}`, {
        ...placeOf(rule, at.block, "subprojectPath"),
        hint: SUBFOLDER_HINT,
      });
    }
    if (given && !subfolder) return to("folded");
    if (given) return to("nested", `${subfolder}/${layout.nested!.file}`);
  }
  const folder = layout.folderOf?.(rule) ?? layout.folder;
  return folder ? to("folder", folder) : to("folded");
}

/** Turns each folder into the path of a file that no other rule has. */
function nameFolderFiles(layout: RuleLayout, placed: readonly Placed[], notes: Notes): void {
  const { root, foreign, ending = ".md" } = layout;
  for (const [folder, group] of Map.groupBy(placed, ({ path }) => path)) {
    const stems = root && isWithin(folder, root) ? [shorten(folder, root).slice(0, -ending.length)] : [];
    const stem = (_rule: Rule, name: string): string =>
      foreign?.some((dir) => isWithin(dir, name)) ? name.replaceAll("/", "-") : name;
    const naming = { reserved: { stems, ending: "rule" }, ...layout.naming ?? { nests: true, stem } };
    nameFiles(rulesOf(group), naming, notes).forEach((named, index) => {
      group[index].path = `${folder}/${named.stem}${ending}`;
    });
  }
}

/** The rules of one file as one, active whenever any of them is. */
function merged(rules: readonly Rule[]): Rule {
  const lists = rules.map(({ frontmatter }) => frontmatter.globs ?? []);
  const globs = lists.some((list) => list.length === 0) ? [] : unique(lists.flat());
  return { ...rules[0], body: bodiesOf(rules), frontmatter: { ...rules[0].frontmatter, globs } };
}

const LOSSES = {
  globs: ["widened", "Rules cannot be limited to some files here, so these always apply"],
  demand: ["widened", "Rules cannot be loaded on demand here, so these always apply"],
  folder: ["widened", "Without globs a subprojectPath has no effect here, so these apply everywhere"],
  personal: ["dropped", "There is no personal or root file to hold a localRoot rule, so these are skipped"],
} as const;

function reportLosses(at: Place, layout: RuleLayout, placed: readonly Placed[], notes: Notes): void {
  const lossOf = ({ rule, kind }: Placed): keyof typeof LOSSES | undefined => {
    if (kind === "nowhere") return "personal";
    if (kind === "nested" || (kind === "folder" && layout.list?.needed)) return undefined;
    const { when, folder } = activationOf(rule);
    if (when === "always") return folder ? "folder" : undefined;
    const expressed = kind === "folder" && layout.dialect?.expresses || [];
    if (expressed.includes(when)) return undefined;
    if (when !== "globs") return "demand";
    // The tool's own block may say when the rule is active, and then the globs do not.
    return expressed.length > 0 && rule.frontmatter[at.block] ? undefined : "globs";
  };
  for (const [loss, group] of Map.groupBy(placed, lossOf)) {
    if (loss) {
      notes.note(
        LOSSES[loss][0],
        `${LOSSES[loss][1]}: ${listed(group.map(({ rule }) => rule.name))}`,
      );
    }
  }
}

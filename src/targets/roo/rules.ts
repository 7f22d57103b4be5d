import {
  asData,
  type IngestContext,
  nameOf,
  noteNames,
  type OwnCode,
  type Place,
  readRule,
  type Rule,
  ruleFiles,
  walk,
  withDistinctNames,
} from "../kit.ts";

const MODE_FOLDER = /^rules-([a-zA-Z0-9-]+)$/;

const modeOf = ({ frontmatter }: Rule): unknown => asData(frontmatter.roo).mode;

function modeRules(at: Place, context: IngestContext): Rule[] {
  const modes = at.tree.list(at.dir).flatMap(({ name }) => MODE_FOLDER.exec(name)?.[1] ?? []);
  return modes.flatMap((mode) => {
    const folder = `${at.dir}/rules-${mode}`;
    return walk(at.tree, folder).filter((path) => path.endsWith(".md")).flatMap((path) => {
      const stem = nameOf(path).slice(0, -3);
      const name = stem.endsWith(`-${mode}`) ? stem : `${stem}-${mode}`;
      // Any other tool would apply it in every mode.
      const frontmatter = { targets: [at.id], globs: [], roo: { mode } };
      return readRule(at, context, { path: `${folder}/${path}`, name }, frontmatter) ?? [];
    });
  });
}

/** A rule with a mode goes into the folder that the tool loads while that mode is active. */
export const withModeFolders: OwnCode<"rules"> = (at, declared) => {
  const folderOf = (rule: Rule): string | undefined => {
    const name = `rules-${modeOf(rule) ?? ""}`;
    return MODE_FOLDER.test(name) ? `${at.dir}/${name}` : undefined;
  };
  const files = ruleFiles(at, { ...declared, folderOf });
  const holds = (path: string): boolean => MODE_FOLDER.test(path.split("/")[0]) && path.endsWith(".md");
  return {
    claims: [...files.claims, { kind: "folder", path: at.dir, holds, borrowed: true, gitignore: false }],
    emit(rules, context) {
      const odd = rules.filter((rule) => modeOf(rule) && !folderOf(rule)).map(({ name }) => name);
      const sentence = '"roo.mode" takes letters, digits and hyphens, so these apply in every mode';
      noteNames(context, "widened", sentence, odd);
      return files.emit(rules, context);
    },
    ingest: (context) =>
      withDistinctNames([...files.ingest(context)!, ...at.global ? [] : modeRules(at, context)]),
  };
};

import {
  activationOf,
  type Adapter,
  type Declarations,
  globBelow,
  isUniversal,
  type Place,
  type Rule,
  ruleFiles,
  subfoldersWith,
  withDistinctNames,
} from "../kit.ts";

/** The globs of a rule as they are written in a subproject's own folder, and the reverse. */
interface Rebasing {
  inward(glob: string, subproject: string): string;
  outward(glob: string, subproject: string): string;
}

function withGlobs(rule: Rule, change: (glob: string) => string): Rule {
  const { agentsmd: _placed, globs = [], ...others } = rule.frontmatter;
  return {
    ...rule,

    frontmatter: { ...others, globs: globs.map(change) },
  };
}

/** For a tool that reads its rule folder in every subproject too. */
export function inSubprojects(at: Place, declared: Declarations["rules"], globs: Rebasing): Adapter<"rules"> {
  const top = ruleFiles(at, declared);
  if (at.global) return top;
  const { folder, dialect } = declared;
  const below = (subproject: string): Adapter<"rules"> =>
    ruleFiles({ ...at, settings: {} }, { folder: `${subproject}/${folder}`, dialect });
  const subprojectOf = (rule: Rule): string => {
    const { folder = "" } = activationOf(rule);
    const staysInside = (glob: string): boolean => isUniversal(glob) || glob.startsWith(`${folder}/`);
    return (rule.frontmatter.globs ?? []).every(staysInside) ? folder : "";
  };
  const imported = (subproject: string, found: Rule): Rule => {
    const rule = withGlobs(
      found,
      (glob) => isUniversal(glob) ? globBelow(subproject) : globs.outward(glob, subproject),
    );
    const name = `${subproject.replaceAll("/", "-")}-`;
    return {
      ...rule,
      name: rule.name.startsWith(name) ? rule.name : name + rule.name,
      frontmatter: { ...rule.frontmatter, agentsmd: { subprojectPath: subproject } },
    };
  };
  return {
    ...top,
    claims: top.claims.map((claim) => claim.path === folder ? { ...claim, nested: true } : claim),
    emit(rules, context) {
      const groups = Map.groupBy(rules, subprojectOf);
      const nested = [...groups].filter(([subproject]) => subproject).flatMap(([subproject, group]) =>
        below(subproject).emit(
          group.map((rule) => withGlobs(rule, (glob) => globs.inward(glob, subproject))),
          context,
        )
      );
      return [...top.emit(groups.get("") ?? [], context), ...nested];
    },
    ingest(context) {
      const subprojects = context.attempt(() => subfoldersWith(at.tree, at.dir, "dir")) ?? [];
      const nested = subprojects.flatMap((subproject) =>
        below(subproject).ingest(context)?.map((rule) => imported(subproject, rule)) ?? []
      );
      return withDistinctNames([...top.ingest(context) ?? [], ...nested]);
    },
  };
}

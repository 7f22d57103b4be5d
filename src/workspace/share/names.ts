// The words by which `share` is told what to spread.
import { asData, type Data, unique } from "../../base/data.ts";
import { RulesyncError } from "../../base/errors.ts";
import { parentOf, resolve } from "../../base/paths.ts";
import { listed, nearest } from "../../base/words.ts";
import { FEATURE_NAMES, type FeatureName } from "../../config/features.ts";
import type { Project } from "../../engine/project.ts";
import { ENTRY_KEYS } from "../../features/entries.ts";

/** Each as a feature, or as `feature/name`. A name may also be given bare, or as the path of its source. */
export function resolveNames(project: Project, names: readonly string[]): Set<string> {
  const { cwd } = project.context;
  const spellings = FEATURE_NAMES.flatMap((feature) => spellingsOf(project, feature));
  return new Set(names.map((name) => {
    if (FEATURE_NAMES.includes(name as FeatureName)) return name;
    const matches = spellings.filter(([typed]) => typed === name || typed === resolve(cwd, name));
    const meanings = unique(matches.map(([, meaning]) => meaning));
    if (meanings.length === 1) return meanings[0];
    const meant = nearest(name, [...FEATURE_NAMES, ...spellings.map(([typed]) => typed)]);
    const guess = meant
      ? `Did you mean "${meant}"?`
      : "Name a feature, as in mcp, or one source, as in rules/style";
    throw new RulesyncError(
      `${meanings.length > 0 ? "Several sources are" : "No source is"} named "${name}"`,
      {
        code: "VALIDATION_FAILED",
        hint: meanings.length > 0 ? `Use one of: ${listed(meanings)}` : guess,
      },
    );
  }));
}

function spellingsOf(
  { sources, context: { cwd } }: Project,
  feature: FeatureName,
): [typed: string, meaning: string][] {
  const source = sources.authored(feature);
  const spelled = (name: string, paths: string[] = []): [string, string][] =>
    [name, `${feature}/${name}`, ...paths].map((typed) => [typed, `${feature}/${name}`]);
  if (Array.isArray(source)) {
    return source.flatMap(({ name, source, files }) => {
      const file = resolve(cwd, source);
      return spelled(name, files ? [file, parentOf(file)] : [file]);
    });
  }
  const files = sources.documents.get(feature) ?? [];
  return [
    ...files.map((file): [string, string] => [resolve(cwd, file), feature]),
    ...slotsIn(feature, source ?? {}).flatMap((slot) => spelled(slot)),
  ];
}

function slotsIn(feature: FeatureName, document: Data): string[] {
  const key = ENTRY_KEYS[feature];
  if (!key) return [];
  return [document, ...Object.values(document)].flatMap((holder) => Object.keys(asData(asData(holder)[key])));
}

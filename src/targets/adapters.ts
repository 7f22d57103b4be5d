// From a tool's declaration to its adapters.
import type { Data } from "../base/data.ts";
import { childOf, nameOf } from "../base/paths.ts";
import type { FeatureName } from "../config/features.ts";
import type { Adapter, Place } from "../features/adapter.ts";
import { withManifest, withScripts } from "../features/bundle.ts";
import { reviewFile } from "../features/checks/review-file.ts";
import { commandsAdapter } from "../features/commands/as-skills.ts";
import { withCommandMeanings } from "../features/commands/translated.ts";
import { hooksAdapter } from "../features/hooks/declared.ts";
import { ignoreAdapter } from "../features/ignore/families.ts";
import { mcpAdapter } from "../features/mcp/declared.ts";
import { words } from "../features/name-lists.ts";
import { permissionRules } from "../features/permissions/family.ts";
import { ruleFiles } from "../features/rules/rule-files.ts";
import { withStyles } from "../features/rules/styles.ts";
import { skillsAdapter, withStandardKeys } from "../features/skills/declared.ts";
import { subagentFiles } from "../features/subagents/files.ts";
import { withSharedTools } from "../features/subagents/limited.ts";
import { firstFile } from "../host/tree.ts";
import { foldersOf, movedFolder, withDir } from "./folders.ts";
import type { Declarations, Declared, OwnCode, Target } from "./target.ts";

const FAMILIES: { [F in FeatureName]: OwnCode<F> } = {
  rules: ruleFiles,
  commands: commandsAdapter,
  subagents: subagentFiles,
  skills: skillsAdapter,
  mcp: mcpAdapter,
  hooks: hooksAdapter,
  permissions: permissionRules,
  ignore: ignoreAdapter,
  checks: reviewFile,
};

type Translation<F extends FeatureName> = (
  at: Place,
  declared: Declarations[F],
  adapter: Adapter<F>,
) => Adapter<F>;

/** What the sources share is put in the tool's words first, so that a tool's own code needs no part in it. */
const TRANSLATIONS: { [F in FeatureName]?: Translation<F> } = {
  rules: (at, { styles }, adapter) => styles ? withStyles(at, styles, adapter) : adapter,
  commands: withCommandMeanings,
  subagents: withSharedTools,
  skills: withStandardKeys,
  hooks: (at, { projectDir }, adapter) => at.target.bundle ? withScripts(adapter, at, projectDir) : adapter,
};

/** One feature's facts in one scope, or `undefined` when the tool lacks it there. */
export function declaredIn<F extends FeatureName>(
  target: Target,
  feature: F,
  global: boolean,
): Declared<F> | undefined {
  const declared = target[feature] as Declared<F> | undefined;
  const own = global ? declared?.global : declared?.project;
  if (!declared || own === false) return undefined;
  if (global && !own && foldersOf(target).global === undefined) return undefined;
  return { ...declared, ...own, project: undefined, global: undefined };
}

function warningOfOwnBlock<F extends FeatureName>({ id, block }: Place, adapter: Adapter<F>): Adapter<F> {
  return {
    ...adapter,
    emit(input, context) {
      const holders = Array.isArray(input) ? input.map(({ frontmatter }) => frontmatter) : [input as Data];
      if (holders.some((holder) => holder[id])) {
        context.note("dropped", `A "${id}" block is ignored. Name it "${block}"`, "restriction");
      }
      return adapter.emit(input, context);
    },
  };
}

export function adapterOf<F extends FeatureName>(
  feature: F,
  declared: Declared<F>,
  at: Place,
): Adapter<F> | undefined {
  const { adapter: make = FAMILIES[feature], answersTo, simulated } = declared;
  const facts = withDir(declared, at.dir) as Data;
  if (Array.isArray(facts.file)) {
    facts.file = firstFile(at.tree, facts.file.slice(0, -1)) ?? facts.file.at(-1);
  }
  const moved = movedFolder(declared.movedBy, at);
  if (moved) facts.file = childOf(moved, nameOf(facts.file as string));
  const filled = facts as unknown as Declarations[F];
  const made = make(at, filled);
  if (!made) return undefined;
  const ignoresOwnBlock = words((at.target as Target).ignoresOwnBlock).includes(feature);
  const own = ignoresOwnBlock ? warningOfOwnBlock(at, made) : made;
  const translated = TRANSLATIONS[feature]?.(at, filled, own) ?? own;
  const adapter = at.target.bundle ? withManifest(translated, at, feature, at.target.bundle) : translated;
  return { answersTo, ...adapter, ...simulated && { simulated, ingest: () => undefined } };
}

// The one import of a tool's files. Most need `defineTarget` alone: the rest serves an odd tool's own code.
export { expandBraces } from "../base/braces.ts";
export {
  asData,
  asList,
  asStrings,
  asText,
  canonical,
  type Data,
  defined,
  invert,
  isData,
  mapValues,
  nest,
  nonEmpty,
  omit,
  pick,
  sameData,
  unique,
  valueAt,
} from "../base/data.ts";
export { RulesyncError } from "../base/errors.ts";
export {
  childOf,
  foldName,
  isAbsolute,
  isPlainPath,
  isWithin,
  nameOf,
  parentOf,
  resolve,
  shorten,
} from "../base/paths.ts";
export { listed, suggest } from "../base/words.ts";
export type {
  Adapter,
  EmitContext,
  IngestContext,
  Machine,
  Notes,
  Place,
  Support,
} from "../features/adapter.ts";
export type {
  Artifact,
  Claim,
  Collection,
  FileArtifact,
  Member,
  PatchArtifact,
} from "../features/artifact.ts";
export { type Check, distinctNames, instructionOf, reportUnused } from "../features/checks/mod.ts";
export { COMMAND_KEYS, commandFiles, skillNames } from "../features/commands/files.ts";
export type { Command } from "../features/commands/mod.ts";
export type { Item } from "../features/feature.ts";
export { names, text } from "../features/fields.ts";
export { kebabCase, type Named, nameFiles } from "../features/file-names.ts";
export { commandLine, quoted } from "../features/hooks/commands.ts";
export { hooksAdapter, profileFacts } from "../features/hooks/declared.ts";
export { ignoreGuard, permissionsGuard, quietOnRules } from "../features/hooks/deny-guard.ts";
export type { Placed } from "../features/hooks/layouts.ts";
export { hooksFor } from "../features/hooks/lists.ts";
export { matchesAll } from "../features/hooks/matchers.ts";
export { mergeHooks } from "../features/hooks/merge.ts";
export { matcherExpression } from "../features/hooks/plugin.ts";
export type { Profile } from "../features/hooks/profile.ts";
export type { Hook } from "../features/hooks/schema.ts";
export { ignoreAdapter, readIgnoreFile } from "../features/ignore/families.ts";
export { anchored, isNegation } from "../features/ignore/lines.ts";
export {
  firstOfEachName,
  type ItemAdapter,
  markdownFiles,
  readReferenced,
} from "../features/markdown-files.ts";
export { mcpAdapter } from "../features/mcp/declared.ts";
export { FILTERS, lacksTransport, UNEXPANDED, UNREACHABLE, type Writing } from "../features/mcp/dialect.ts";
export { selectServers, type Servers } from "../features/mcp/document.ts";
export { withNamedVariables, withoutNamedVariables } from "../features/mcp/named-variables.ts";
export type { Server } from "../features/mcp/schema.ts";
export type { ServerMap } from "../features/mcp/server-map.ts";
export {
  isReachable,
  isSseAddress,
  plainServer,
  soleTimeout,
  statedTransport,
  transportOf,
} from "../features/mcp/server.ts";
export { forwarding, referencesIn, soleVariable, splitForwarded } from "../features/mcp/variables.ts";
export { lookUp, nameTable, words } from "../features/name-lists.ts";
export { noteNames, Remarks, SILENT } from "../features/notes.ts";
export { originOf, placeOf } from "../features/origins.ts";
export { COMMON_TOOLS, formatCall, parseCall } from "../features/permissions/calls.ts";
export { firstMatchList, orderedMap, ruleList, verdictKey } from "../features/permissions/collections.ts";
export {
  patternOfPrefix,
  patternOfRegex,
  spellings,
  withArguments,
  withBareDenies,
  withChainedSpellings,
  withPlainSpellings,
} from "../features/permissions/commands.ts";
export { covers, overlaps } from "../features/permissions/compare.ts";
export type { Found, Given, Input, Output, Syntax, Written } from "../features/permissions/dialect.ts";
export { editsWithWrites, holdsAmongEdits } from "../features/permissions/edits.ts";
export { firstMatchIn, lastMatchIn } from "../features/permissions/enforced.ts";
export { permissionRules } from "../features/permissions/family.ts";
export { coverFinder, overlapFinder, overlapTest } from "../features/permissions/finders.ts";
export { isMcp, mcpParts } from "../features/permissions/mcp-names.ts";
export { beatsAsAsk, distinct, firstMatchOrder, strongestFirst } from "../features/permissions/order.ts";
export {
  respelled,
  wildcardsOf,
  withBothRoots,
  withoutBraces,
  withoutClasses,
} from "../features/permissions/paths.ts";
export {
  bareHost,
  commandRegex,
  hostOf,
  isCatchAll,
  prefixOf,
  spaced,
  withContents,
} from "../features/permissions/patterns.ts";
export { byTool, inCategory, textsOf, withoutDefaults } from "../features/permissions/pick.ts";
export {
  type Action,
  actionNamed,
  ACTIONS,
  ALL_TOOLS,
  CATEGORIES,
  defaultOf,
  isAction,
  isRestriction,
  isStricter,
  noteRules,
  outranks,
  type Permission,
  readPolicy,
  rulesInList,
  rulesOf,
  strictest,
  subjectOf,
  toPolicy,
  wholeTools,
} from "../features/permissions/policy.ts";
export { noteUnread } from "../features/permissions/read-lists.ts";
export {
  escapeRegex,
  expressionReader,
  isRegex,
  toRegex,
  widestPattern,
} from "../features/permissions/regex.ts";
export { noteLoss } from "../features/permissions/report.ts";
export { GLOBAL_ONLY, leaveOut, without } from "../features/permissions/settings.ts";
export { PATHS } from "../features/permissions/syntaxes.ts";
export { blockOf, dataCodec, reportLeftOut, splitPrompt, toSource } from "../features/prompt-files.ts";
export { readData } from "../features/read-data.ts";
export { deepMerge, moveFirst, moveLast, rename } from "../features/reshape.ts";
export {
  type Activation,
  activationOf,
  EVERYTHING,
  globBelow,
  isUniversal,
  onDemand,
} from "../features/rules/activation.ts";
export { globsIn, splitGlobs } from "../features/rules/globs.ts";
export { readRule, withDistinctNames } from "../features/rules/ingest.ts";
export { languageName } from "../features/rules/language.ts";
export type { RuleDialect } from "../features/rules/layout.ts";
export { oneLine, parseLineHeader, renderLineHeader } from "../features/rules/line-header.ts";
export type { Rule } from "../features/rules/mod.ts";
export { ruleFiles } from "../features/rules/rule-files.ts";
export { subfoldersWith } from "../features/rules/subfolders.ts";
export { skillOptions, skillsAdapter } from "../features/skills/declared.ts";
export { NAME_LAST, type ToolSkill } from "../features/skills/dialect.ts";
export {
  readSkill,
  readSkills,
  SHARED_SKILLS,
  type SkillFolders,
  skillFolders,
} from "../features/skills/folders.ts";
export { MANUAL_ONLY, PACKAGING, readFlag, SCHEDULED, type Skill } from "../features/skills/mod.ts";
export { flattenCompatibility, joinTools, splitTools } from "../features/skills/standard.ts";
export { SUBAGENT_KEYS, subagentFiles } from "../features/subagents/files.ts";
export type { Subagent } from "../features/subagents/mod.ts";
export { parseData, stringifyData } from "../formats/data.ts";
export { type Markdown, parseMarkdown, renderMarkdown } from "../formats/markdown.ts";
export { validate } from "../formats/validate.ts";
export { sha256 } from "../host/hash.ts";
export { decodeText, firstFile, toBytes, walk } from "../host/tree.ts";
export { dirOf, folderInVariable, withDir } from "./folders.ts";
export { type Declarations, type Declared, defineTarget, type Folders, type OwnCode } from "./target.ts";

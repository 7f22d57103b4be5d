import {
  defineTarget,
  type Markdown,
  nameOf,
  noteNames,
  omit,
  type OwnCode,
  readRule,
  ruleFiles,
  SHARED_SKILLS,
  withDistinctNames,
} from "./kit.ts";
import { permissions } from "./junie/permissions.ts";

/** Without the root file, Junie reads a playbook and a folder of rules. */
const withOlderRules: OwnCode<"rules"> = (at, declared) => {
  const files = ruleFiles(at, declared);
  const [playbook, folder] = [`${at.dir}/playbook.md`, `${at.dir}/rules`];
  return {
    ...files,
    claims: [
      ...files.claims,
      { kind: "file", path: playbook, importOnly: true },
      { kind: "folder", path: folder, importOnly: true },
    ],
    ingest(context) {
      const candidates = [...at.tree.list(folder).map(({ name }) => `${folder}/${name}`), playbook];
      const paths = candidates.filter((path) => path.endsWith(".md") && at.tree.kind(path) === "file");
      if (at.tree.kind(declared.root!)) {
        noteNames(
          context,
          "notice",
          `Junie reads nothing beside ${declared.root}, so these are skipped`,
          paths,
        );
        return files.ingest(context);
      }
      const others = paths.flatMap((path) =>
        readRule(at, context, { path, name: nameOf(path).slice(0, -3) }, { globs: [] }) ?? []
      );
      return withDistinctNames([...files.ingest(context)!, ...others]);
    },
  };
};

/** Junie takes every `$name` for a named argument, and hands over free text only as `$prompt`. */
function writeCommand({ frontmatter, body }: Markdown): Markdown {
  const written = body.replace(/\$ARGUMENTS\b/g, () => "$prompt");
  return written === body
    ? { frontmatter, body }
    : { frontmatter: { ...frontmatter, allowPromptArgument: true }, body: written };
}

function readCommand({ frontmatter, body }: Markdown): Markdown {
  const read = body.replace(/\$prompt\b/g, () => "$ARGUMENTS");
  const isFreeText = frontmatter.allowPromptArgument === true && read !== body;
  return isFreeText
    ? { frontmatter: omit(frontmatter, ["allowPromptArgument"]), body: read }
    : { frontmatter, body };
}

export default defineTarget({
  id: "junie",
  name: "JetBrains Junie",
  dir: { project: ".junie", global: ".junie", globalEnv: "JUNIE_HOME" },
  alsoIgnored: { rules: ["{dir}/memories/", "{dir}/guidelines.md"], permissions: ["{dir}/allowlist.json"] },
  rules: {
    root: "{dir}/AGENTS.md",
    fallbacks: ["{dir}/guidelines.md"],
    project: { adapter: withOlderRules },
  },
  commands: { dir: "{dir}/commands", readsNested: true, write: writeCommand, read: readCommand },
  subagents: {
    readsNested: true,
    limit: {
      key: "tools",
      sameNames: "Read Grep Glob Write Edit Bash WebSearch AskUserQuestion",
      none: ["AskUserQuestion"],
    },
    dir: "{dir}/agents",
    otherDirs: [".agents"],
    fields:
      "tools disallowedTools mcpServers model permissionMode reasoningLevel maxTurns skills allowPromptArgument",
    sorts: true,
    pinsShared: true,
    needsDescription: true,
  },
  skills: { dir: "{dir}/skills", alsoReads: [SHARED_SKILLS], folderFollowsName: true },
  mcp: { file: "{dir}/mcp/mcp.json" },
  hooks: {
    project: false,
    file: "{dir}/config.json",
    gitignore: false,
    events: "sessionStart sessionEnd beforeSubmitPrompt preToolUse permissionRequest stop stopFailure",
    noMatcherOn: "beforeSubmitPrompt stop",
    before: "failClosed=blockOnError async strictJsonOutput",
  },
  permissions: { ...permissions, project: false, file: "{dir}/allowlist.json" },
  ignore: { file: ".aiignore", global: false },
});

import { defineTarget, type OwnCode, ruleFiles, SHARED_SKILLS } from "./kit.ts";
import { withManifest } from "./rovodev/commands.ts";
import { readServer, withSwitches, writeServer } from "./rovodev/mcp.ts";
import { permissions } from "./rovodev/permissions.ts";

const TOP_FILE = "AGENTS.md";

/** Rovo Dev looks for project memory at the top of the project, so the root file stands there too. */
const withTopCopy: OwnCode<"rules"> = (at, declared) => {
  const files = ruleFiles(at, { ...declared, fallbacks: [TOP_FILE] });
  return {
    claims: files.claims.map((claim) => claim.path === TOP_FILE ? { ...claim, importOnly: false } : claim),
    emit: (rules, context) =>
      files.emit(rules, context).flatMap((file) =>
        file.path === declared.root ? [file, { ...file, path: TOP_FILE }] : [file]
      ),
    ingest: (context) =>
      files.ingest(context)!.map((rule) =>
        rule.frontmatter.root ? rule : { ...rule, frontmatter: { ...rule.frontmatter, targets: [at.id] } }
      ),
  };
};

export default defineTarget({
  id: "rovodev",
  name: "Rovodev (Atlassian)",
  dir: ".rovodev",
  loading: { alsoReads: { rules: "AGENTS.md" }, pointedAt: "{dir}/.rulesync" },
  alsoIgnored: { rules: ["{dir}/.rulesync/"], skills: [".agents/skills/"] },
  rules: {
    root: "{dir}/AGENTS.md",
    personal: ["AGENTS.local.md"],
    project: { folder: "{dir}/.rulesync/modular-rules", list: { needed: true }, adapter: withTopCopy },
  },
  commands: {
    dir: "{dir}/prompts",
    codec: { render: ({ body }) => `${body}\n`, parse: (text) => ({ frontmatter: {}, body: text.trim() }) },
    pinsShared: true,
    only: "description",
    adapter: withManifest,
  },
  subagents: {
    limit: {
      key: "tools",
      tools: {
        read: ["open_files", "expand_code_chunks"],
        grep: "grep",
        glob: "expand_folder",
        write: "create_file",
        edit: "find_and_replace_code",
        bash: "bash",
      },
    },
    dir: "{dir}/subagents",
    oneLine: true,
    keepsEmptyBlock: true,
  },
  skills: {
    dir: "{dir}/skills",
    alsoReads: [SHARED_SKILLS],
    fields: "allowed-tools license compatibility metadata",
    folderFollowsName: true,
  },
  mcp: {
    file: "{dir}/mcp.json",
    dedicated: false,
    // The switch is a list in config.yml.
    off: "disabled",
    own: { rovodevEnableInstructions: "flag", enable_instructions: "anything" },
    names: { rovodevEnableInstructions: "enable_instructions" },
    write: writeServer,
    read: readServer,
    adapter: withSwitches,
  },
  permissions: { ...permissions, file: "{dir}/config.yml" },
  checks: { file: "{dir}/.review-agent.md", global: false, fallbackName: "review-agent" },
});

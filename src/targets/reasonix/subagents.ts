import {
  type Adapter,
  MANUAL_ONLY,
  type Markdown,
  moveFirst,
  type Named,
  omit,
  type OwnCode,
  type Place,
  skillFolders,
  skillNames,
  skillOptions,
  type Subagent,
  SUBAGENT_KEYS,
  subagentFiles,
  type ToolSkill,
} from "../kit.ts";

// A Reasonix subagent is a skill with two marks, in the same folder as the others.

const AGENT_MARKS = { invocation: "manual", runAs: "subagent" };

/** Looks at the text alone, so that a skill that does not parse is still told from an agent. */
function kindOf({ tree }: Place, path: string): "agent" | "skill" | undefined {
  if (tree.kind(path) !== "file") return undefined;
  const [head] = new TextDecoder().decode(tree.bytes(path)).split(/\n---/, 1);
  return /^runAs: *["']?subagent\b/m.test(head) ? "agent" : "skill";
}

function writeAgent({ frontmatter, body }: Markdown, { name, stem }: Named<Subagent>): Markdown {
  const marked = { ...frontmatter, ...AGENT_MARKS, name: stem === name ? frontmatter.name : stem };
  return { frontmatter: moveFirst(marked, [...SUBAGENT_KEYS, ...Object.keys(AGENT_MARKS)]), body };
}

function readAgent({ frontmatter, body }: Markdown): Markdown | undefined {
  if (frontmatter.runAs !== AGENT_MARKS.runAs) return undefined;
  return { frontmatter: omit(frontmatter, Object.keys(AGENT_MARKS)), body };
}

export const agentSkills: OwnCode<"subagents"> = (at, declared) => {
  const { dir } = declared;
  const beside = (stems: readonly string[]): Adapter<"subagents"> =>
    subagentFiles(at, {
      ...declared,
      reserved: { stems, ending: "subagent" },
      write: writeAgent,
      read: readAgent,
    });
  const holds = (path: string): boolean =>
    /^[^/]+\/SKILL\.md$/.test(path) && kindOf(at, `${dir}/${path}`) !== "skill";
  return {
    ...beside([]),
    claims: [{ kind: "folder", path: dir, holds }],
    emit: (agents, context) => beside(skillNames(context)).emit(agents, context),
  };
};

/** Older versions know only this spelling of a manual-only skill. */
export function markManual({ frontmatter }: ToolSkill): void {
  if (frontmatter[MANUAL_ONLY] === true) frontmatter.invocation ??= AGENT_MARKS.invocation;
}

export const withoutAgents: OwnCode<"skills"> = (at, declared) => {
  const isForeign = (folder: string): boolean => kindOf(at, `${declared.dir}/${folder}/SKILL.md`) === "agent";
  return skillFolders(at, skillOptions({ ...declared, isForeign }));
};

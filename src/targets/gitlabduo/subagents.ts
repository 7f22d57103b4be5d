import {
  asStrings,
  blockOf,
  type Declared,
  type OwnCode,
  Remarks,
  type Subagent,
  subagentFiles,
  words,
} from "../kit.ts";
import antigravity from "../antigravity-ide.ts";

const MOST_AGENTS = 10;
const LONGEST = { name: 64, description: 1024, prompt: 10_000 };

function problemsOf(agent: Subagent): string[] {
  const { name, description = "" } = agent.frontmatter;
  const texts = { name: name ?? agent.name, description, prompt: agent.body };
  const problems = Object.entries(texts)
    .map(([part, text]) => ({ part, length: text.length, most: LONGEST[part as keyof typeof LONGEST] }))
    .filter(({ length, most }) => length > most)
    .map(({ part, most }) => `It refuses an agent whose ${part} has over ${most} characters`);
  const others = words(antigravity.subagents!.blocks).filter((block) => block !== "gitlabduo");
  const tools = blockOf(agent, "gitlabduo").tools;
  if (others.some((block) => blockOf(agent, block).tools)) {
    problems.push("It does not start with a tool that it lacks, and another tool's block names the tools of");
  } else if (!tools) problems.push('Without "tools" it gives no tools at all to');
  else if (asStrings(tools).some((tool) => !/^[a-z][a-z\d_]*$/.test(tool))) {
    problems.push("It does not start with a tool that it lacks, so use names such as read_file in");
  }
  return problems;
}

const withinLimits: OwnCode<"subagents"> = (at, declared) => {
  const files = subagentFiles(at, declared);
  return {
    ...files,
    emit(agents, notes) {
      const remarks = new Remarks();
      for (const agent of agents) {
        for (const problem of problemsOf(agent)) remarks.add("narrowed", problem, agent.name);
      }
      remarks.tell(notes);
      if (agents.length > MOST_AGENTS) notes.note("narrowed", `It loads at most ${MOST_AGENTS} agents`);
      return files.emit(agents, notes);
    },
  };
};

/** Antigravity writes the same files. Only a shared `tools` comes out otherwise, since no name serves both. */
export const subagents: Declared<"subagents"> = {
  ...antigravity.subagents,
  global: false,
  dir: ".agents/agents",
  limit: { key: "tools" },
  adapter: withinLimits,
};

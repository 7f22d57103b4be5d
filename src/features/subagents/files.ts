import { nameOf } from "../../base/paths.ts";
import type { Place } from "../adapter.ts";
import { promptOptions, type PromptsDeclaration, type Step } from "../declared-prompts.ts";
import { inLetters } from "../file-names.ts";
import type { ItemAdapter } from "../markdown-files.ts";
import { type Words, words } from "../name-lists.ts";
import { promptFiles } from "../prompt-files.ts";
import { moveFirst } from "../reshape.ts";
import type { AgentLimit } from "./limit.ts";
import { isDocumentation, type Subagent } from "./mod.ts";

/** The keys that every tool takes from the top level of a source. */
export const SUBAGENT_KEYS = ["name", "description"];

export interface SubagentsDeclaration extends PromptsDeclaration<Subagent> {
  /** How it limits an agent's tools. Without it, an agent with a shared `tools` is reported. */
  limit?: AgentLimit;
  /** The tool refuses an agent with no description. */
  needsDescription?: boolean;
  /** What a name may hold beside letters and digits, where the tool skips an agent with any other. */
  nameMarks?: string;
  /** What the tool refuses in a name. Such an agent is written all the same. */
  refusesInName?: string;
  /** The tool's own agents, which none of ours can replace. */
  builtIn?: Words;
}

const DESCRIBED: Step<Subagent> = {
  write({ frontmatter, body }) {
    const description = frontmatter.description || `${frontmatter.name} subagent`;
    return { frontmatter: moveFirst({ ...frontmatter, description }, SUBAGENT_KEYS), body };
  },
};

function nameStep({ nameMarks, refusesInName, builtIn }: SubagentsDeclaration): Step<Subagent> {
  return {
    write({ frontmatter, body }, { item }, notes) {
      const name = inLetters(String(frontmatter.name), nameMarks);
      const warn = (problem: string): void => notes.note("notice", `${item.source}: ${problem}. Rename it`);
      if (refusesInName && name.includes(refusesInName)) {
        warn(`The tool refuses an agent with "${refusesInName}" in its name`);
      }
      const plain = builtIn && name.replace(/[^\w-]/g, "").toLowerCase();
      if (plain && words(builtIn).includes(plain)) {
        warn(`The tool has its own "${plain}" agent and ignores this one`);
      }
      return { frontmatter: nameMarks ? { ...frontmatter, name } : frontmatter, body };
    },
  };
}

/** One file for each agent. An agent that states no name is called after its file. */
export function subagentFiles(at: Place, declared: SubagentsDeclaration): ItemAdapter<Subagent> {
  const files = promptOptions(declared, [nameStep(declared), declared.needsDescription ? DESCRIBED : {}]);
  return promptFiles(at, SUBAGENT_KEYS, {
    ...files,
    read(raw, found) {
      // A folder that several tools share, such as `.agents/`, holds plain notes too.
      const isShared = found.path.split("/", 1)[0] !== files.dir.split("/", 1)[0];
      const isNote = isShared && Object.keys(raw.frontmatter).length === 0;
      if (isNote || isDocumentation({ name: found.name, frontmatter: raw.frontmatter })) return undefined;
      const agent = files.read!(raw, found);
      const name = agent?.frontmatter.name || nameOf(found.name);
      return agent && { ...agent, frontmatter: { ...agent.frontmatter, name } };
    },
  });
}

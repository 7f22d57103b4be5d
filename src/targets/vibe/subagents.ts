import {
  asText,
  type Data,
  foldName,
  type Markdown,
  nameFiles,
  omit,
  type OwnCode,
  type Place,
  readReferenced,
  SILENT,
  subagentFiles,
} from "../kit.ts";

/** A prompt's id has fewer characters to choose from than a profile's name, so two names may come to one id. */
function promptIds(stems: readonly string[]): (stem: string) => string {
  const spelled = (stem: string): string => stem.replace(/[^\w-]/g, "_");
  const rivals = Map.groupBy(stems, (stem) => foldName(spelled(stem)));
  return (stem) =>
    spelled(stem) === stem || rivals.get(foldName(spelled(stem)))!.length === 1
      ? spelled(stem)
      : stem.replace(/[^\w-]/g, (char) => `_${char.charCodeAt(0).toString(16)}_`);
}

function writeProfile({ frontmatter, body }: Markdown, promptId: string): Markdown {
  const { name, system_prompt: _unread, ...settings } = frontmatter;
  const profile: Data = { agent_type: "subagent", display_name: name, ...settings };
  if (body) profile.system_prompt_id = promptId;
  if (profile.description === "") delete profile.description;
  return { frontmatter: profile, body };
}

function readProfile({ frontmatter, body }: Markdown, tree: Place["tree"], prompts: string): Markdown {
  const id = asText(frontmatter.system_prompt_id);
  const prompt = id && readReferenced(tree, prompts, `${id}.md`);
  // Vibe takes a profile with no type for a primary agent.
  const settings = { agent_type: "agent", ...frontmatter, name: frontmatter.display_name };
  return prompt
    ? { frontmatter: omit(settings, ["system_prompt_id"]), body: prompt }
    : { frontmatter: settings, body };
}

/** A profile cannot hold its prompt: it names a file in another folder. */
export const withPromptFiles: OwnCode<"subagents"> = (at, declared) => {
  const prompts = `${at.dir}/prompts`;
  const profiles = subagentFiles(at, { ...declared, read: (agent) => readProfile(agent, at.tree, prompts) });
  return {
    ...profiles,
    // Hand-written profiles and the user's config point at prompts in this folder too.
    claims: [...profiles.claims, { kind: "folder", path: prompts, borrowed: true }],
    emit(agents, context) {
      const stems = nameFiles(agents, {}, SILENT).map(({ stem }) => stem);
      const promptId = promptIds(stems);
      const files = subagentFiles(at, {
        ...declared,
        write: (agent, { stem }) => writeProfile(agent, promptId(stem)),
      });
      return files.emit(agents, context).flatMap((profile, index) => {
        const { body } = agents[index];
        const path = `${prompts}/${promptId(stems[index])}.md`;
        return body ? [profile, { ...profile, path, content: `${body}\n` }] : [profile];
      });
    },
  };
};

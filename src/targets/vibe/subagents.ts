import { asText, omit } from "../../base/data.ts";
import { foldName } from "../../base/paths.ts";
import type { Place, Support } from "../../features/adapter.ts";
import { nameFiles } from "../../features/file-names.ts";
import { type ItemAdapter, readReferenced } from "../../features/markdown-files.ts";
import { words } from "../../features/name-lists.ts";
import { SILENT } from "../../features/notes.ts";
import { dataCodec, withoutEmptyDescription } from "../../features/prompt-files.ts";
import { subagentFiles } from "../../features/subagents/files.ts";
import type { Subagent } from "../../features/subagents/mod.ts";

/** A profile cannot hold its prompt: it names a file in this folder. */
const PROMPTS = ".vibe/prompts";
const PROFILE_FIELDS = words(`
  agent_type display_name description safety active_model system_prompt_id compaction_prompt
  compaction_prompt_id enabled_tools disabled_tools tools
`);

/** A prompt's id has fewer characters to choose from than a profile's name, so two names may come to one id. */
function promptIds(stems: readonly string[]): (stem: string) => string {
  const spelled = (stem: string): string => stem.replace(/[^\w-]/g, "_");
  const rivals = Map.groupBy(stems, (stem) => foldName(spelled(stem)));
  return (stem) =>
    spelled(stem) === stem || rivals.get(foldName(spelled(stem)))!.length === 1
      ? spelled(stem)
      : stem.replace(/[^\w-]/g, (char) => `_${char.charCodeAt(0).toString(16)}_`);
}

function vibeProfiles(at: Place, promptId = promptIds([])): ItemAdapter<Subagent> {
  return subagentFiles(at, {
    dir: ".vibe/agents",
    suffix: ".toml",
    codec: dataCodec("toml", "system_prompt"),
    fields: PROFILE_FIELDS,
    sorts: true,
    pinsShared: true,
    exclusive: true,
    repeats: ["description"],
    write({ frontmatter: { name, system_prompt: _unread, ...settings }, body }, { stem }) {
      const profile = { agent_type: "subagent", display_name: name, ...settings };
      const id = body ? promptId(stem) : settings.system_prompt_id;
      return withoutEmptyDescription({ frontmatter: { ...profile, system_prompt_id: id }, body });
    },
    read({ frontmatter, body }) {
      const id = asText(frontmatter.system_prompt_id);
      const prompt = id && readReferenced(at.tree, PROMPTS, `${id}.md`);
      // Vibe takes a profile with no type for a primary agent.
      const settings = { agent_type: "agent", ...frontmatter, name: frontmatter.display_name };
      return prompt
        ? { frontmatter: omit(settings, ["system_prompt_id"]), body: prompt }
        : { frontmatter: settings, body };
    },
  });
}

export const subagents: Support<"subagents"> = (at) => {
  const profiles = vibeProfiles(at);
  return {
    ...profiles,
    // Hand-written profiles and the user's config point at prompts in this folder too.
    claims: [...profiles.claims, { kind: "folder", path: PROMPTS, borrowed: true }],
    emit(agents, context) {
      const stems = nameFiles(agents, {}, SILENT).map(({ stem }) => stem);
      const promptId = promptIds(stems);
      return vibeProfiles(at, promptId).emit(agents, context).flatMap((profile, index) => {
        const { body } = agents[index];
        const path = `${PROMPTS}/${promptId(stems[index])}.md`;
        return body ? [profile, { ...profile, path, content: `${body}\n` }] : [profile];
      });
    },
  };
};

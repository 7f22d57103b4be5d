import {
  asData,
  asText,
  type Data,
  defined,
  type Markdown,
  type Named,
  nonEmpty,
  type Notes,
  omit,
  rename,
  type Subagent,
} from "../kit.ts";
import { listOfMap, mapOfList, rulesIn } from "./rule-list.ts";

// OpenCode 2 reads the frontmatter of OpenCode 1, but not the reverse. One of its own keys also makes it
// ignore the older ones. So only the older keys are written.

/** `provider/model#variant` as two keys. */
function withVariant(settings: Data): Data {
  const { providerID, model, variant } = asData(settings.model);
  if (providerID) return defined({ variant, ...settings, model: `${providerID}/${model}` });
  const [name, chosen] = asText(settings.model)?.split("#") ?? [];
  return chosen ? { ...settings, model: name, variant: chosen } : settings;
}

export function withOldCommandKeys({ frontmatter, body }: Markdown): Markdown {
  const { subagent } = frontmatter;
  const settings = subagent === undefined ? frontmatter : { ...frontmatter, subtask: subagent };
  return { frontmatter: withVariant(omit(settings, ["subagent"])), body };
}

function oldPermission({ permission, permissions }: Data): unknown {
  if (permissions === undefined) return permission;
  return mapOfList([...listOfMap(permission), ...rulesIn(permissions)]);
}

export function withOldAgentKeys({ frontmatter, body }: Markdown): Markdown {
  const { temperature, top_p, ...options } = asData(asData(frontmatter.request).body);
  const moved = defined({
    temperature,
    top_p,
    options: nonEmpty({ ...asData(frontmatter.options), ...options }),
    permission: oldPermission(frontmatter),
  });
  const renamed = rename(omit(frontmatter, ["request", "permissions"]), {
    system: "prompt",
    disabled: "disable",
  });
  return { frontmatter: withVariant({ ...renamed, ...moved }), body };
}

/** The older keys have no place for an agent's own headers. */
export function noteHeaders({ frontmatter }: Markdown, { item }: Named<Subagent>, notes: Notes): void {
  if (!asData(frontmatter.request).headers) return;
  notes.note("dropped", `No place for request.headers: left out of ${item.source}`);
}

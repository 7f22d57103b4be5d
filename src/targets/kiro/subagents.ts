import {
  asText,
  type Markdown,
  omit,
  type OwnCode,
  type Place,
  readReferenced,
  subagentFiles,
} from "../kit.ts";

/** The hooks and permissions features write into the default agent's file, and import these keys from it. */
const OTHER_FEATURES_KEYS = ["hooks", "allowedTools", "toolsSettings"];

function readAgent(
  tree: Place["tree"],
  dir: string,
  { frontmatter, body }: Markdown,
  isDefault: boolean,
): Markdown | undefined {
  const reference = /^file:\/\/(.+)$/.exec(body)?.[1] ?? (body ? undefined : asText(frontmatter.promptFile));
  const prompt = reference && readReferenced(tree, dir, reference);
  if (isDefault && !body && !reference && !frontmatter.description) return undefined;
  const spent = [
    ...prompt === undefined ? [] : ["promptFile"],
    ...isDefault ? OTHER_FEATURES_KEYS : [],
  ];
  return { frontmatter: omit(frontmatter, spent), body: prompt ?? body };
}

function writeAgent(
  { frontmatter: { name, description, prompt = null, ...settings }, body }: Markdown,
): Markdown {
  return {
    frontmatter: { name, description: description || null, prompt: body || prompt, ...settings },
    body,
  };
}

export const jsonAgents: OwnCode<"subagents"> = (at, declared) => {
  const shared = `${declared.dir}/default.json`;
  const files = subagentFiles(at, {
    ...declared,
    write: writeAgent,
    read: (agent, { path }) => readAgent(at.tree, declared.dir, agent, path === shared),
  });
  return {
    ...files,
    claims: [...files.claims, { kind: "shared", path: shared }],
    emit: (agents, context) =>
      files.emit(agents, context).map((file) =>
        file.path === shared ? { path: shared, data: JSON.parse(file.content as string) } : file
      ),
  };
};

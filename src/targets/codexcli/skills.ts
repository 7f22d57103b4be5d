import {
  asData,
  childOf,
  type Data,
  decodeText,
  isData,
  MANUAL_ONLY,
  moveFirst,
  nonEmpty,
  omit,
  parentOf,
  parseData,
  pick,
  sameData,
  type Skill,
  stringifyData,
  toBytes,
  type ToolSkill,
} from "../kit.ts";

// Codex reads only a name and a description from SKILL.md. The rest stands in a file beside it.
const SIDECAR = "agents/openai.yaml";
const SIDECAR_KEYS = ["interface", "policy", "dependencies"];
const SHORT = "short-description";

function sidecarIn({ files }: ToolSkill, skillFile: string): Data {
  const file = files.find(({ path }) => path === SIDECAR);
  const label = childOf(parentOf(skillFile), SIDECAR);
  return file ? parseData(decodeText(file.content, label), "yaml", label) : {};
}

export function writeSidecar(written: ToolSkill, { frontmatter: shared, source }: Skill): void {
  const { frontmatter } = written;
  const short = frontmatter[SHORT];
  const settings = pick(frontmatter, SIDECAR_KEYS);
  written.frontmatter = omit(frontmatter, [SHORT, ...SIDECAR_KEYS]);
  if (short) written.frontmatter.metadata = { ...asData(frontmatter.metadata), [SHORT]: short };
  const isManual = frontmatter[MANUAL_ONLY] ?? shared[MANUAL_ONLY];
  if (!isManual && !nonEmpty(settings)) return;

  const carried = sidecarIn(written, source);
  const sidecar = { ...carried, ...settings };
  const fallBack = (section: string, key: string, value: unknown): void => {
    const own = asData(sidecar[section]);
    sidecar[section] = { ...own, [key]: own[key] ?? value };
  };
  if (short && nonEmpty(settings)) fallBack("interface", "short_description", short);
  if (isManual) fallBack("policy", "allow_implicit_invocation", false);
  if (sameData(sidecar, carried)) return;
  const filled = Object.entries(moveFirst(sidecar, SIDECAR_KEYS)).filter(([, value]) =>
    !isData(value) || nonEmpty(value)
  );
  if (filled.length === 0) return;
  const content = toBytes(stringifyData(Object.fromEntries(filled), "yaml"));
  written.files = [...written.files.filter(({ path }) => path !== SIDECAR), {
    path: SIDECAR,
    content,
    executable: false,
  }];
}

export function readSidecar(found: ToolSkill, shared: Data, source: string): void {
  const sidecar = sidecarIn(found, source);
  const { metadata } = found.frontmatter;
  found.frontmatter = {
    [SHORT]: asData(metadata)[SHORT],
    ...pick(sidecar, SIDECAR_KEYS),
    ...found.frontmatter,
    metadata: isData(metadata) ? nonEmpty(omit(metadata, [SHORT])) : metadata,
  };
  if (asData(sidecar.policy).allow_implicit_invocation === false) shared[MANUAL_ONLY] = true;
  // The file stays beside the skill only for what the block cannot hold.
  if (!nonEmpty(omit(sidecar, SIDECAR_KEYS))) {
    found.files = found.files.filter(({ path }) => path !== SIDECAR);
  }
}

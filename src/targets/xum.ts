import { asData, defineTarget, kebabCase, type Markdown, type OwnCode, type Rule, ruleFiles } from "./kit.ts";
import { SERVERS } from "./xum/mcp.ts";

/** Such a heading limits all the text below it, up to a heading of the first level. */
const SCOPING_HEADING = /^#+ (?:Model|Mode|Tool):/im;

function titled(rule: Rule): Rule {
  return rule.body.startsWith("# ") ? rule : { ...rule, body: `# ${rule.name}\n\n${rule.body}` };
}

const endingScopes: OwnCode<"rules"> = (at, declared) => {
  const files = ruleFiles(at, declared);
  const isScoping = (rules: Rule[]): boolean =>
    rules.length > 1 && rules.some(({ body }) => SCOPING_HEADING.test(body));
  return {
    ...files,
    emit: (rules, context) => files.emit(isScoping(rules) ? rules.map(titled) : rules, context),
  };
};

/** Without a base or a list of tools an agent has none, and it is offered only when it is runnable. */
function writeAgent({ frontmatter, body }: Markdown): Markdown {
  const base = frontmatter.base ?? (frontmatter.tools ? undefined : "exec");
  return {
    frontmatter: { ...frontmatter, base, subagent: { runnable: true, ...asData(frontmatter.subagent) } },
    body,
  };
}

export default defineTarget({
  id: "xum",
  name: "Xum",
  dir: ".xum",
  loading: { alsoReads: { rules: "AGENTS.md" } },
  rules: { root: "{dir}/AGENTS.md", personal: ["{dir}/AGENTS.local.md"], adapter: endingScopes },
  subagents: {
    dir: "{dir}/agents",
    stem: (_agent, name) => /^[a-z\d]+(?:[-_][a-z\d]+)*$/.test(name) ? name : kebabCase(name, "agent"),
    fields: "base disabled ui prompt subagent ai tools",
    needsDescription: true,
    write: writeAgent,
  },
  skills: {
    dir: "{dir}/skills",
    fields: `
      license compatibility metadata allowed-tools disable-model-invocation user-invocable advertise
      argument-hint when_to_use paths`,
    spacedTools: true,
    flatPackaging: true,
    enforces: "standard",
  },
  mcp: SERVERS,
});

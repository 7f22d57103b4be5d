import * as v from "valibot";
import { FEATURE_NAMES } from "./features.ts";

export const TRANSPORTS = ["github", "git", "npm", "local"] as const;
export type Transport = typeof TRANSPORTS[number];

/** The agents of `install --mode gh`, as `gh skill install` names them, with their folders by scope. */
export const GH_AGENTS = {
  "github-copilot": { project: ".agents/skills", user: ".copilot/skills" },
  "claude-code": { project: ".claude/skills", user: ".claude/skills" },
  cursor: { project: ".agents/skills", user: ".cursor/skills" },
  codex: { project: ".agents/skills", user: ".agents/skills" },
  gemini: { project: ".agents/skills", user: ".gemini/skills" },
  antigravity: { project: ".agents/skills", user: ".gemini/antigravity/skills" },
} as const;

export const ghAgent = v.picklist(Object.keys(GH_AGENTS) as (keyof typeof GH_AGENTS)[]);
export const ghScope = v.picklist(["project", "user"]);

const text = v.optional(v.string());
const names = v.optional(v.array(v.string()));

/** One entry of the config's `sources`. */
export const sourceSchema = v.looseObject({
  source: v.pipe(v.string(), v.nonEmpty("A source cannot be empty")),
  features: v.optional(v.array(v.picklist([...FEATURE_NAMES, "*"]))),
  skills: names,
  rules: names,
  commands: names,
  subagents: names,
  exclude: names,
  transport: v.optional(v.picklist(TRANSPORTS)),
  ref: text,
  path: text,
  rulesPath: text,
  commandsPath: text,
  subagentsPath: text,
  registry: text,
  tokenEnv: text,
  agent: v.optional(ghAgent),
  scope: v.optional(ghScope),
});

export type SourceEntry = v.InferOutput<typeof sourceSchema>;

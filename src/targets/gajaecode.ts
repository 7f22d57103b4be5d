import { defineTarget } from "./kit.ts";
import omp from "./omp.ts";

export default defineTarget({
  ...omp,
  id: "gajaecode",
  name: "Gajae-Code",
  dir: { project: ".gjc", global: ".gjc/agent", globalEnv: "GJC_CODING_AGENT_DIR" },
  loading: undefined,
  subagents: { ...omp.subagents, fields: "tools model spawns", limit: undefined, builtIn: undefined },
  skills: { ...omp.skills, builtIn: "autoresearch deep-interview ralplan ultragoal" },
  mcp: {
    ...omp.mcp,
    own: { autoload: "flag", publicNetwork: "flag", noInheritEnv: "flag" },
    local: "type command args env cwd timeout disabled autoload noInheritEnv",
    remote: "type url headers timeout disabled autoload publicNetwork",
    // Its own command adds servers and their logins here. A login must not follow a name to another address.
    collection: { protects: () => true, keeps: ["auth", "oauth"], keepsWhile: ["type", "url", "command"] },
    notImported: "auth oauth",
  },
  hooks: undefined,
  permissions: undefined,
});

import {
  asData,
  defineTarget,
  type OwnCode,
  placeOf,
  plainServer,
  type Rule,
  ruleFiles,
  RulesyncError,
  selectServers,
  suggest,
  transportOf,
} from "./kit.ts";
import { checks } from "./takt/checks.ts";
import { facetStem, facetText } from "./takt/facets.ts";
import { knowledge } from "./takt/skills.ts";
import { permissions } from "./takt/permissions.ts";

const CONFIG = "{dir}/config.yaml";
const RULE_FACETS = ["policies", "output-contracts"];

function ruleFacetOf(rule: Rule): string {
  const facet = String(asData(rule.frontmatter.takt).facet ?? RULE_FACETS[0]);
  if (RULE_FACETS.includes(facet)) return facet;
  throw new RulesyncError(`"takt.facet" cannot be "${facet}"`, {
    ...placeOf(rule, "takt", "facet"),
    hint: suggest(facet, RULE_FACETS),
  });
}

const ruleFacets: OwnCode<"rules"> = (at, declared) => {
  const folderOf = (facet: string): string => `${at.dir}/facets/${facet}`;
  const files = ruleFiles(at, {
    ...declared,
    folder: folderOf(RULE_FACETS[0]),
    folderOf: (rule) => folderOf(ruleFacetOf(rule)),
  });
  return { ...files, claims: RULE_FACETS.map((facet) => ({ ...files.claims[0], path: folderOf(facet) })) };
};

/** Takt defines servers in its workflows. Its config only says which transports those may use. */
const transports: OwnCode<"mcp"> = (at, { file: path }) => ({
  claims: [{ kind: "shared", path }],
  emit(source, { note }) {
    const servers = [...selectServers(source, [at.id]).values()].filter(({ disabled }) => !disabled);
    const used = new Set(servers.map((server) => transportOf(plainServer(server))));
    if (servers.length > 0) {
      note("dropped", "Only the servers' transports are allowed. Declare the servers in your workflows");
    }
    const allowed = {
      stdio: used.has("stdio"),
      sse: used.has("sse"),
      http: used.has("http") || used.has("ws"),
    };
    return [{ path, data: { workflow_mcp_servers: allowed } }];
  },
  ingest: () => undefined,
});

export default defineTarget({
  id: "takt",
  name: "Takt",
  dir: { project: ".takt", global: ".takt", globalEnv: "TAKT_CONFIG_DIR" },
  loading: { pointedAt: "{dir}/facets" },
  runData: ["{dir}/runs/", "{dir}/tasks/", "{dir}/.cache/", "{dir}/make/"],
  rules: {
    naming: { joinsFolders: true, stem: facetStem },
    dialect: {
      expresses: [],
      write: () => ({}),
      read: () => undefined,
      parse: (body) => ({ frontmatter: {}, body }),
      render: (_header, body, rule) => facetText({ ...rule, body }),
    },
    adapter: ruleFacets,
  },
  commands: {
    dir: "{dir}/facets/instructions",
    bodyOnly: true,
    only: "name extends",
    stem: facetStem,
    write: (_prompt, { item }) => ({ frontmatter: {}, body: facetText(item).trimEnd() }),
  },
  subagents: { dir: "{dir}/facets/personas", bodyOnly: true, stem: facetStem },
  skills: { dir: "{dir}/facets/knowledge", adapter: knowledge },
  mcp: { file: CONFIG, adapter: transports },
  permissions: { ...permissions, file: CONFIG },
  checks: { file: CONFIG, adapter: checks },
});

import {
  asStrings,
  type Data,
  defined,
  isData,
  isReachable,
  lacksTransport,
  mapValues,
  mcpAdapter,
  moveLast,
  nonEmpty,
  type Notes,
  omit,
  type OwnCode,
  type Place,
  plainServer,
  readData,
  selectServers,
  type Server,
  statedTransport,
  transportOf,
  valueAt,
  type Writing,
} from "../kit.ts";

export function writeServer(server: Server, { transport, report }: Writing): Data | undefined {
  if (transport === "ws") return void report("dropped", lacksTransport("ws"));
  const entry = { ...omit(server, ["type", "transport", "disabled"]), transport: statedTransport(server) };
  return moveLast(entry, ["enable_instructions", "rovodevEnableInstructions"]);
}

export function readServer({ transport, rovodevEnableInstructions: instructions, ...entry }: Server): Server {
  return {
    ...entry,
    type: statedTransport({ transport }) ?? entry.type,
    rovodevEnableInstructions: typeof instructions === "boolean" ? instructions : undefined,
  };
}

const configOf = ({ dir }: Place): string => `${dir}/config.yml`;
const defaultServersOf = ({ dir }: Place): string => `${dir}/mcp_config.json`;

/** Rovo Dev reads only the file that `mcpConfigPath` names, so setting it must not hide the user's servers. */
function pointerTo(file: string, at: Place, notes: Notes): string | undefined {
  const ours = at.global ? `~/${file}` : file;
  const current = valueAt(readData(at.tree, configOf(at)), ["mcp", "mcpConfigPath"]);
  if (current === ours) return ours;
  if (current === `./${ours}` || current === `${at.tree.root}/${file}`) return undefined;
  if (!current && !(at.global && hasDefaultServers(at))) return ours;
  const theirs = current ?? `~/${defaultServersOf(at)}`;
  notes.note(
    "notice",
    `May read ${theirs} and not our servers. Set mcp.mcpConfigPath to ${ours} in ${configOf(at)}`,
  );
}

function hasDefaultServers(at: Place): boolean {
  try {
    const { mcpServers = {}, ...rest } = readData(at.tree, defaultServersOf(at));
    return !isData(mcpServers) || Boolean(nonEmpty({ ...mcpServers, ...rest }));
  } catch {
    // A file that cannot be read cannot be shown to be empty.
    return true;
  }
}

export const withSwitches: OwnCode<"mcp"> = (at, declared) => {
  const adapter = mcpAdapter(at, declared);
  const path = configOf(at);
  const switches = { at: ["mcp", "disabledMcpServers"], kind: "list", protects: () => true } as const;
  return {
    ...adapter,
    claims: [...adapter.claims, { kind: "shared", path, collections: [switches] }],
    emit(source, context) {
      const servers = [...selectServers(source, [at.id])].map(([name, server]) => ({
        ...plainServer(server),
        name,
      }))
        .filter((server) => transportOf(server) !== "ws");
      const runsAny = servers.some((server) => !server.disabled && isReachable(server));
      const settings = nonEmpty(defined({
        disabledMcpServers: nonEmpty(
          servers.filter(({ disabled }) => disabled).map(({ name }) => name).sort(),
        ),
        mcpConfigPath: runsAny ? pointerTo(declared.file, at, context) : undefined,
      }));
      return [
        ...adapter.emit(source, context),
        ...settings ? [{ path, data: { mcp: settings } }] : [],
      ];
    },
    ingest(context) {
      const off = new Set(asStrings(valueAt(readData(at.tree, path), switches.at)));
      const source = adapter.ingest(context);
      const mcpServers = mapValues(
        source?.mcpServers ?? {},
        (server, name) => off.has(name) ? moveLast({ ...server, disabled: true }, ["type"]) : server,
      );
      return { ...source, mcpServers };
    },
  };
};

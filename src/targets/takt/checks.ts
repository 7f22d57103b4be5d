import * as v from "valibot";
import {
  asData,
  asList,
  canonical,
  type Check,
  type Collection,
  type Data,
  defined,
  instructionOf,
  kebabCase,
  nameOf,
  names,
  nonEmpty,
  noteNames,
  type Notes,
  originOf,
  type OwnCode,
  pick,
  readData,
  reportUnused,
  SILENT,
  validate,
} from "../kit.ts";

const OVERRIDES = "workflow_overrides";
const GATES = "quality_gates";
const EDIT_ONLY = "quality_gates_edit_only";
const GATE_SCOPES = ["steps", "personas"] as const;

const COMMAND_GATE = v.object({
  command: v.string(),
  name: v.optional(v.string()),
  cwd: v.optional(v.string()),
  timeout_ms: v.optional(v.number()),
});

const GATE_SETTINGS = v.object({
  takt: v.optional(
    v.object({
      ...v.partial(COMMAND_GATE).entries,
      steps: v.optional(names, []),
      personas: v.optional(names, []),
      [EDIT_ONLY]: v.optional(v.boolean()),
    }),
    {},
  ),
});

function toOverrides(checks: Check[], notes: Notes): Data {
  reportUnused(checks, ["severity", "tools"], notes);
  const gates = checks.map((check) => {
    const settings =
      validate(GATE_SETTINGS, check.frontmatter, check.source, originOf(check.frontmatter)?.locate).takt;
    const { command, name = nameOf(check.name), cwd, timeout_ms } = settings;
    const gate = command
      ? defined({ type: "command", name, command, cwd, timeout_ms })
      : instructionOf(check) || nameOf(check.name);
    return { ...settings, check, gate };
  });
  const everywhere = gates.filter(({ steps, personas }) => steps.length + personas.length === 0);
  const isEditOnly = gates.some((gate) => gate[EDIT_ONLY]);
  const narrowed = everywhere.filter((gate) => isEditOnly && !gate[EDIT_ONLY]).map(({ check }) => check.name);
  noteNames(notes, "narrowed", `${EDIT_ONLY} holds for every gate without a scope, so also for`, narrowed);
  const scoped = GATE_SCOPES.map((scope) => {
    const groups = Map.groupBy(
      gates.flatMap((entry) => entry[scope].map((key) => ({ key, gate: entry.gate }))),
      ({ key }) => key,
    );
    const lists = Array.from(groups, ([key, members]) => [key, { [GATES]: members.map(({ gate }) => gate) }]);
    return [scope, nonEmpty(Object.fromEntries(lists))];
  });
  return defined({
    [GATES]: nonEmpty(everywhere.map(({ gate }) => gate)),
    [EDIT_ONLY]: isEditOnly || undefined,
    ...Object.fromEntries(scoped),
  });
}

function fromOverrides(overrides: Data, source: string, notes: Notes): Check[] {
  const lists = [
    { key: "", scope: {}, holder: overrides as unknown },
    ...GATE_SCOPES.flatMap((scope) =>
      Object.entries(asData(overrides[scope])).map(([key, holder]) => ({
        key,
        scope: { [scope]: [key] },
        holder,
      }))
    ),
  ];
  const editOnly = overrides[EDIT_ONLY] === true ? { [EDIT_ONLY]: true } : {};
  const checks: Check[] = [];
  for (const { key, scope, holder } of lists) {
    for (const gate of asList(asData(holder)[GATES])) {
      const parsed = v.safeParse(COMMAND_GATE, gate);
      const command = parsed.success ? parsed.output : undefined;
      if (!command && typeof gate !== "string") {
        notes.note("dropped", `${source}: A gate that is neither text nor a valid command is not imported`);
        continue;
      }
      const body = command ? "" : String(gate).trim();
      const slug = kebabCase(`${key} ${command ? command.name ?? command.command : body}`, "quality-gate");
      // A command gate has no text, so another tool would get an empty check from it.
      const frontmatter = defined({
        targets: [command ? "takt" : "*"],
        takt: nonEmpty({ ...command, ...scope, ...editOnly }),
      });
      checks.push({
        name: `${slug.slice(0, 48).replace(/-$/, "")}-${checks.length + 1}`,
        source,
        frontmatter,
        body,
      });
    }
  }
  return checks;
}

/**
 * A gate has no name, so an edit shows only as one gate missing from a list and another in it. Each gate that a
 * check made is given that check's name, once, though the check may stand in several lists.
 */
function traceGates(read: Check[], authored: Check[]): Check[] {
  const settingsOf = ({ frontmatter }: Check, keys: readonly string[]): Data =>
    pick(asData(frontmatter.takt), keys);
  const commandOf = (gate: Check): Data => settingsOf(gate, Object.keys(COMMAND_GATE.entries));
  const listOf = (gate: Check): string => canonical([settingsOf(gate, GATE_SCOPES), gate.body === ""]);
  const contentOf = (gate: Check): string => canonical([gate.body, commandOf(gate)]);
  const wholeOf = (gate: Check): string => listOf(gate) + contentOf(gate);
  let written = authored.flatMap((check) =>
    fromOverrides(toOverrides([check], SILENT), "", SILENT).map((gate) => ({ ...gate, name: check.name }))
  );
  let others = read;
  const traced = new Map<string, Check>();
  for (const keyOf of [wholeOf, listOf]) {
    const queues = Map.groupBy(written, keyOf);
    const taken = new Set<string>();
    others = others.filter((gate) => {
      const origin = queues.get(keyOf(gate))?.shift();
      // A second, different edit of one check has to be a check of its own.
      if (!origin || (taken.has(origin.name) && contentOf(traced.get(origin.name)!) !== contentOf(gate))) {
        return true;
      }
      taken.add(origin.name);
      traced.set(origin.name, { ...gate, name: origin.name, frontmatter: { takt: commandOf(gate) } });
    });
    written = [...queues.values()].flat();
  }
  return [...traced.values(), ...others];
}

export const checks: OwnCode<"checks"> = (at, { file: path }) => ({
  claims: [{
    kind: "shared",
    path,
    collections: [[], ...GATE_SCOPES.map((scope) => [scope, "*"])].map((keys): Collection => ({
      at: [OVERRIDES, ...keys, GATES],
      kind: "list",
    })),
  }],
  emit: (items, notes) =>
    items.length > 0 ? [{ path, data: { [OVERRIDES]: toOverrides(items, notes) } }] : [],
  trace: traceGates,
  ingest(notes) {
    const source = at.tree.label(path);
    const config = readData(at.tree, path);
    return fromOverrides(asData(config[OVERRIDES]), source, notes);
  },
});

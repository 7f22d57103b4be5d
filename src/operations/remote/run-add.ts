import { sameData, unique } from "../../base/data.ts";
import { RulesyncError } from "../../base/errors.ts";
import { listed } from "../../base/words.ts";
import type { SourceEntry } from "../../config/sources.ts";
import type { Context } from "../../host/context.ts";
import { findDeclared } from "../../remote/declared.ts";
import { lockDrift } from "../../remote/drift.ts";
import { planInstall } from "../../remote/install.ts";
import { Session } from "../../remote/session.ts";
import { ITEM_KINDS, parseSource, type Source, takesAllSkills } from "../../remote/source.ts";
import type { Outcome } from "../operation.ts";
import { applyInstall } from "./apply-install.ts";
import { openSourceList } from "./source-list.ts";

const PLACE_KEYS = [
  "ref",
  "path",
  "rulesPath",
  "commandsPath",
  "subagentsPath",
  "registry",
  "tokenEnv",
] as const;

/** The declared entry, with all that `more` selects as well. */
function widened(declared: Source, more: Source): SourceEntry {
  const entry = { ...declared.entry };
  const refuse = (why: string): never => {
    throw new RulesyncError(`${declared.name} is already declared${why}`, {
      hint: "Edit its entry, and run `rulesync install`",
    });
  };
  if (more.baseline && !declared.baseline && declared.skills?.dir !== undefined) {
    refuse(" with a folder of skills");
  }
  const held = { ...entry, ref: declared.ref };
  for (
    const key of PLACE_KEYS.filter((key) => more.entry[key] !== undefined && more.entry[key] !== held[key])
  ) {
    const movesSkills = key === "path" && declared.skills !== undefined;
    if (held[key] !== undefined || key === "ref" || movesSkills) refuse(` with another "${key}"`);
    entry[key] = more.entry[key];
  }
  if (more.entry.features) entry.features = unique([...entry.features ?? [], ...more.entry.features]);
  if (more.entry.exclude) entry.exclude = unique([...entry.exclude ?? [], ...more.entry.exclude]);
  // With --exclude alone, nothing more is asked for.
  const kinds = more.entry.exclude && takesAllSkills(more.entry) ? [] : ITEM_KINDS;
  for (const kind of kinds) {
    const names = unique([...declared[kind]?.names ?? [], ...more[kind]?.names ?? []]);
    const isImplied = sameData(names, ["*"]) && entry[kind] === undefined &&
      entry.features?.some((name) => name === kind || name === "*");
    if (names.length > 0 && !isImplied) entry[kind] = names;
  }
  return entry;
}

/** The names that the other sources hold decide what this one may bring. */
function assertOthersInstalled(drift: ReturnType<typeof lockDrift>, name: string): void {
  const pending = drift.filter(({ status, source }) => status.startsWith("not-") && source !== name);
  if (pending.length === 0) return;
  throw new RulesyncError(
    `Not locked and installed yet: ${listed(unique(pending.map(({ source }) => source)))}`,
    {
      hint: "Run `rulesync install` first",
    },
  );
}

/** Declares a source, or widens its entry, and installs it, in one write. */
export async function runAdd(
  given: SourceEntry,
  { token, configPath }: { token?: string; configPath?: string },
  context: Context,
): Promise<Outcome<object>> {
  const { disk, loaded, file, sources: before, replace } = openSourceList(context, configPath);
  const asked = parseSource(given, context);
  const twin = findDeclared(before, given.source);
  // Other programs that read the config infer no transport.
  const fresh = asked.transport === "github" ? given : { ...given, transport: asked.transport };
  const entry = twin ? widened(twin, asked) : fresh;
  const index = twin ? before.indexOf(twin) : before.length;
  const { sources, update } = replace(before.map((source) => source.entry).toSpliced(index, 1, entry));
  assertOthersInstalled(lockDrift(disk.tree(), before), entry.source);
  const { data, message } = await applyInstall(context, "add", loaded.path, async () => {
    // A widened entry may take a name from a later source or drop an item, so all are settled again.
    const options = twin ? {} : { only: sources[index] };
    const plan = await Session.run(
      context,
      token,
      (session) => planInstall(session, disk.tree(), sources, options),
    );
    return { ...plan, updates: [...plan.updates, update] };
  });
  return {
    data: { source: entry.source, configPath: file, ...data },
    message: `${twin ? `Widened ${entry.source} in` : `Added ${entry.source} to`} ${file}. ${message}`,
  };
}

// The shared layout's skills: each is written to the fewest folders that reach all its tools.
import { unique } from "../../base/data.ts";
import type { Adapter, IngestContext } from "../../features/adapter.ts";
import type { Claim } from "../../features/artifact.ts";
import { SHARED_SKILLS } from "../../features/skills/folders.ts";
import type { Skill } from "../../features/skills/mod.ts";
import { adapterOf } from "../../targets/adapters.ts";
import { alsoRead, type Group, itemsFor, type Member, perSources } from "./member.ts";

type Reader = Member<"skills">;

/** For one skill, the folder from which each tool gets it, by the tool's id. */
type Folders = Map<string, string>;

const ownFolder = ({ declared }: Reader): string => declared.dir!;

function foldersRead(reader: Reader): string[] {
  return unique([ownFolder(reader), ...reader.declared.alsoReads ?? [], ...alsoRead(reader, "skills")]);
}

export function sharedSkills(members: Reader[]): Group<"skills"> | undefined {
  const read = new Map(members.map((member) => [member.at.id, foldersRead(member)]));
  const readersOf = (dir: string): string[] => [...read.keys()].filter((id) => read.get(id)!.includes(dir));
  const shared = unique([SHARED_SKILLS, ...members.map(ownFolder).sort()]).filter((dir) =>
    readersOf(dir).length > 1
  );
  if (shared.length === 0) return undefined;

  const placementOf = perSources((skills: readonly Skill[]) => {
    const takers = Map.groupBy(
      members.flatMap((member) => itemsFor(member, skills).map(({ source }) => ({ source, member }))),
      ({ source }) => source,
    );
    const known = new Map<string, Folders>();
    return new Map(Array.from(takers, ([source, group]) => {
      const tools = group.map(({ member }) => member);
      const key = tools.map(({ at }) => at.id).join();
      return [source, known.getOrInsertComputed(key, () => fewestFolders(tools, shared, readersOf))];
    }));
  });

  return {
    adapterFor(member) {
      const others = shared.filter((dir) =>
        dir !== ownFolder(member) && readersOf(dir).includes(member.at.id)
      );
      if (others.length === 0) return member.adapter;
      const visiting = new Map(others.map((dir) => [dir, adapterIn(dir, member)]));
      return {
        ...member.adapter,
        claims: [
          ...others.map(borrowed),
          ...member.adapter.claims.filter(({ path }) => !others.includes(path)),
        ],
        emit(skills, context) {
          const placement = placementOf(skills, context);
          const byAdapter = Map.groupBy(
            skills,
            ({ source }) => visiting.get(placement.get(source)?.get(member.at.id) ?? "") ?? member.adapter,
          );
          return [...byAdapter].flatMap(([adapter, group]) => adapter.emit(group, context));
        },
        ingest: (context) => ingestAll([member.adapter, ...visiting.values()], context),
      };
    },
  };
}

/** Tools that read one folder decide first. The rest share a folder only where no other tool would find the skill. */
function fewestFolders(
  tools: readonly Reader[],
  shared: readonly string[],
  readersOf: (dir: string) => string[],
): Folders {
  const ids = tools.map(({ at }) => at.id);
  const choicesOf = (tool: Reader): string[] =>
    unique([ownFolder(tool), ...shared.filter((dir) => readersOf(dir).includes(tool.at.id))]);
  const folders: Folders = new Map();
  const open = (dir: string): void => {
    for (const id of readersOf(dir)) folders.getOrInsert(id, dir);
  };
  for (const tool of tools.filter((tool) => choicesOf(tool).length === 1)) {
    folders.set(tool.at.id, ownFolder(tool));
  }
  for (const dir of shared.filter((dir) => [...folders.values()].includes(dir))) open(dir);
  for (const dir of shared) {
    const readers = readersOf(dir);
    const isWorthIt = readers.filter((id) => !folders.has(id)).length > 1;
    if (isWorthIt && readers.every((id) => ids.includes(id))) open(dir);
  }
  return folders;
}

/** Each tool writes its own version there, so the file comes to hold the keys of all. */
function adapterIn(dir: string, { declared, at }: Reader): Adapter<"skills"> {
  return adapterOf("skills", { ...declared, dir, alsoReads: [], folderFollowsName: false }, at)!;
}

function borrowed(path: string): Claim {
  return { kind: "folder", path, borrowed: true, holds: (below) => below.includes("/") };
}

function ingestAll(adapters: readonly Adapter<"skills">[], context: IngestContext): Skill[] {
  const byName = new Map<string, Skill>();
  for (const skill of adapters.flatMap((adapter) => adapter.ingest(context) ?? [])) {
    byName.getOrInsert(skill.name, skill);
  }
  return [...byName.values()];
}

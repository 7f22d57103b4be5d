import { unique } from "../../base/data.ts";
import { RulesyncError } from "../../base/errors.ts";
import { childOf, foldName, isWithin, resolve, shorten } from "../../base/paths.ts";
import { count, listed } from "../../base/words.ts";
import type { FeatureName } from "../../config/features.ts";
import { SOURCE_DIR } from "../../config/load.ts";
import { resolveFeatures } from "../../engine/names.ts";
import { applyEdits, type Edit } from "../../engine/state/edits.ts";
import type { Context } from "../../host/context.ts";
import { Disk } from "../../host/disk.ts";
import { type Tree, walk } from "../../host/tree.ts";
import { checkedPath, parseRepository } from "../../remote/address.ts";
import { forSource } from "../../remote/blame.ts";
import { pathProblem, quoted } from "../../remote/names.ts";
import type { FileContent, ListedFile } from "../../remote/origin.ts";
import { screen } from "../../remote/screen.ts";
import { Session } from "../../remote/session.ts";
import { parseSource } from "../../remote/source.ts";
import type { Outcome } from "../operation.ts";
import { chooseSkills } from "./choose-skills.ts";
import { convertRemote, type RemoteFolder, sourcePaths } from "./fetch-target.ts";
import { type FetchData, type FetchInput, OUTCOMES } from "./fetch.ts";

interface Fetched {
  files: FileContent[];
  /** The skills that arrived whole, so that what they lack is known to be gone. */
  complete: string[];
}

function skillOf({ path }: { path: string }): string | undefined {
  return /^skills\/([^/]+)\//.exec(path)?.[1];
}

async function openFolder(session: Session, input: FetchInput): Promise<RemoteFolder & { revision: string }> {
  const { context } = session;
  const source = parseSource({ source: input.source, transport: "github", ref: input.ref }, context);
  const dir = checkedPath(input.path ?? parseRepository(input.source, context.env).path ?? "");
  const origin = await session.origin(source);
  const pin = await forSource(source.name, () => origin.resolve(source.ref));
  const revision = await session.revision(source, pin);
  const inside = <T extends { path: string }>(files: T[]): T[] =>
    files.map((file) => ({ ...file, path: shorten(dir, file.path) }));
  return {
    revision: `${source.address}@${pin.ref}`,
    list: async (path) => inside(await origin.list(pin, childOf(dir, path))),
    read: async (files) => {
      const read = await revision.read(files.map((file) => ({ ...file, path: childOf(dir, file.path) })));
      screen(read, () => "leave it out with --skills or --features");
      return inside(read);
    },
  };
}

async function download(
  folder: RemoteFolder,
  features: readonly FeatureName[],
  output: Tree,
  input: FetchInput,
  context: Context,
): Promise<Fetched> {
  const choose = async <T extends { path: string }>(files: T[]): Promise<T[]> => {
    const names = unique(files.flatMap((file) => skillOf(file) ?? []));
    for (const name of names.filter(pathProblem)) {
      context.warn(`Skipped the skill ${quoted(name)} (${pathProblem(name)})`);
    }
    const local = output.list("skills").filter(({ kind }) => kind === "dir").map(({ name }) => name);
    const chosen = await chooseSkills(names.filter((name) => !pathProblem(name)), local, input, context);
    return files.filter((file) => skillOf(file) === undefined || chosen.includes(skillOf(file)!));
  };
  const { target = "rulesync" } = input;
  if (target !== "rulesync") {
    return { files: await choose(await convertRemote(folder, target, features, context)), complete: [] };
  }
  const offered: ListedFile[] = [];
  for (const path of features.flatMap(sourcePaths)) offered.push(...await folder.list(path));
  const wanted = await choose(offered);
  const files = await folder.read(wanted);
  const arrived = new Set(files.map(({ path }) => path));
  const partial = new Set(wanted.filter(({ path }) => !arrived.has(path)).map(skillOf));
  return {
    files,
    complete: unique(files.flatMap((file) => skillOf(file) ?? [])).filter((name) => !partial.has(name)),
  };
}

/** The local files of fetched skills that the remote ones do not have. Nothing is removed through a link. */
function staleFiles(output: Tree, { files, complete }: Fetched, warn: Context["warn"]): string[] {
  const fetched = new Set(files.map(({ path }) => foldName(path)));
  const links: string[] = [];
  // A folder spelled otherwise is another skill, even where the disk takes the two for one.
  const stale = output.list("skills").filter(({ name }) => complete.includes(name)).flatMap(
    ({ name, link }) => {
      const dir = `skills/${name}`;
      if (link) links.push(dir);
      return link ? [] : walk(output, dir, ({ link }, path) => {
        if (link) links.push(childOf(dir, path));
        return !link;
      }).map((path) => childOf(dir, path));
    },
  );
  if (links.length > 0) warn(`Symbolic links are not pruned: ${listed(links)}`);
  return stale.filter((path) => !fetched.has(foldName(path)));
}

export async function runFetch(input: FetchInput, context: Context): Promise<Outcome<FetchData>> {
  const features = resolveFeatures(input.features ?? ["skills"]);
  if ((input.skills || input.interactive) && !features.includes("skills")) {
    throw new RulesyncError("--skills and --interactive need the skills feature", {
      hint: "Add it to --features",
    });
  }
  if (input.interactive && !context.ask) {
    throw new RulesyncError("--interactive needs a terminal", { hint: "Name the skills with --skills" });
  }
  const disk = new Disk(context);
  const root = resolve(context.cwd, input.output ?? SOURCE_DIR);
  // Under MCP the tree holds to the boundary, which --allow-path may have widened.
  const output = disk.tree(root);
  if (!context.boundary && !isWithin(disk.anchor(context.cwd).real, disk.anchor(root).real)) {
    throw new RulesyncError("The output folder leads outside the project", {
      file: disk.label(root),
      hint: "Pass --output with a folder inside it",
    });
  }
  const { revision, ...fetched } = await Session.run(context, input.token, async (session) => {
    const folder = await openFolder(session, input);
    return { revision: folder.revision, ...await download(folder, features, output, input, context) };
  });
  if (fetched.files.length === 0) {
    context.warn(
      `Nothing was fetched for ${
        features.join(", ")
      }. To read another folder, such as .rulesync, pass --path`,
    );
  }

  const skips = input.conflict === "skip";
  const data: FetchData = {
    source: input.source,
    created: [],
    overwritten: [],
    skipped: [],
    deleted: [],
    totalFetched: fetched.files.length,
  };
  const { backup, changes } = await applyEdits(context, "fetch", (disk): Edit[] => {
    const output = disk.tree(root);
    const isNew = ({ path }: FileContent): boolean => output.kind(path) === undefined;
    data.created = fetched.files.filter(isNew).map(({ path }) => path);
    data[skips ? "skipped" : "overwritten"] = fetched.files.filter((file) => !isNew(file)).map(({ path }) =>
      path
    );
    data.deleted = skips || input.prune === false ? [] : staleFiles(output, fetched, context.warn);
    const edits = [
      ...data.deleted.map((path) => ({ path, content: null })),
      ...skips ? fetched.files.filter(isNew) : fetched.files,
    ];
    return edits.map((edit) => ({ ...edit, root, backup: "quiet" }));
  });
  if (backup) {
    const saved = changes.filter(({ backup }) => backup).map(({ label }) => label);
    context.warn(
      `Backed up and replaced or removed: ${listed(saved, 20)}. Undo with \`rulesync restore ${backup}\``,
    );
  }
  const totals = OUTCOMES.filter((outcome) => data[outcome].length > 0).map((outcome) =>
    `${data[outcome].length} ${outcome}`
  );
  return {
    data: { ...data, backup },
    message: `Fetched ${count(data.totalFetched, "file")} from ${revision}${
      totals.length > 0 ? `: ${totals.join(", ")}` : ""
    }`,
  };
}

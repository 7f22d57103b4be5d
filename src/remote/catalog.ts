// Finds the items that a source has.
import { childOf, foldName, nameOf, parentOf, shorten, upwardFrom } from "../base/paths.ts";
import { listed } from "../base/words.ts";
import { SOURCE_DIR } from "../config/load.ts";
import { quoted } from "./names.ts";
import { isBelow, type ListedFile } from "./origin.ts";
import type { Revision } from "./revision.ts";
import type { ItemKind, Source } from "./source.ts";

export const SKILL_FILE = "SKILL.md";

/** A `SKILL.md` below one of these is there to test or to show something. */
const SAMPLE_FOLDERS = /(?:^|\/)(?:node_modules|tests?|__tests__|fixtures|testdata|examples?|templates?)\//;

/** An item that a source has. */
export interface Offer {
  name: string;
  /** A skill's folder, or another item's file. */
  path: string;
  /** A skill that is the whole of the source's path. */
  isRoot?: boolean;
  /** It is taken only by name, and not through `*`. */
  isAside?: boolean;
}

export interface Catalog {
  /** Where the items were looked for. */
  dir: string;
  offers: Offer[];
  /** What `*` passes over beside the offers that are aside, each with its reason. */
  skipped: string[];
}

/** The folder of a baseline's features: the `.rulesync` of its path, or else the path itself. */
export async function baselineRoot(revision: Revision, dir: string): Promise<string> {
  const nested = childOf(dir, SOURCE_DIR);
  return (await revision.list(nested)).length > 0 ? nested : dir;
}

/** The Markdown files in a folder and in its visible subfolders. */
export async function markdownIn(revision: Revision, dir: string): Promise<Catalog> {
  const catalog: Catalog = { dir, offers: [], skipped: [] };
  for (const { path, isRegular } of await revision.list(dir)) {
    const below = shorten(dir, path);
    if (/(?:^|\/)\.[^/]*\//.test(below)) continue;
    if (!isRegular) catalog.skipped.push(`${quoted(path)} (not a regular file)`);
    else if (/\.md$/i.test(below)) catalog.offers.push({ name: below.slice(0, -3), path });
    else if (nameOf(path)[0] !== ".") catalog.skipped.push(`${quoted(path)} (not a .md file)`);
  }
  return catalog;
}

/** The folders below `dir` that hold a `SKILL.md`. One inside another is a part of that one. */
function skillFolders(dir: string, files: readonly ListedFile[]): Offer[] {
  const folders = new Set(files.filter(isSkillFile).map(({ path }) => parentOf(path)));
  folders.delete(dir);
  return [...folders].filter((path) => !upwardFrom(parentOf(path)).some((above) => folders.has(above)))
    .map((path) => ({ name: nameOf(path), path }));
}

function isSkillFile({ path }: ListedFile): boolean {
  return foldName(nameOf(path)) === foldName(SKILL_FILE);
}

/** When `dir` is itself the skill, it goes by the one name that was selected, or else by its own. */
function rootName(source: Source, dir: string, nested: readonly Offer[]): string | undefined {
  const [first, ...more] = source.skills!.names;
  if (first !== "*" && more.length === 0) {
    return nested.some(({ name }) => name === first) ? undefined : first;
  }
  if (nested.some(({ path }) => parentOf(path) === dir)) return undefined;
  const address = source.address.replace(/[\\/]+$/, "").replace(/\/?\.git$/, "");
  return nameOf(dir || address.replace(/[:\\]/g, "/"));
}

function skillsAmong(source: Source, dir: string, files: readonly ListedFile[]): Catalog {
  const nested = skillFolders(dir, files);
  const isSkill = files.some((file) => isSkillFile(file) && parentOf(file.path) === dir);
  const name = isSkill ? rootName(source, dir, nested) : undefined;
  if (name) return { dir, offers: [{ name, path: dir, isRoot: true }], skipped: [] };
  if (dir === "") {
    const offers = nested.map((offer) => ({ ...offer, isAside: isSample(offer) }));
    return { dir, offers, skipped: [] };
  }
  const childOn = (path: string): string => childOf(dir, shorten(dir, path).split("/")[0]);
  const holders = new Set(nested.map(({ path }) => childOn(path)));
  const folders = files.filter(({ path, isRegular }) => !isRegular || parentOf(path) !== dir);
  const empty = new Set(folders.map(({ path }) => childOn(path))).difference(holders);
  return { dir, offers: nested, skipped: [...empty].map((path) => `${quoted(path)} (no ${SKILL_FILE})`) };
}

/** Inside a folder of skills, `tests` or `examples` is the name of a category. */
function isSample({ path }: Offer): boolean {
  return SAMPLE_FOLDERS.test(path.split(/(?<=^|\/)skills\//)[0]);
}

/** With no path given: what is in `skills/`, or failing that, every skill of the source. */
async function findSkills(revision: Revision, source: Source): Promise<Catalog> {
  const usual = skillsAmong(source, "skills", await revision.list("skills"));
  const everything = await revision.everything() ?? [];
  if (usual.offers.length === 0) return skillsAmong(source, "", everything);
  const inSkills = await revision.list("skills");
  const reached = new Set(inSkills.flatMap(({ real }) => real ?? []));
  const elsewhere = everything.filter(({ path }) => !isBelow("skills", path) && !reached.has(path));
  const others = skillFolders("", elsewhere).map((offer) => ({ ...offer, isAside: true }));
  return { ...usual, offers: [...usual.offers, ...others] };
}

/** The order in which offers of one name win. A tool's hidden folder mostly holds a copy. */
function rankOf({ path, isAside }: Offer): number {
  if (isAside) return 3;
  if (isBelow(SOURCE_DIR, path)) return 1;
  return path[0] === "." ? 2 : 0;
}

function withoutTwins({ dir, offers, skipped }: Catalog): Catalog {
  const depthOf = ({ path }: Offer): number => path.split("/").length;
  const ranked = offers.toSorted((a, b) => rankOf(a) - rankOf(b) || depthOf(a) - depthOf(b));
  const groups = [...Map.groupBy(ranked, ({ name }) => name).values()];
  const twins = groups.flatMap(([first, ...later]) =>
    later.map(({ path }) => `${quoted(path)} (${quoted(first.path)} has its name)`)
  );
  return { dir, offers: groups.map(([first]) => first), skipped: [...skipped, ...twins] };
}

async function folderOf(revision: Revision, source: Source, kind: ItemKind): Promise<string | undefined> {
  const { dir } = source[kind]!;
  if (dir !== undefined) return dir;
  if (source.baseline) return childOf(await baselineRoot(revision, source.baseline.dir), kind);
  if (kind === "skills") return undefined;
  const nested = childOf(SOURCE_DIR, kind);
  const isNested = (await revision.list(kind)).length === 0 && (await revision.list(nested)).length > 0;
  return isNested ? nested : kind;
}

export async function catalogOf(revision: Revision, source: Source, kind: ItemKind): Promise<Catalog> {
  const dir = await folderOf(revision, source, kind);
  if (dir === undefined) return withoutTwins(await findSkills(revision, source));
  if (kind !== "skills") return await markdownIn(revision, dir);
  const files = dir === "" ? await revision.everything() : undefined;
  const catalog = skillsAmong(source, dir, files ?? await revision.list(dir));
  // A package with no such folder may be one skill.
  const looksFurther = catalog.offers.length === 0 && source.transport === "npm" && !source.baseline;
  const whole = looksFurther ? skillsAmong(source, "", await revision.list("")) : undefined;
  return withoutTwins(whole?.offers[0]?.isRoot ? whole : catalog);
}

/** Warns about what `*` leaves out. */
export function reportSkipped(
  revision: Revision,
  { offers, skipped }: Catalog,
  names: readonly string[],
): void {
  if (!names.includes("*")) return;
  if (skipped.length > 0) revision.warn(`Skipped ${listed(skipped, 20)}`);
  const aside = offers.filter(({ name, isAside }) => isAside && !names.includes(name));
  if (aside.length === 0) return;
  const paths = listed(aside.map(({ path }) => quoted(path)), 20);
  revision.warn(`Skipped ${paths}, outside its folders of skills. To take one, select it by name`);
}

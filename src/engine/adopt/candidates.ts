// Makes one source of the files that say the same.
import { asData, omit } from "../../base/data.ts";
import { foldName, join, nameOf, parentOf } from "../../base/paths.ts";
import type { FeatureName } from "../../config/features.ts";
import { EVERY_TOOL, isFor } from "../../features/audience.ts";
import type { Item, ItemFeature } from "../../features/feature.ts";
import { FEATURES } from "../../features/mod.ts";
import { SHARED_SKILLS } from "../../features/skills/folders.ts";
import type { Shape } from "../../features/shape.ts";
import { SHARED_ROOT } from "../../targets/shared-places.ts";
import { blockKeyOf } from "../emit.ts";
import { canJoin, joined } from "../import/adopt-item.ts";
import type { Project } from "../project.ts";
import type { Find } from "./finds.ts";

/** One tool's file of a source, and what has been tried to reproduce it. */
export interface Holding {
  find: Find;
  shape: Shape;
  /** The file only imports the one that has the text. */
  isPointer?: boolean;
  isReshaped?: boolean;
}

/** A source that `init` may write. */
export interface Candidate {
  feature: FeatureName;
  item: Item;
  /** By the tool's id. */
  holders: Map<string, Holding>;
  /** Which of the tools that are added later get it: all, or all only if every tool here has it, or none. */
  reach: "all" | "unanimous" | "none";
  /** The tools that would get it and must not, since one of their files would change. */
  barred: Set<string>;
  /** Its links stay as they are typed, since they would not come back the same. */
  keepsLinks?: boolean;
}

/** A root file this short that names another only sends the reader there. */
const LONGEST_REFERRAL = 400;

const idOf = ({ binding }: Find): string => binding.job.target.id;
const featureOf = ({ binding }: Find): FeatureName => binding.job.feature;

export function candidatesOf(project: Project, finds: readonly Find[]): Candidate[] {
  const tree = project.disk.tree();
  const top = tree.real("");
  const isLinked = ({ path, real }: Find): boolean => real !== `${top}/${path}`;
  const reals = new Set(finds.map(({ real }) => real));
  const importedBy = (find: Find): string | undefined => {
    const [, path] = /^@([^\s~/]\S*)$/.exec(find.item.body) ?? [];
    const real = path && featureOf(find) === "rules" && tree.real(join(parentOf(find.path), path));
    return real && real !== find.real && reals.has(real) ? real : undefined;
  };
  const grouping = new Grouping(project);
  // The file itself gives the name and the role, and not a link to it.
  const texts = finds.filter((find) => !importedBy(find));
  for (const find of texts.toSorted((a, b) => Number(isLinked(a)) - Number(isLinked(b)))) grouping.add(find);
  for (const find of finds.filter(importedBy)) grouping.addPointer(find, importedBy(find)!);
  openMainRoot(grouping.candidates);
  return grouping.candidates;
}

class Grouping {
  readonly candidates: Candidate[] = [];
  readonly #project: Project;
  readonly #byReal = new Map<string, Candidate>();
  readonly #byText = new Map<string, Candidate[]>();
  readonly #names = new Map<FeatureName, Set<string>>();

  constructor(project: Project) {
    this.#project = project;
  }

  add(find: Find): void {
    const feature = featureOf(find);
    const linked = this.#byReal.get(find.real);
    // A file that is linked in two roles has one source, and the link goes on serving the other role.
    if (linked && (linked.feature !== feature || linked.holders.has(idOf(find)))) return;
    const alike = this.#byText.getOrInsert(keyOf(find), []);
    const twin = linked ?? alike.find((other) => canHold(other, find));
    const candidate = twin ?? this.#create(find);
    if (twin) mergeInto(twin, find);
    else alike.push(candidate);
    // A file that holds several items is no one's own.
    if (!find.binding.adapter.claims.some(({ kind, path }) => kind === "shared" && path === find.path)) {
      this.#byReal.set(find.real, candidate);
    }
    candidate.holders.set(idOf(find), { find, shape: {} });
    if (isStandard(find) && !candidate.item.frontmatter.replaces) candidate.reach = "all";
  }

  addPointer(find: Find, real: string): void {
    const candidate = this.#byReal.get(real);
    if (!candidate || candidate.holders.has(idOf(find))) return;
    candidate.holders.set(idOf(find), { find, shape: {}, isPointer: true });
  }

  #create(find: Find): Candidate {
    const { item } = find;
    const name = this.#freeName(find);
    // Where two tools have different items of one name, each goes on reading its own.
    const standsIn = name !== item.name && !item.frontmatter.root;
    const candidate: Candidate = {
      feature: featureOf(find),
      item: { ...item, name, frontmatter: { ...item.frontmatter, ...standsIn && { replaces: item.name } } },
      holders: new Map(),
      reach: standsIn || isOwn(find) ? "none" : "unanimous",
      barred: new Set(),
    };
    this.candidates.push(candidate);
    return candidate;
  }

  #freeName(find: Find): string {
    const feature = featureOf(find);
    const taken = this.#names.getOrInsertComputed(
      feature,
      () => new Set((this.#project.sources.authored(feature) as Item[]).map(({ name }) => foldName(name))),
    );
    let { name } = find.item;
    for (let attempt = 1; taken.has(foldName(name)); attempt++) {
      name = `${find.item.name}-${idOf(find)}${attempt > 1 ? `-${attempt}` : ""}`;
    }
    taken.add(foldName(name));
    return name;
  }
}

function keyOf(find: Find): string {
  const { identity } = FEATURES[featureOf(find)] as ItemFeature<Item>;
  // A root file stays one, even if another tool has its text as a rule.
  const role = find.item.frontmatter.root ? "root" : featureOf(find);
  return `${role} ${identity?.(find.item) ?? find.item.name}`;
}

function canHold({ feature, item, holders }: Candidate, find: Find): boolean {
  if (holders.has(idOf(find)) || isPersonal(item) || isPersonal(find.item)) return false;
  if (feature === "rules") return true;
  const hasSameFiles = item.files?.length === find.item.files?.length;
  return hasSameFiles && canJoin(item, find.item, blockKeyOf(find.binding));
}

function mergeInto(candidate: Candidate, { item, binding }: Find): void {
  const feature = FEATURES[candidate.feature] as ItemFeature<Item>;
  const other = { ...item, frontmatter: omit(item.frontmatter, ["root"]) };
  const changes = joined(candidate.item, other, {
    id: binding.job.target.id,
    block: blockKeyOf(binding),
    feature,
  });
  candidate.item = { ...candidate.item, ...changes };
}

export function isPersonal({ frontmatter, source }: Item): boolean {
  return Boolean(frontmatter.localRoot) || /\.local\.\w+$/.test(source);
}

/** What another tool could not use as it is, or would use without its limits. */
function isOwn({ item, binding }: Find): boolean {
  const { limits = [] } = FEATURES[binding.job.feature] as ItemFeature<Item>;
  const block = asData(item.frontmatter[blockKeyOf(binding)]);
  return !isFor(item, EVERY_TOOL) || isPersonal(item) || Boolean(item.frontmatter.root) ||
    limits.some((key) => key in block);
}

/** The standard's nested files and its skills are written for every tool. */
function isStandard(find: Find): boolean {
  if (nameOf(find.path) === SHARED_ROOT) return find.path !== SHARED_ROOT;
  return find.path.startsWith(`${SHARED_SKILLS}/`);
}

/** Root files that differ were each written for their own tool. One of them is the project's, for tools to come. */
function openMainRoot(candidates: readonly Candidate[]): void {
  const pathsOf = ({ holders }: Candidate): string[] => [...holders.values()].map(({ find }) => find.path);
  const roots = candidates.filter(({ item }) => item.frontmatter.root);
  const isReferral = (root: Candidate): boolean =>
    root.item.body.length <= LONGEST_REFERRAL &&
    roots.some((other) => other !== root && pathsOf(other).some((path) => root.item.body.includes(path)));
  const texts = roots.filter((root) => !isReferral(root));
  const main = texts.find((root) => pathsOf(root).includes(SHARED_ROOT)) ?? texts[0] ?? roots[0];
  if (main) main.reach = "all";
}

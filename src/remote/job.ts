import { RulesyncError } from "../base/errors.ts";
import { childOf, shorten } from "../base/paths.ts";
import { listed } from "../base/words.ts";
import type { Context } from "../host/context.ts";
import { type Catalog, catalogOf, type Offer, reportSkipped } from "./catalog.ts";
import { integrityOf, isAsLocked } from "./curated.ts";
import { Exclusions } from "./exclusions.ts";
import { notAsLocked } from "./locks.ts";
import { pathProblem, quoted } from "./names.ts";
import type { FileContent, ListedFile, Pin } from "./origin.ts";
import type { InstallOptions } from "./plan.ts";
import type { Revision } from "./revision.ts";
import { screen } from "./screen.ts";
import type { Session } from "./session.ts";
import {
  isCurrent,
  type LockedItem,
  lockedItem,
  lockedNames,
  lockedPin,
  type LockEntry,
  vouchesFor,
} from "./source-lock.ts";
import { isSelected, type ItemKind, type Kind, KINDS, PATH_KEYS, type Source } from "./source.ts";

export interface Item {
  kind: Kind;
  name: string;
  locked?: LockedItem;
  /** Absent when what is installed can stay. */
  files?: FileContent[];
}

/** One source on its way through an install. It asks the source only for what the lock does not settle. */
export class Job {
  readonly source: Source;
  readonly previous: LockEntry | undefined;
  /** The names that the selection matches. */
  readonly matched: Record<Kind, string[]> = {
    skills: [],
    rules: [],
    commands: [],
    subagents: [],
    trees: [],
  };
  /** Those of them that it is to install. */
  readonly items: Item[] = [];
  /** The names came from the lock. */
  isSettled = false;
  pin!: Pin;
  readonly #session: Session;
  readonly #context: Context;
  readonly #exclusions: Exclusions;
  readonly #catalogs = new Map<Kind, Promise<Catalog>>();
  #pinned: readonly Kind[] = [];
  #revision: Promise<Revision> | undefined;
  #tree: Promise<FileContent[]> | undefined;

  constructor(session: Session, context: Context, source: Source, previous: LockEntry | undefined) {
    this.#session = session;
    this.#context = context;
    this.#exclusions = new Exclusions(source.exclude);
    this.source = source;
    this.previous = previous;
  }

  warn(message: string): void {
    this.#context.warn(`${this.source.name}: ${message}`);
  }

  /** Settles the revision, and the names that it brings. */
  async start({ update, frozen }: InstallOptions): Promise<void> {
    const { source, previous = {} } = this;
    const locked = update ? undefined : lockedPin(source, previous);
    this.pin = locked ?? await (await this.#session.origin(source)).resolve(source.ref);
    if (locked) this.#pinned = KINDS.filter((kind) => frozen || vouchesFor(source, previous, kind));
    this.isSettled = locked !== undefined && (frozen || isCurrent(source, previous));
    const kinds = KINDS.filter((kind) => source[kind]);
    if (kinds.length === 0) this.warn("It selects nothing, since its lists are empty");
    for (const kind of kinds) {
      this.matched[kind] = this.isSettled
        ? lockedNames(previous, kind).filter((name) => isSelected(source[kind]!, name))
        : await this.#select(kind);
    }
    if (source.baseline && !this.isSettled && KINDS.every((kind) => this.matched[kind].length === 0)) {
      throw new RulesyncError("Found none of the selected features", {
        hint: 'Set "path" to the folder that holds them, or its .rulesync',
      });
    }
  }

  take(kind: Kind, name: string): void {
    const locked = this.#pinned.includes(kind) ? lockedItem(this.previous, kind, name) : undefined;
    this.items.push({ kind, name, locked });
  }

  /** Fills in each item's files and checksums. What the lock has settled must arrive as it says. */
  async download(items: readonly Item[]): Promise<void> {
    if (items.length === 0) return;
    const revision = await this.#open();
    const wanted: [Item, Offer, ListedFile[]][] = [];
    for (const item of items) {
      if (item.kind === "trees") {
        this.#accept(item, await this.#buildTree());
        continue;
      }
      const offer = await this.#offerFor(item.kind, item);
      wanted.push([item, offer, await this.#filesOf(item.kind, offer)]);
    }
    const byPath = new Map(wanted.flatMap(([, , files]) => files.map((file) => [file.path, file])));
    const read = new Map((await revision.read([...byPath.values()])).map((file) => [file.path, file]));
    for (const [item, offer, files] of wanted) this.#acceptOffer(item, offer, files, read);
    if (!this.isSettled && items.length === this.items.length) {
      for (const miss of this.#exclusions.misses()) this.warn(miss);
    }
  }

  #open(): Promise<Revision> {
    this.#revision ??= this.#session.revision(this.source, this.pin, this.#context);
    return this.#revision;
  }

  #catalog(kind: ItemKind): Promise<Catalog> {
    return this.#catalogs.getOrInsertComputed(
      kind,
      async () => catalogOf(await this.#open(), this.source, kind),
    );
  }

  #buildTree(): Promise<FileContent[]> {
    this.#tree ??= import("./baseline.ts")
      .then(async ({ buildTree }) => buildTree(await this.#open(), this.source, this.#exclusions));
    return this.#tree;
  }

  /** The selected names that the source has and that can be written. */
  async #select(kind: Kind): Promise<string[]> {
    const { names } = this.source[kind]!;
    if (kind === "trees") return (await this.#buildTree()).length > 0 ? names : [];
    const catalog = await this.#catalog(kind);
    reportSkipped(await this.#open(), catalog, names);
    const selected = catalog.offers.filter(({ name, isAside }) =>
      names.includes(name) || (names.includes("*") && !isAside)
    )
      .map(({ name }) => name);
    for (const name of selected.filter(pathProblem)) {
      this.warn(`Skipped ${quoted(name)} (${pathProblem(name)})`);
    }
    const writable = selected.filter((name) => !pathProblem(name));
    this.#reportMissing(kind, catalog, writable);
    return writable.filter((name) => !this.#exclusions.hasItem(kind, name)).sort();
  }

  /** A baseline may lack a feature, or drop its last item, and still install. */
  #reportMissing(kind: ItemKind, { dir, offers }: Catalog, found: readonly string[]): void {
    const { baseline, entry } = this.source;
    const has = offers.length > 0
      ? `It has ${listed(offers.map(({ name }) => quoted(name)), 20)}`
      : undefined;
    if (found.length === 0 && !baseline) {
      throw new RulesyncError(`Found none of the selected ${kind} in ${quoted(dir || ".")}`, {
        hint: has ?? `Set "${PATH_KEYS[kind]}" to the folder that holds them`,
      });
    }
    if (offers.length === 0 && entry.features?.includes(kind)) {
      this.warn(`Found no ${kind} in ${quoted(dir)}`);
    }
    const missing = this.source[kind]!.names.filter((name) => name !== "*" && !found.includes(name));
    if (missing.length > 0) this.warn(`Found no ${kind} named ${listed(missing.map(quoted))}. ${has ?? ""}`);
  }

  /** A locked skill stays the folder that it was, even one that would not be taken for a skill today. */
  async #offerFor(kind: ItemKind, { name, locked }: Item): Promise<Offer> {
    if (pathProblem(name)) throw notAsLocked(quoted(name));
    const offer = (await this.#catalog(kind)).offers.find((offer) => offer.name === name);
    if (kind === "skills" && locked && !offer?.isRoot) {
      return { name, path: locked.path ?? this.#usualPlace(name) };
    }
    if (!offer) throw notAsLocked(quoted(name));
    return offer;
  }

  #usualPlace(skill: string): string {
    return childOf(this.source.skills!.dir ?? "skills", skill);
  }

  async #filesOf(kind: ItemKind, { name, path, isRoot }: Offer): Promise<ListedFile[]> {
    return (await (await this.#open()).list(path)).filter((file) => {
      const below = shorten(path, file.path);
      // Hidden folders at the root belong to the repository, not to the skill.
      if (isRoot && /^\.[^/]*\//.test(below)) return false;
      return below === "" || !this.#exclusions.hasItem(kind, `${name}/${below}`);
    });
  }

  #acceptOffer(
    item: Item,
    offer: Offer,
    listing: readonly ListedFile[],
    read: ReadonlyMap<string, FileContent>,
  ): void {
    const contentsOf = (files: readonly ListedFile[]): FileContent[] =>
      files.flatMap(({ path }) =>
        read.has(path) ? { ...read.get(path)!, path: shorten(offer.path, path) } : []
      );
    const atTop = (files: FileContent[]): FileContent[] =>
      offer.isRoot ? files.filter(({ path }) => !path.includes("/")) : files;
    const files = contentsOf(listing);
    const { locked } = item;
    if (locked) {
      // A lock may vouch for less: not for what is behind a link, or without `folderIntegrity` only for the top files.
      const readings = [files, contentsOf(listing.filter(({ real }) => !real))].map((each) =>
        locked.folderIntegrity ? each : atTop(each)
      );
      return this.#accept(item, readings.find((each) => isAsLocked(each, locked)) ?? files);
    }
    if (files.length === 0) {
      throw new RulesyncError(`${quoted(offer.path)} has no file that can be written`, {
        hint: wayOut(item, ""),
      });
    }
    this.#accept(item, files);
    const top = atTop(files);
    if (top.length < files.length) {
      item.locked = { integrity: this.#checksum(top), folderIntegrity: this.#checksum(files) };
    }
    const isElsewhere = item.kind === "skills" && !offer.isRoot && offer.path !== this.#usualPlace(item.name);
    if (isElsewhere) item.locked!.path = offer.path;
  }

  #accept(item: Item, files: FileContent[]): void {
    const isVouched = isAsLocked(files, item.locked);
    const place = item.kind === "trees" ? "" : `${item.kind}/${item.name}`;
    screen(
      files.map((file) => ({ ...file, path: childOf(place, file.path) })),
      (path) => wayOut(item, shorten(place, path)),
      isVouched ? (message) => this.warn(message) : undefined,
    );
    if (item.locked && !isVouched) throw notAsLocked(quoted(item.name));
    item.files = files;
    item.locked ??= { integrity: this.#checksum(files) };
  }

  #checksum(files: readonly FileContent[]): string {
    return integrityOf(files, this.source.transport === "github");
  }
}

function wayOut({ kind, name }: Item, file: string): string {
  if (kind === "trees") return 'leave what needs it out with "exclude"';
  return `add ${quoted(childOf(`${kind}/${name}`, /^skill\.md$/i.test(file) ? "" : file))} to "exclude"`;
}

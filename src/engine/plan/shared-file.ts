import { type Data, omit, sameData, unique } from "../../base/data.ts";
import { RulesyncError } from "../../base/errors.ts";
import { listed } from "../../base/words.ts";
import type { FeatureName } from "../../config/features.ts";
import type { PatchArtifact, SharedClaim } from "../../features/artifact.ts";
import { dropsComment } from "../../formats/comments.ts";
import { conflictSides } from "../../formats/conflict-sides.ts";
import { type Format, parseData, stringifyData, updateData } from "../../formats/data.ts";
import { unmask } from "../../formats/repeated-keys.ts";
import { decodeText } from "../../host/tree.ts";
import { DEFAULTS, isConversion, type Output } from "../state/record.ts";
import type { Keys, Managed } from "./collections.ts";
import { Entries } from "./entries.ts";
import type { Destination } from "./guard.ts";
import { historyOf } from "./history.ts";
import type { Account } from "./ledger.ts";
import { hasContent, needsFile } from "./patches.ts";
import type { Planner } from "./planner.ts";
import type { Reconciled } from "./reconcile.ts";
import { readSides, sameEntries, type Side } from "./shared-text.ts";

const UNSETTLED = "it has a merge conflict in settings that are not generated: resolve those";

interface Patch {
  patch: PatchArtifact;
  feature: FeatureName;
  claim?: SharedClaim;
  /** Absent for a job that only stands by. */
  output?: Output;
}

/** Everything that one run knows of one shared file. */
export interface SharedFile {
  destination: Destination;
  format: Format;
  /** False when only the record says that it is a tool's file. */
  isClaimed: boolean;
  managed: Managed[];
  patches: Patch[];
  /** The superseded accounts of it. */
  accounts: Account[];
  /** Those that have a part in it in this run. */
  features: FeatureName[];
}

export function planSharedFile(planner: Planner, file: SharedFile): void {
  new SharedFileMerge(planner, file).plan();
}

/** The steps from a shared file's patches to its one change. */
class SharedFileMerge {
  readonly #planner: Planner;
  readonly #file: SharedFile;
  readonly #active: Patch[];
  /** The accounts of the jobs outside this run. */
  readonly #others: Account[];
  readonly #entries: Entries;
  /** The ids of each patch's entries. */
  readonly #ids: string[][];
  readonly #defaults: Data;
  readonly #before: Uint8Array | undefined;
  readonly #text: string | undefined;

  constructor(planner: Planner, file: SharedFile) {
    const { destination, managed, patches } = file;
    this.#planner = planner;
    this.#file = file;
    this.#active = patches.filter(({ output }) => output);
    this.#others = planner.ledger.holders("entries", destination.real);
    this.#entries = new Entries(managed);
    this.#ids = this.#foldPatches();
    this.#defaults = Object.assign({}, ...this.#active.map(({ patch }) => patch.defaults));
    this.#before = planner.run.guard.read(destination);
    this.#text = this.#before && decodeText(this.#before, destination.label);
  }

  plan(): void {
    const read = this.#readSides(this.#text ?? "");
    const sides = read.length > 0 ? read : this.#sidesFromGit();
    const merged = this.#mergeSides(sides);
    if (!merged) return this.#refuseConflict();
    this.#report(merged);
    // A file that already holds all our entries has done without the defaults.
    const isSettled = sides.length === 1 && merged.data === sides[0].data && hasContent(merged.data);
    const data = isSettled ? merged.data : this.#withDefaults(merged.data);
    const content = this.#render(sides, data);
    if (content === undefined && this.#text === undefined) return;
    const isChanged = content !== undefined && content !== this.#text;
    if (isChanged && !this.#addChange(sides[0].data, { ...merged, data }, content)) return this.#putOff();
    this.#recordEntries(merged.found);
  }

  #foldPatches(): string[][] {
    const { patches } = this.#file;
    // An empty section is written only after one that gives the file a reason to exist.
    const first = patches.findIndex((one) => needsFile(one) || hasContent(one.patch.data));
    return patches.map(({ patch, output }, index) =>
      this.#entries.want(first >= 0 && index >= first ? patch.data : {}, output !== undefined)
    );
  }

  #readSides(text: string): Side[] {
    const { format, destination, accounts } = this.#file;
    const ourKeys = (): Keys[] => {
      const earlier = accounts.flatMap(({ output, path }) => Object.keys(output.entries[path]));
      return [...this.#ids.flat(), ...earlier].filter((id) => id !== DEFAULTS).map((id) => JSON.parse(id));
    };
    return readSides(text, format, destination.label, ourKeys);
  }

  /** Git may have mixed the two sides into text that neither parses. Unless it was edited since, the commits have them. */
  #sidesFromGit(): Side[] {
    const { checkout } = this.#planner.run;
    const { real } = this.#file.destination;
    const texts = checkout?.holds(real, this.#before!) ? checkout.sidesOf(real) : [];
    const committed = texts.filter((text) => !conflictSides(text));
    return committed.length === 2 ? committed.flatMap((text) => this.#readSides(text)) : [];
  }

  /** A conflict is settled if both of its sides come to the same once our entries are brought up to date. */
  #mergeSides(sides: readonly Side[]): Reconciled | undefined {
    const history = historyOf(this.#file.accounts, this.#others, this.#planner.run.lock?.exists);
    const results = sides.map(({ data }) => {
      let committed: { data: Data | undefined } | undefined;
      const readOnce = (): Data | undefined => {
        committed ??= { data: this.#committedData(data) };
        return committed.data;
      };
      return this.#entries.reconcile(data, {
        ...history,
        committed: readOnce,
        isCommittedEdit: () => this.#isCommittedEdit(),
      });
    });
    const [ours, ...others] = results;
    if (others.length === 0) return ours;
    const data = this.#withDefaults(ours.data);
    if (!others.every((other) => sameEntries(data, this.#withDefaults(other.data)))) return undefined;
    const displaced = unique(results.flatMap((result) => result.displaced));
    return { ...ours, displaced, edited: unique(results.flatMap((result) => result.edited)) };
  }

  #isCommittedEdit(): boolean {
    const { checkout } = this.#planner.run;
    const { real } = this.#file.destination;
    return Boolean(checkout?.holds(real, this.#before!) && !checkout.brought(real, this.#before!));
  }

  #committedData(current: Data): Data | undefined {
    const { checkout } = this.#planner.run;
    const { real } = this.#file.destination;
    if (this.#before && checkout?.brought(real, this.#before)) return current;
    const text = checkout?.text(real);
    try {
      return text === undefined ? undefined : this.#readSides(text)[0]?.data;
    } catch (error) {
      // A broken file in a commit vouches for nothing.
      if (error instanceof RulesyncError) return undefined;
      throw error;
    }
  }

  #report({ upheld, leftOver }: Reconciled): void {
    const { label } = this.#file.destination;
    if (upheld.length > 0) {
      this.#planner.run.guard.disk.context.warn(
        `${label}: A hand-written deny stays at ${listed(upheld)}. Remove it for the source to apply`,
      );
    }
    if (leftOver.length > 0) {
      this.#planner.notices.push(
        `${label}: No longer generated, but left because it was written or edited by hand: ${
          listed(leftOver)
        }`,
      );
    }
  }

  #withDefaults(data: Data): Data {
    const isWritten = this.#active.some((one) => needsFile(one) || hasContent(one.patch.data));
    const missing = isWritten ? omit(this.#defaults, Object.keys(data)) : {};
    return Object.keys(missing).length > 0 ? { ...missing, ...data } : data;
  }

  /** The file's new text: `null` to remove it, and `undefined` to leave it as it is. */
  #render(sides: readonly Side[], data: Data): string | null | undefined {
    const { format, destination, patches } = this.#file;
    const [current] = sides;
    const isSpent = this.#isSpent(data);
    if (this.#text === undefined) {
      return isSpent ? undefined : stringifyData(data, format, { fold: patches[0]?.claim?.fold });
    }
    const isUnchanged = data === current.data || (isSpent && !hasContent(current.data));
    if (isUnchanged && sides.length === 1) return undefined;
    // A file that we created goes with its last entry, unless someone has left a comment in it.
    const goes = isSpent && this.#isCreated() && this.#planner.run.remove !== false &&
      !dropsComment(
        this.#text,
        stringifyData(current.data, format, { fold: patches[0]?.claim?.fold }),
        format,
      );
    return goes ? null : unmask(updateData(current.text, data, format, destination.label));
  }

  /** Whether nothing is left that the file would be written for. */
  #isSpent(data: Data): boolean {
    if (this.#active.some(needsFile)) return false;
    const former = this.#file.accounts.flatMap(({ output, path }) =>
      output.entries[path][DEFAULTS]?.split(",") ?? []
    );
    return !hasContent(omit(data, [...former, ...Object.keys(this.#defaults)]));
  }

  /** The lock does not say who created a file. One that it alone lists came with our entries in it. */
  #isCreated(): boolean {
    const accounts = [...this.#file.accounts, ...this.#others];
    if (this.#before === undefined || accounts.some(({ output, path }) => output.created.includes(path))) {
      return true;
    }
    return accounts.length > 0 && accounts.every(({ output }) => output.fromLock);
  }

  #addChange(current: Data, { data, displaced, edited }: Reconciled, content: string | null): boolean {
    const { destination, format, features } = this.#file;
    const changing = this.#changingFeatures(current, data);
    const hasKeys = content !== null && format !== "lines";
    return this.#planner.add(destination, {
      content,
      before: this.#before,
      backup: displaced.length > 0 || this.#risksLoss(content) ? { entries: displaced } : undefined,
      edited: edited.length > 0 ? { entries: edited } : undefined,
      feature: changing.at(-1) ?? features.at(-1),
      features: unique(changing.length > 0 ? changing : features),
      removedKeys: hasKeys ? Object.keys(current).filter((key) => !(key in data)) : [],
    });
  }

  #risksLoss(content: string | null): boolean {
    const { format, accounts, isClaimed } = this.#file;
    if (this.#text === undefined) return false;
    // A conversion may be the only copy left of what it was made from, and a record may have come with a checkout.
    if (accounts.length > 0 && (isConversion(this.#planner.run.origin) || !isClaimed)) return true;
    // A comment inside an entry goes with the entry.
    return content !== null && dropsComment(this.#text, content, format);
  }

  #changingFeatures(current: Data, data: Data): FeatureName[] {
    const isTouching = ({ patch }: Patch): boolean =>
      Object.keys(patch.data).some((key) => !sameData(current[key], data[key]));
    const isWithdrawing = ({ output, path }: Account): boolean =>
      Object.keys(output.entries[path]).some((id) => id !== DEFAULTS && !(JSON.parse(id)[0] in data));
    return [
      ...this.#active.filter(isTouching).map(({ feature }) => feature),
      ...this.#file.accounts.filter(isWithdrawing).map(({ output }) => output.feature),
    ];
  }

  #refuseConflict(): void {
    const { format, destination: { label } } = this.#file;
    // With no markers it is a repeated key, for which the parser's own error has the line.
    if (!conflictSides(this.#text!)) parseData(this.#text!, format, label);
    this.#planner.refusals.push({ label, reason: UNSETTLED });
    this.#putOff();
  }

  /** What was written stays known, for the run that can change the file. */
  #putOff(): void {
    for (const { output, path } of this.#file.accounts) this.#planner.leaveAlone(output, path);
  }

  #recordEntries(found: ReadonlySet<string>): void {
    const isCreated = this.#isCreated();
    for (const [index, { patch: { path, defaults }, output }] of this.#file.patches.entries()) {
      if (!output) continue;
      const ids = this.#ids[index];
      output.entries[path] ??= {};
      for (const id of ids) this.#recordEntry(output.entries[path], id);
      if (defaults) output.entries[path][DEFAULTS] = Object.keys(defaults).join(",");
      if (isCreated && !output.created.includes(path)) output.created.push(path);
      const own = ids.filter((id) => found.has(id));
      if (own.length > 0) output.found = { ...output.found, [path]: own };
    }
  }

  #recordEntry(prints: Record<string, string>, id: string): void {
    const print = this.#entries.fingerprintAt(id);
    if (!print) return;
    prints[id] = print;
    for (const { output, path } of this.#others) {
      if (id in output.entries[path]) output.entries[path][id] = print;
    }
  }
}

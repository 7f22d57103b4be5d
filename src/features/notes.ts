import { unique } from "../base/data.ts";
import { listed } from "../base/words.ts";
import type { NoteKind, Notes } from "./adapter.ts";

/** For work whose losses are reported elsewhere. */
export const SILENT: Notes = { note: () => {} };

/** Says one sentence of all these names, or nothing when there are none. */
export function noteNames(notes: Notes, kind: NoteKind, sentence: string, names: readonly string[]): void {
  if (names.length > 0) notes.note(kind, `${sentence}: ${listed(names)}`);
}

/** Gathers names under a few sentences, so that each is said once. */
export class Remarks {
  #said: { kind: NoteKind; sentence: string; name: string }[] = [];

  add(kind: NoteKind, sentence: string, name: string): void {
    this.#said.push({ kind, sentence, name });
  }

  tell(notes: Notes): void {
    for (const [sentence, all] of Map.groupBy(this.#said, ({ sentence }) => sentence)) {
      noteNames(notes, all[0].kind, sentence, unique(all.map(({ name }) => name)));
    }
  }
}

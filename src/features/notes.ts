import { unique } from "../base/data.ts";
import { listed } from "../base/words.ts";
import type { NoteKind, Notes, NoteTopic } from "./adapter.ts";

/** For work whose losses are reported elsewhere. */
export const SILENT: Notes = { note: () => {} };

/** Says one sentence of all these names, or nothing when there are none. */
export function noteNames(
  notes: Notes,
  kind: NoteKind,
  sentence: string,
  names: readonly string[],
  about?: NoteTopic,
): void {
  if (names.length > 0) notes.note(kind, `${sentence}: ${listed(names)}`, about);
}

/** Gathers names under a few sentences, so that each is said once. */
export class Remarks {
  #said: { kind: NoteKind; sentence: string; name: string; about?: NoteTopic }[] = [];

  add(kind: NoteKind, sentence: string, name: string, about?: NoteTopic): void {
    this.#said.push({ kind, sentence, name, about });
  }

  tell(notes: Notes): void {
    for (const [sentence, all] of Map.groupBy(this.#said, ({ sentence }) => sentence)) {
      // The list may be cut short, so the restrictions come first.
      const restrictions = all.filter(({ about }) => about);
      const names = unique([...restrictions, ...all].map(({ name }) => name));
      noteNames(notes, all[0].kind, sentence, names, restrictions[0]?.about);
    }
  }
}

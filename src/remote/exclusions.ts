import { nearest } from "../base/words.ts";
import { quoted } from "./names.ts";

/** A source's `exclude`. It remembers what it was asked about, to tell of a line that matches nothing. */
export class Exclusions {
  readonly #lines: ReadonlySet<string>;
  readonly #used = new Set<string>();
  readonly #known: string[] = [];

  constructor(lines: readonly string[]) {
    this.#lines = new Set(lines);
  }

  /** `id` is `<feature>/<name>`. `aliases` are other ways to write it. */
  hasEntry(id: string, aliases: readonly string[] = []): boolean {
    this.#known.push(id);
    const matched = [id, ...aliases].filter((spelling) => this.#lines.has(spelling));
    for (const line of matched) this.#used.add(line);
    return matched.length > 0;
  }

  /** An item also goes by its bare name or its file's name, and goes with a folder that holds it. */
  hasItem(feature: string, name: string): boolean {
    const id = `${feature}/${name}`;
    const folders = Array.from(id.matchAll(/\//g), ({ index }) => id.slice(0, index));
    return this.hasEntry(id, [name, `${id}.md`, ...folders, ...folders.map((folder) => `${folder}/`)]);
  }

  /** One message for each line that has matched nothing so far. */
  misses(): string[] {
    return [...this.#lines].filter((line) => !this.#used.has(line)).map((line) => {
      const meant = nearest(line, this.#known);
      const hint = meant
        ? `Did you mean ${quoted(meant)}?`
        : "`rulesync add <source> --list` shows the names";
      return `${quoted(line)} in "exclude" matches nothing. ${hint}`;
    });
  }
}

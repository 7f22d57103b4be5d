import type { Style } from "../operation.ts";

export interface Detail {
  verbose: boolean;
}

const MOST_LINES = 10;
// `node:util` can strip these too, but every command would pay 4 ms to load it.
const COLOR = /\p{Cc}\[\d+m/gu;

/** Aligned columns under a dim header, with numbers to the right. Empty when there are no rows. */
export function table(style: Style, header: readonly string[], rows: readonly (string | number)[][]): string {
  if (rows.length === 0) return "";
  const widthOf = (cell: string | number): number => String(cell).replace(COLOR, "").length;
  const widths = header.map((title, column) =>
    rows.reduce((most, row) => Math.max(most, widthOf(row[column])), title.length)
  );
  const line = (cells: readonly (string | number)[]): string =>
    cells.map((cell, column) => {
      const gap = " ".repeat(widths[column] - widthOf(cell));
      return typeof rows[0][column] === "number" ? gap + cell : cell + gap;
    }).join("  ").trimEnd();
  return [style.dim(line(header)), ...rows.map(line)].join("\n");
}

export function sections(...parts: string[]): string {
  return parts.filter(Boolean).join("\n\n");
}

/** A heading and its lines, of which only `--verbose` shows all. */
export function group(heading: string, lines: readonly string[], { verbose }: Detail): string {
  const shown = verbose || lines.length <= MOST_LINES + 1
    ? lines
    : [...lines.slice(0, MOST_LINES), `and ${lines.length - MOST_LINES} more (--verbose lists them)`];
  return lines.length > 0 ? [heading, ...shown].join("\n  ") : "";
}

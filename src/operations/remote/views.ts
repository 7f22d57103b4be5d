import type { SourceStatus } from "../../remote/outdated.ts";
import type { ReviewedChange } from "../../remote/review.ts";
import type { Style } from "../operation.ts";
import { withoutControls } from "./common.ts";
import type { InstallData } from "./install.ts";
import type { Offered } from "./run-list.ts";

const STATUS_COLORS = {
  "up-to-date": "green",
  outdated: "yellow",
  "not-locked": "yellow",
  failed: "red",
} as const;
const CHANGE_COLORS = { added: "green", changed: "yellow", removed: "red" } as const;

/** Remote text stays on its own line, so that it cannot pose as another entry. */
function oneLine(text: string): string {
  return withoutControls(text).replace(/\s*\n\s*/g, " ");
}

function viewStatus(
  { source, status, lockedRef, latestRef, newerTag, error }: SourceStatus,
  style: Style,
): string {
  const refs = [...new Set([lockedRef, latestRef])].flatMap((ref) =>
    ref?.replace(/^([\da-f]{7})[\da-f]{33,}$/, "$1") ?? []
  );
  const about = `${source}  ${error ?? refs.join(" -> ")}${newerTag ? `  (${newerTag} is newer)` : ""}`;
  return `${style[STATUS_COLORS[status]](status.padEnd(10))}  ${oneLine(about)}`;
}

function viewChange({ change, item, detail, effects }: ReviewedChange, style: Style): string {
  const marks = effects.length > 0 ? `  ${style.bold(`[${effects.join(", ")}]`)}` : "";
  return `  ${style[CHANGE_COLORS[change]](change.padEnd(7))}  ${
    oneLine(detail ? `${item}: ${detail}` : item)
  }${marks}`;
}

export function viewInstall(
  { sources = [], changes = [], diff, offers = [] }: InstallData,
  style: Style,
): string {
  const bySource = [...Map.groupBy(changes, ({ source }) => source)];
  return [
    ...sources.map((status) => viewStatus(status, style)),
    ...(offers as Offered[]).map(({ item, path }) =>
      oneLine(item) + (path ? `  ${style.dim(oneLine(path))}` : "")
    ),
    ...bySource.flatMap((
      [source, own],
    ) => [style.bold(oneLine(source)), ...own.map((each) => viewChange(each, style))]),
    ...diff ? ["", withoutControls(diff).trimEnd()] : [],
  ].join("\n");
}

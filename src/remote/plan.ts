import { count } from "../base/words.ts";
import type { Comparison } from "./review.ts";
import type { Source } from "./source.ts";

/** A file to write or remove, in the shape that the engine applies. */
export interface FileUpdate {
  root?: string;
  path: string;
  content: string | Uint8Array | null;
  executable?: boolean;
  backup?: "quiet" | "none";
}

export interface InstallOptions {
  update?: boolean;
  frozen?: boolean;
  /** With `update`, the one source that moves. */
  moving?: Source;
}

/** Whether a source leaves its locked revision. */
export function moves(source: Source, { update, moving = source }: InstallOptions): boolean {
  return update === true && moving === source;
}

/** What an install would do. `replaced` names what is backed up because no lock vouches for it. */
export interface InstallPlan {
  updates: FileUpdate[];
  replaced: string[];
  /** Each item before and after. It is empty when no lock file changes. */
  comparisons: Comparison[];
  data: Record<string, number>;
  message: string;
}

/** `fetched` holds an amount for each noun. */
export function installedMessage(fetched: Record<string, number>, from: string): string {
  const parts = Object.entries(fetched).flatMap(([noun, amount]) => amount > 0 ? count(amount, noun) : []);
  return `${
    parts.length > 0 ? `Installed ${new Intl.ListFormat("en-GB").format(parts)}` : "Nothing to install"
  } from ${from}`;
}

import { RulesyncError, systemCodeOf } from "../base/errors.ts";
import {
  childOf,
  fromSystem,
  isAbsolute,
  isWithin,
  nameOf,
  parentOf,
  resolve,
  shorten,
} from "../base/paths.ts";
import type { Context } from "./context.ts";
import { linkText, realPath } from "./probes.ts";
import { sandboxRefusal } from "./sandbox.ts";

export const MOST_LINKS = 40;

export function circularLink(path: string): RulesyncError {
  return new RulesyncError("The symbolic link leads in a circle", { file: path, hint: "Remove the link" });
}

/** Where a write to this path would land: links are followed even when their target does not exist yet. */
export function realLocation(path: string, hops = 0): string {
  try {
    return fromSystem(realPath(path));
  } catch (error) {
    const code = systemCodeOf(error);
    if (code === "ELOOP" || hops > MOST_LINKS) throw circularLink(path);
    if ((code !== "ENOENT" && code !== "ENOTDIR") || parentOf(path) === path) {
      throw sandboxRefusal(error) ?? error;
    }
  }
  // The last name is cut off as text: `a/link/..` must not collapse before the link is followed.
  const parent = realLocation(parentOf(path), hops);
  const place = resolve(parent, nameOf(path));
  const target = linkTarget(place);
  if (target === undefined) return place;
  return realLocation(isAbsolute(target) ? target : childOf(parentOf(place), target), hops + 1);
}

function linkTarget(path: string): string | undefined {
  try {
    return linkText(path).replaceAll("\\", "/");
  } catch {
    return undefined;
  }
}

/** Whether a path leads outside the folders that the MCP server was started for. */
export function leavesBoundary(
  { boundary }: Context,
  path: string,
  real = boundary && realLocation(path),
): boolean {
  return boundary !== undefined && !boundary.some((dir) => isWithin(dir, real!));
}

export function assertInBoundary(context: Context, real: string, shown: string): void {
  if (!leavesBoundary(context, shown, real)) return;
  throw new RulesyncError("The path leads outside the project", {
    file: shorten(context.cwd, shown),
    code: "OUTSIDE_PROJECT",
    hint: "To allow another folder, start the server with `rulesync mcp --allow-path <dir>`",
  });
}

/** A path from an option or the config, made absolute and held to the boundary. */
export function confine(context: Context, path: string, base: string = context.cwd): string {
  const absolute = resolve(base, path);
  if (context.boundary) assertInBoundary(context, realLocation(absolute), absolute);
  return absolute;
}

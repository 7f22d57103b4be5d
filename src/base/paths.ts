// Paths use `/` on every system. A root ends with one: `/`, `C:/` or `//server/share/`.
// A path's shape tells which system it is from, so Windows paths can be tested anywhere.
import { posix, resolve as resolveHere, win32 } from "node:path";

const ROOT = /^(?:[a-z]:\/|\/\/[^/]+\/[^/]+\/|\/)/i;
const ON_WINDOWS = /^(?:[a-z]:[\\/]|[\\/]{2}[^\\/]+[\\/][^\\/])/i;

function withSlashes(path: string): string {
  return path.replaceAll("\\", "/");
}

/** A path that the system gave, in our form. Except on Windows, a backslash is part of a name. */
export function fromSystem(path: string): string {
  const absolute = ON_WINDOWS.test(path) ? path : resolveHere(path);
  if (!ON_WINDOWS.test(absolute)) return absolute;
  const plain = withSlashes(absolute).replace(/^\/\/\?\/UNC\//i, "//").replace(/^\/\/\?\/(?=[a-z]:)/i, "");
  return withSlashes(win32.resolve(plain)).replace(/^[a-z]:/, (drive) => drive.toUpperCase());
}

/** The absolute path that these steps lead to from `base`. They may be typed with either slash. */
export function resolve(base: string, ...steps: string[]): string {
  const start = fromSystem(base);
  if (ON_WINDOWS.test(start)) return fromSystem(win32.resolve(start, ...steps));
  return posix.resolve(start, ...steps.map(withSlashes));
}

/** Joins the parts and takes out `.` and `..`. They may be typed with either slash. */
export function join(...parts: string[]): string {
  return ON_WINDOWS.test(parts[0])
    ? withSlashes(win32.join(...parts))
    : posix.join(...parts.map(withSlashes));
}

/** For a path as someone typed it. */
export function isAbsolute(path: string): boolean {
  return isRooted(withSlashes(path));
}

// The rest run once per file, so they expect our form and normalise nothing.

export function isWithin(dir: string, path: string): boolean {
  return path.startsWith(dir) &&
    (path.length === dir.length || dir.endsWith("/") || path[dir.length] === "/");
}

export function isRooted(path: string): boolean {
  return path[0] === "/" || (path[1] === ":" && path[2] === "/");
}

export function childOf(dir: string, name: string): string {
  if (dir === "" || name === "" || dir.endsWith("/")) return dir + name;
  return `${dir}/${name}`;
}

/** A root is its own parent, and that of a bare name is `""`. */
export function parentOf(path: string): string {
  const rootLength = ROOT.exec(path)?.[0].length ?? 0;
  return path.slice(0, Math.max(path.lastIndexOf("/"), rootLength));
}

/** An absolute path and each folder above it, up to its root. */
export function* upwardFrom(path: string): Generator<string> {
  yield path;
  for (let at = path; parentOf(at) !== at; at = parentOf(at)) yield parentOf(at);
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** Relative to `dir` when it is inside, and unchanged otherwise. */
export function shorten(dir: string, path: string): string {
  return isWithin(dir, path) ? path.slice(dir.length).replace(/^\//, "") : path;
}

/** Whether a relative path stays below its folder on every system. */
export function isPlainPath(path: string): boolean {
  return !/(?:^|\/)\.{0,2}(?:\/|$)|[\\\p{Cc}]|^[a-z]:/iu.test(path);
}

/** Equal for names that are one file on macOS or Windows. */
export function foldName(name: string): string {
  return name.normalize("NFC").toLowerCase();
}

import { RulesyncError } from "../base/errors.ts";
import type { SourceEntry, Transport } from "../config/sources.ts";
import type { Context } from "../host/context.ts";
import { quoted } from "./names.ts";

export interface Address {
  transport: Transport;
  /** `owner/repo`, a Git URL, a package's name or a folder. */
  address: string;
  /** It was written as a URL on github.com, so no other server is meant. */
  isOnGitHubCom?: boolean;
  ref?: string;
  path?: string;
}

const SHORTHAND = /^(?:github:)?([\w-][\w.-]*\/[\w.-]+?)(?:\.git)?\/?(?:@([^:]+))?(?::(.+))?$/;
const WEB_URL =
  /^https?:\/\/(?:www\.)?([^/@]+)\/([\w-][\w.-]*\/[\w.-]+?)(?:\.git)?(?:\/(?:tree|blob)\/([^/]+)(?:\/(.+?))?)?\/?$/;
const GIT_URL =
  /^(?:(?:https?|ssh|git):\/\/(?:[^@/-][^@/]*@)?(?:\w|\[)[^@/]*\/|file:\/\/|\w[\w.-]*@\w[\w.-]*:(?![:-]))\P{Cc}+$/u;
const SECRET_IN_URL = /^\w+:\/\/(?:[^/]*:|gh[a-z]_|github_pat_|glpat-)[^/]*@/;
const PACKAGE = /^(?:@[\w~-][\w.~-]*\/)?[a-z\d~][\w.~-]*$/i;
const FOLDER = /^(?:\.\.?(?:[\\/]|$)|[\\/]|[a-z]:[\\/]|node_modules[\\/])/i;

function refuseSecret(text: string): void {
  if (!SECRET_IN_URL.test(text)) return;
  throw new RulesyncError("The source's address holds a password or token, which a lock file must not", {
    hint: "Give it to Git through a credential helper, or set GITHUB_TOKEN",
  });
}

export function percentDecoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    throw new RulesyncError(`${quoted(text)} has a % that starts no escape`, { hint: "Write it as %25" });
  }
}

function isGitHubUrl(text: string, env: Context["env"]): boolean {
  const host = /^https?:\/\/(?:www\.)?([^/@]+)\//.exec(text)?.[1].toLowerCase();
  const enterprise = /^https?:\/\/(?:api\.)?([^/]+)/.exec(env("GITHUB_API_URL") ?? "")?.[1];
  return host !== undefined && ["github.com", enterprise].includes(host);
}

/** The transport of a source that names none. */
export function transportOf(text: string, env: Context["env"]): Transport {
  if (FOLDER.test(text)) return "local";
  if (text.startsWith("@")) return "npm";
  return GIT_URL.test(text) && !isGitHubUrl(text, env) ? "git" : "github";
}

/** Reads `owner/repo[@ref][:path]`, with or without `github:`, or a URL on GitHub. */
export function parseRepository(text: string, env: Context["env"]): Address {
  refuseSecret(text);
  const [, host, ...inUrl] = WEB_URL.exec(text.replace(/[?#].*/s, "")) ?? [];
  const [address, ref, path] = isGitHubUrl(text, env)
    ? inUrl.map((part) => part && percentDecoded(part))
    : SHORTHAND.exec(text)?.slice(1) ?? [];
  if (!address || /\/\.\.?$/.test(address)) {
    throw new RulesyncError(`${quoted(text)} is not a GitHub repository`, {
      hint: /^gitlab:|:\/\/|^git@/.test(text)
        ? "For another host, give its Git URL to `rulesync add`"
        : "Write owner/repo, owner/repo@ref:path or the repository's URL. Start a folder with ./",
    });
  }
  const isOnGitHubCom = host?.toLowerCase() === "github.com";
  return {
    transport: "github",
    address,
    isOnGitHubCom,
    ref: checkedRef(ref),
    path: path && checkedPath(path),
  };
}

export function parseAddress(entry: SourceEntry, env: Context["env"]): Address {
  const { source: address, transport = transportOf(address, env) } = entry;
  if (transport === "github") return parseRepository(address, env);
  refuseSecret(address);
  if (transport === "git" && !GIT_URL.test(address)) {
    throw new RulesyncError(`${quoted(address)} is not a Git URL`, {
      hint: "Start it with https://, ssh://, git://, file:// or user@host:",
    });
  }
  if (transport === "npm" && !PACKAGE.test(address)) {
    throw new RulesyncError(`${quoted(address)} is not a package's name`, { hint: 'Put a version in "ref"' });
  }
  if (transport === "local" && entry.ref !== undefined) {
    throw new RulesyncError('A folder has no "ref"', { hint: "For a revision of it, give its file:// URL" });
  }
  return { transport, address };
}

/** Git's own rules for a ref's name, which also keep it from reading as an option or as part of a URL. */
export function checkedRef<T extends string | undefined>(ref: T): T {
  if (ref === undefined || !/^$|^[-./]|\.\.|@\{|[\p{Cc}\s~^:?*[\\]/u.test(ref)) return ref;
  throw new RulesyncError(`${quoted(ref)} cannot be a ref`, {
    hint: "Name a branch, tag or commit; for a package, an exact version or a dist-tag",
  });
}

/** A folder inside a source, with `""` for its root. */
export function checkedPath(path: string): string {
  const names = path.split(/[\\/]/).filter((name) => name !== "" && name !== ".");
  if (!names.includes("..") && !/^[\\/]|^[a-z]:|\p{Cc}/iu.test(path)) return names.join("/");
  throw new RulesyncError(`The path ${quoted(path)} is not inside the source`, {
    hint: "Give it from the source's root, without ..",
  });
}

/** Equal for the spellings of one repository. */
export function lockKey(source: string): string {
  return source.toLowerCase().replace(/^(?:https?:\/\/(?:www\.)?git(?:hub|lab)\.com\/|git(?:hub|lab):)/, "")
    .replace(/\/+$/, "").replace(/\.git$/, "");
}

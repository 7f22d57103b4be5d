import { unique } from "../base/data.ts";
import { RulesyncError } from "../base/errors.ts";

const VARIABLES = [
  ...["HOME", "USERPROFILE", "XDG_CONFIG_HOME", "TMPDIR", "NO_COLOR", "TERM", "RULESYNC_MCP_ALLOW_WRITE"],
  ...["GITHUB_TOKEN", "GH_TOKEN", "GITHUB_API_URL", "NPM_TOKEN", "NPM_TOKEN_REGISTRY"],
  "RULESYNC_NPM_TRUSTED_REGISTRIES",
];

/** The permissions of the Deno executables and of the documented `deno run` line, given the tools' variables. */
export function sandboxFlags(toolVariables: readonly string[]): string[] {
  return [
    "--no-prompt",
    "--allow-read=.",
    "--allow-write=.",
    "--allow-run=git",
    `--allow-env=${unique([...VARIABLES, ...toolVariables]).join(",")}`,
    // Other variables read as unset. Without this Deno starts no program, since that lists them all.
    "--ignore-env",
  ];
}

/**
 * Deno's denial of a permission as an error that names the flag to add, or `undefined` for any other error.
 * `folder` is named in place of a path that differs in every run.
 */
export function sandboxRefusal(error: unknown, folder?: string): RulesyncError | undefined {
  if (!(error instanceof Error)) return undefined;
  const denial = error.name === "NotCapable" && /^Requires (\w+) access to "(.*)", run/s.exec(error.message);
  if (!denial) return sandboxRefusal(error.cause, folder);
  const [access, subject] = [denial[1], folder ?? denial[2]];
  // Whatever is written is read first, so naming one flag would only lead to a second refusal.
  const kinds = access === "read" || access === "write" ? ["read", "write"] : [access];
  const flags = kinds.map((kind) => `--allow-${kind}=${quoted(subject.replaceAll(",", ",,"))}`);
  return new RulesyncError(`Deno's sandbox gives no ${access} access to ${subject}`, {
    code: "SANDBOX_DENIED",
    hint: `To allow it, add ${flags.join(" ")} to \`deno run\``,
  });
}

function quoted(word: string): string {
  return /^[\w@:./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

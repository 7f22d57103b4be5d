import { RulesyncError } from "../../base/errors.ts";
import { suggest } from "../../base/words.ts";
import type { Context } from "../../host/context.ts";
import { afterInputCloses, lineWriter, readLines } from "../../host/stdio.ts";
import { Opening } from "./opening.ts";
import { PROFILES, type ServerOptions } from "./options.ts";
import { Folders } from "./folders.ts";
import { rulesyncTool } from "./rulesync-tool.ts";
import type { Session } from "./session.ts";
import type { ServedTool } from "./tool.ts";

/** Calls that were piped in get this long to be answered. */
const GRACE_MS = 3000;
const MOST_MESSAGE_MIB = 16;
const TOO_LONG = {
  jsonrpc: "2.0",
  error: { code: -32600, message: `A message is longer than the limit of ${MOST_MESSAGE_MIB} MiB` },
};

/** Serves MCP over stdio until the input closes. */
export async function serve(options: ServerOptions, context: Context): Promise<void> {
  const folders = new Folders(options, context);
  const tools = await toolsOf(options, context);
  const writeLine = lineWriter();
  const send = (message: object): void => writeLine(JSON.stringify(message));
  const opening = new Opening(tools.map(({ definition }) => definition), send);
  let session: Promise<Session> | undefined;

  readLines(MOST_MESSAGE_MIB << 20, (line) => {
    if (line === undefined) return send(TOO_LONG);
    const isAnswered = opening.takes(line);
    if (!opening.isOver) return;
    session ??= import("./session.ts").then(({ startSession }) =>
      startSession({ tools, folders }, send, opening.greeting)
    );
    if (!isAnswered) session.then(({ receive }) => receive(line));
  });
  // Closing cancels the calls that still wait for a remote, the lock or the user.
  afterInputCloses(GRACE_MS, () => session?.then(({ close }) => close()));
}

async function toolsOf(
  { profile = "default", readOnly = false }: ServerOptions,
  { env }: Context,
): Promise<ServedTool[]> {
  if (!PROFILES.includes(profile)) {
    throw new RulesyncError(`Unknown profile "${profile}"`, {
      code: "VALIDATION_FAILED",
      hint: suggest(profile, PROFILES),
    });
  }
  if (profile === "default") return [rulesyncTool(readOnly)];
  // Only this profile pays for building JSON Schemas.
  const { workspaceTools } = await import("./workspace-profile.ts");
  return workspaceTools(!readOnly && env("RULESYNC_MCP_ALLOW_WRITE") === "1");
}

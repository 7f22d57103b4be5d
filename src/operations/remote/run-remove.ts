import { RulesyncError } from "../../base/errors.ts";
import type { Context } from "../../host/context.ts";
import { requireDeclared } from "../../remote/declared.ts";
import { planInstall } from "../../remote/install.ts";
import { Session } from "../../remote/session.ts";
import { usesGhMode } from "../../remote/verify.ts";
import type { Outcome } from "../operation.ts";
import { applyInstall } from "./apply-install.ts";
import type { InstallData } from "./install.ts";
import { openSourceList } from "./source-list.ts";

/** Takes a source out of the config and installs the others, in one write. They may take over its names. */
export async function runRemove(
  name: string,
  { token, configPath }: { token?: string; configPath?: string },
  context: Context,
): Promise<Outcome<InstallData>> {
  const { disk, loaded, file, sources: before, replace } = openSourceList(context, configPath);
  const leaving = requireDeclared(before, name);
  if (usesGhMode(disk.tree())) {
    throw new RulesyncError("The sources are installed in gh mode", {
      hint: "Delete the entry, and run `rulesync install --mode gh`",
    });
  }
  const { sources, update } = replace(
    before.filter((source) => source !== leaving).map(({ entry }) => entry),
  );
  const { data: { changes = [] } } = await applyInstall(context, "remove", loaded.path, async () => {
    const plan = await Session.run(
      context,
      token,
      (session) => planInstall(session, disk.tree(), sources, {}),
    );
    return { ...plan, updates: [...plan.updates, update] };
  });
  return {
    data: { source: leaving.name, configPath: file, changes },
    message: `Removed ${leaving.name} from ${file}. Run \`rulesync generate\` to update the tools`,
  };
}

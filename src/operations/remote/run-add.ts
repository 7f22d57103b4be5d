import { RulesyncError } from "../../base/errors.ts";
import { nameOf, parentOf } from "../../base/paths.ts";
import { listed } from "../../base/words.ts";
import { loadConfig } from "../../config/load.ts";
import type { SourceEntry } from "../../config/sources.ts";
import { updateData } from "../../formats/data.ts";
import type { Context } from "../../host/context.ts";
import { Disk } from "../../host/disk.ts";
import { decodeText } from "../../host/tree.ts";
import { lockDrift } from "../../remote/drift.ts";
import { planInstall } from "../../remote/install.ts";
import { Session } from "../../remote/session.ts";
import { parseSource } from "../../remote/source.ts";
import type { Outcome } from "../operation.ts";
import { applyInstall } from "./apply-install.ts";
import { assertUndeclared, declaredSources } from "../../remote/declared.ts";

/** Appends a source to the config and installs it, in one write. */
export async function runAdd(
  entry: SourceEntry,
  { token, configPath }: { token?: string; configPath?: string },
  context: Context,
): Promise<Outcome<object>> {
  const disk = new Disk(context);
  const loaded = loadConfig(disk, configPath);
  context.configure?.(loaded.config);
  const file = disk.label(loaded.path);
  const main = loaded.files.find((found) => found.file === file);
  if (!main) {
    throw new RulesyncError("No such configuration file", { file, hint: "Run `rulesync init` first" });
  }
  const override = loaded.files.find((found) => found.file !== file && found.config.sources);
  if (override) {
    throw new RulesyncError(`Its "sources" would hide the new one in ${file}`, {
      file: override.file,
      hint: `Move them there, or pass --config ${override.file}`,
    });
  }
  const only = parseSource(entry, context);
  const others = declaredSources(loaded, context);
  assertUndeclared(only, others);
  // The names that earlier sources hold decide what the new one may bring.
  const pending = lockDrift(disk.tree(), others).filter(({ status }) => status !== "changed");
  if (pending.length > 0) {
    throw new RulesyncError(
      `Not locked and installed yet: ${listed([...new Set(pending.map(({ source }) => source))])}`,
      {
        hint: "Run `rulesync install` first",
      },
    );
  }

  const [root, path] = [parentOf(loaded.path), nameOf(loaded.path)];
  const config = { ...main.config, sources: [...main.config.sources ?? [], entry] };
  const content = updateData(decodeText(disk.tree(root).bytes(path)!, file), config, "json", file);
  const { data, message } = await applyInstall(context, "add", loaded.path, async () => {
    const plan = await Session.run(
      context,
      token,
      (session) => planInstall(session, disk.tree(), [...others, only], { only }),
    );
    return { ...plan, updates: [...plan.updates, { root, path, content, backup: "none" }] };
  });
  return {
    data: { source: entry.source, configPath: file, ...data },
    message: `Added ${entry.source} to ${file}. ${message}`,
  };
}

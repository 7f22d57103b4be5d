import { RulesyncError } from "../../base/errors.ts";
import { count } from "../../base/words.ts";
import { loadConfig, type LoadedConfig } from "../../config/load.ts";
import type { Context } from "../../host/context.ts";
import { Disk } from "../../host/disk.ts";
import { planInstall } from "../../remote/install.ts";
import { APM_MANIFEST } from "../../remote/locks.ts";
import { checkOutdated, type Revisions, sourceRevisions, type SourceStatus } from "../../remote/outdated.ts";
import type { InstallOptions, InstallPlan } from "../../remote/plan.ts";
import { Session } from "../../remote/session.ts";
import type { Source } from "../../remote/source.ts";
import type { Outcome } from "../operation.ts";
import { applyInstall, previewInstall } from "./apply-install.ts";
import { declaredSources, parseDeclared, requireDeclared } from "../../remote/declared.ts";
import type { InstallData, InstallInput } from "./install.ts";

interface Mode {
  sources: Source[];
  plan(options: InstallOptions): Promise<InstallPlan>;
  revisions(): Revisions[];
}

async function openMode(
  session: Session,
  disk: Disk,
  loaded: LoadedConfig,
  input: InstallInput,
): Promise<Mode> {
  const { context } = session;
  const tree = disk.tree();
  if (input.mode === "apm") {
    const { apmRevisions, planApmInstall, readDependencies } = await import("../../remote/apm-mode.ts");
    const sources = readDependencies(tree, context);
    return {
      sources,
      plan: (options) => planApmInstall(session, tree, sources, options),
      revisions: () => apmRevisions(session, tree, sources),
    };
  }
  if (input.mode === "gh") {
    const { ghRevisions, parseGhSource, planGhInstall } = await import("../../remote/gh-mode.ts");
    const sources = parseDeclared(loaded, (entry) => {
      if (entry.scope !== "user" || !context.boundary) return parseGhSource(entry, context);
      throw new RulesyncError('A source with "scope": "user" installs outside the project', {
        code: "OUTSIDE_PROJECT",
        hint: "Run `rulesync install --mode gh` from the command line",
      });
    });
    return {
      sources,
      plan: (options) => planGhInstall(session, disk, sources, options),
      revisions: () => ghRevisions(session, tree, sources),
    };
  }
  const sources = declaredSources(loaded, context);
  return {
    sources,
    plan: (options) => planInstall(session, tree, sources, options),
    revisions: () => sourceRevisions(session, tree, sources),
  };
}

export async function runInstall(input: InstallInput, context: Context): Promise<Outcome<InstallData>> {
  const { mode, update, frozen, outdated } = input;
  if ([update, frozen, outdated].filter(Boolean).length > 1) {
    throw new RulesyncError("--update, --frozen and --outdated cannot be combined", { hint: "Keep one" });
  }
  if (input.diff && (frozen || outdated)) {
    throw new RulesyncError("--diff cannot be combined with --frozen or --outdated", {
      hint: "Use --update --diff",
    });
  }
  if (input.source !== undefined && !update) {
    throw new RulesyncError("A source goes with --update", {
      hint: "To declare a new one, run `rulesync add <source>`",
    });
  }
  const disk = new Disk(context);
  const loaded = loadConfig(disk, input.configPath);
  context.configure?.(loaded.config);
  const hasSources = Boolean(loaded.config.sources?.length);
  const hasManifest = mode === undefined && disk.tree().kind(APM_MANIFEST) !== undefined;
  if (hasSources && hasManifest) {
    throw new RulesyncError('There is both an apm.yml and a "sources" list', {
      hint: "Pass --mode apm or --mode rulesync",
    });
  }
  if (mode !== "apm" && !hasSources) {
    context.warn(
      `${disk.label(loaded.path)} declares no sources${hasManifest ? ". For apm.yml, pass --mode apm" : ""}`,
    );
    // A missing config is no request to remove what is installed.
    if (!outdated && (hasManifest || loaded.files.length === 0)) return { data: {} };
  }
  return await Session.run(context, input.token, async (session) => {
    const { sources, plan, revisions } = await openMode(session, disk, loaded, input);
    if (outdated) return verdictOn(await checkOutdated(session, revisions()));
    const moving = input.source === undefined ? undefined : requireDeclared(sources, input.source);
    const makePlan = (): Promise<InstallPlan> => plan({ update, frozen, moving });
    return input.diff
      ? await previewInstall(await makePlan())
      : await applyInstall(context, "install", loaded.path, makePlan);
  });
}

function verdictOn(sources: SourceStatus[]): Outcome<InstallData> {
  const behind = sources.filter(({ status }) => status !== "up-to-date").length;
  const failed = sources.filter(({ status }) => status === "failed").length;
  const data = { sources, upToDate: behind === 0 };
  const hasNewerTag = sources.some(({ newerTag }) => newerTag);
  const advice = hasNewerTag ? ". To take a newer version, change the source's ref" : "";
  if (behind === 0) return { data, message: `Every source is up to date${advice}` };
  const message = failed > 0
    ? `Could not resolve ${count(failed, "source")}`
    : `${count(behind, "source is", "sources are")} behind or not locked. Run \`rulesync install --update\``;
  return {
    data,
    failure: { code: "INSTALL_FAILED", message, exitCode: failed > 0 ? 2 : 1, details: { sources } },
  };
}

import { asData, unique } from "../../base/data.ts";
import { isRooted, isWithin, nameOf } from "../../base/paths.ts";
import { FEATURE_NAMES } from "../../config/features.ts";
import { LOCAL_CONFIG_FILE, SOURCE_DIR } from "../../config/load.ts";
import type { Claim } from "../../features/artifact.ts";
import type { Context } from "../../host/context.ts";
import { walk } from "../../host/tree.ts";
import { inProject } from "../../targets/folders.ts";
import { bind, type Binding, isEnabled } from "../emit.ts";
import { type Job, openProject, type Project } from "../project.ts";
import { CURATED } from "../source-files.ts";
import { stageOf } from "../stage.ts";
import { committedExceptions, sortOutVisible } from "./exceptions.ts";

type Destination = "gitignore" | "gitattributes" | "gitexclude";

const INSTALLED = ["skills/", "rules/", "commands/", "subagents/", ""].map((dir) => `${dir}${CURATED}/`);
const PERSONAL = [
  ...INSTALLED.map((dir) => `${SOURCE_DIR}/${dir}`),
  `${SOURCE_DIR}/rules/*.local.md`,
  LOCAL_CONFIG_FILE,
  `${SOURCE_DIR}.local/`,
  "**/AGENTS.local.md",
];

export interface GitignoreOptions {
  targets?: readonly string[];
  features?: readonly string[];
}

/** One pattern, and which of Git's files it goes to. */
interface Listing {
  entry: string;
  destination: Destination;
  /** What it covers and is not generated gets an exception. Not so for personal files and run data. */
  sparesOthers: boolean;
}

/** The lines of our block in each of Git's files. */
export function entriesOf(
  context: Context,
  options: GitignoreOptions,
): { entries: Record<Destination, string[]>; stillTracked: string[] } {
  const project = openProject(context, { global: false, ...options });
  const { config } = project;
  const isNarrowed = Boolean(config.targets) && config.gitignoreTargetsOnly !== false;
  const targets = options.targets ?? (isNarrowed ? undefined : ["*"]);
  const { jobs } = openProject(
    context,
    { global: false, targets, features: options.features ?? ["*"] },
    project.disk,
  );
  const isAsked = ({ target, feature }: Job): boolean =>
    project.jobs.some((job) => job.target.id === target.id && job.feature === feature);

  const stage = stageOf(project);
  const ignoring = config.gitignoreDestination === "gitexclude" ? "gitexclude" : "gitignore";
  const listings = PERSONAL.map((entry): Listing => ({ entry, destination: ignoring, sparesOthers: false }));
  const generating: Binding[] = [];
  for (const job of inListingOrder(jobs)) {
    const binding = bind(stage, job);
    const generates = !isNarrowed || (isAsked(job) && (!binding || isEnabled(binding)));
    const destination = destinationOf(project, job);
    if (generates && binding) generating.push(binding);
    for (const path of generates ? inProject(job.target, job.target.alsoIgnored?.[job.feature] ?? []) : []) {
      listings.push({ entry: `**/${path}`, destination, sparesOthers: true });
    }
    for (const path of inProject(job.target, job.target.runData ?? [])) {
      listings.push({ entry: `**/${path}`, destination: ignoring, sparesOthers: false });
    }
    // A tool's personal files stay out of Git whichever of its features are on.
    for (const claim of binding?.adapter.claims.filter(isListed) ?? []) {
      if (!generates && !claim.personal) continue;
      listings.push({
        entry: `**/${claim.path}${claim.kind === "folder" ? "/" : ""}`,
        destination: claim.personal && destination === "gitattributes" ? ignoring : destination,
        sparesOthers: !claim.personal,
      });
    }
  }

  const stillTracked: string[] = [];
  const entriesIn = (destination: Destination, keep: (listing: Listing) => boolean = () => true): string[] =>
    unique(
      listings.filter((each) => each.destination === destination && keep(each)).map(({ entry }) => entry),
    );
  const ignoreLines = (destination: Destination): string[] => {
    const entries = entriesIn(destination);
    const visible = sortOutVisible(
      project,
      generating,
      entriesIn(destination, ({ sparesOthers }) => sparesOthers),
    );
    stillTracked.push(...visible.tracked);
    const exceptions = [...committedExceptions(entries, generating), ...visible.exceptions];
    return unique([...entries, ...exceptions, ...exemptions(project, entries)]);
  };
  const entries = {
    gitignore: ignoreLines("gitignore"),
    gitattributes: entriesIn("gitattributes"),
    gitexclude: ignoreLines("gitexclude"),
  };
  return { entries, stillTracked };
}

/** A plugin bundle is a product to commit, and its plain folder names would hide much else. */
function inListingOrder(jobs: readonly Job[]): Job[] {
  const listed = jobs.filter(({ target }) => target.status !== "plugin");
  return FEATURE_NAMES.toReversed().flatMap((name) => listed.filter(({ feature }) => feature === name));
}

function destinationOf({ config }: Project, { target, feature }: Job): Destination {
  const own = asData(asData(config.targets)[target.id]);
  const chosen = asData(own[feature]).gitignoreDestination ?? own.gitignoreDestination;
  return (chosen ?? config.gitignoreDestination ?? "gitignore") as Destination;
}

function isListed(claim: Claim): boolean {
  if (isRooted(claim.path)) return false;
  return claim.gitignore ??
    (claim.personal || (!claim.importOnly && (claim.kind !== "shared" || Boolean(claim.dedicated))));
}

/** Lines that keep the entries from hiding a source, such as `.rulesync/rules/CLAUDE.md`. */
function exemptions({ disk, inputRoots, context }: Project, entries: readonly string[]): string[] {
  const generated = entries.filter((entry) => entry.startsWith("**/") && !/\.local\.\w+$/.test(entry));
  const roots = inputRoots.filter((root) =>
    isWithin(context.cwd, root) && root !== context.cwd && !root.endsWith(".local")
  );
  const lines = roots.flatMap((root) => {
    const sources = walk(disk.tree(root), "", ({ name, link }) => name !== CURATED && !link).map((path) =>
      `/${path}/`
    );
    const hides = (entry: string): boolean =>
      entry === `**/${nameOf(entry)}` && entry.endsWith(".md") ||
      sources.some((path) => path.includes(entry.slice(2).replace(/\/?$/, "/")));
    return generated.filter(hides).map((entry) => `!${disk.label(root)}/${entry}`);
  });
  return entries.length > 0 ? [...lines, `!${SOURCE_DIR}/.aiignore`] : [];
}

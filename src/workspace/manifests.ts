import { asData, asList, asStrings, asText, type Data, valueAt } from "../base/data.ts";
import type { Summary } from "./shapes.ts";

/** One package manager's way to declare a workspace and its packages. */
export interface Manager {
  id: Summary["packages"][number]["manager"];
  /** The files at the top that may list the members, when those are not `manifests`. */
  workspaceFiles?: readonly string[];
  manifests: readonly string[];
  /** Globs of folders; a leading `!` excludes. */
  members(workspace: Data): string[];
  name(manifest: Data): string | undefined;
  dependencies(manifest: Data): string[];
}

/** The arguments of each directive in `go.mod` or `go.work`, on one line or in a block. */
export function parseGoFile(text: string): Data {
  const directives = new Map<string, string[]>();
  let block: string | undefined;
  for (const line of text.split("\n")) {
    const words = Array.from(
      line.split("//")[0].matchAll(/"([^"]*)"|[()]|[^\s()]+/g),
      (word) => word[1] ?? word[0],
    );
    const [verb, argument] = block ? [block, ...words] : words;
    if (argument === "(" || argument === ")") block = words.includes(")") ? undefined : verb;
    else if (argument) directives.getOrInsert(verb, []).push(argument);
  }
  return Object.fromEntries(directives);
}

const listOr = (value: unknown, key: string): string[] => asStrings(asData(value)[key] ?? value);
const keysOf = (...tables: unknown[]): string[] => tables.flatMap((table) => Object.keys(asData(table)));
const valuesOf = (table: unknown): unknown[] => Object.values(asData(table));

function membersLessExcluded(workspace: unknown): string[] {
  const { members, exclude } = asData(workspace);
  return [...asStrings(members), ...asStrings(exclude).map((glob) => `!${glob}`)];
}

/** Python compares names without case, and takes `-`, `_` and `.` as one. */
const pythonName = (requirement: string): string =>
  /^[\w.-]*/.exec(requirement.trim())![0].toLowerCase().replace(/[-_.]+/g, "-");

const NODE = {
  manifests: ["package.json"],
  name: ({ name }: Data): string | undefined => asText(name),
  dependencies: (manifest: Data): string[] =>
    keysOf(
      manifest.dependencies,
      manifest.devDependencies,
      manifest.peerDependencies,
      manifest.optionalDependencies,
    ),
};

/** Where two claim one folder, the earlier has it. */
export const MANAGERS: readonly Manager[] = [
  {
    ...NODE,
    id: "pnpm",
    workspaceFiles: ["pnpm-workspace.yaml"],
    members: ({ packages }) => asStrings(packages),
  },
  {
    id: "deno",
    workspaceFiles: ["deno.json", "deno.jsonc"],
    manifests: ["deno.json", "deno.jsonc", "package.json"],
    members: ({ workspace }) => listOr(workspace, "members"),
    name: NODE.name,
    dependencies: (manifest) => [
      ...NODE.dependencies(manifest),
      ...asStrings(valuesOf(manifest.imports)).flatMap((from) =>
        /^(?:jsr|npm):\/?(@?[^@]+)/.exec(from)?.[1] ?? []
      ),
    ],
  },
  { ...NODE, id: "npm", members: ({ workspaces }) => listOr(workspaces, "packages") },
  {
    id: "cargo",
    manifests: ["Cargo.toml"],
    members: ({ workspace }) => membersLessExcluded(workspace),
    name: (manifest) => asText(valueAt(manifest, ["package", "name"])),
    dependencies: (manifest) =>
      [manifest, ...valuesOf(manifest.target).map(asData)]
        .flatMap((table) => [table.dependencies, table["dev-dependencies"], table["build-dependencies"]])
        .flatMap((table) => Object.entries(asData(table)))
        .map(([alias, spec]) => asText(asData(spec).package) ?? alias),
  },
  {
    id: "go",
    workspaceFiles: ["go.work", "go.mod"],
    manifests: ["go.mod"],
    members: ({ use }) => asStrings(use),
    name: ({ module }) => asStrings(module)[0],
    dependencies: ({ require }) => asStrings(require),
  },
  {
    id: "uv",
    manifests: ["pyproject.toml"],
    members: (manifest) => membersLessExcluded(valueAt(manifest, ["tool", "uv", "workspace"])),
    name: ({ project }) => asStrings(asData(project).name).map(pythonName)[0],
    dependencies: ({ project, "dependency-groups": groups }) =>
      asStrings([
        ...asList(asData(project).dependencies),
        ...[...valuesOf(asData(project)["optional-dependencies"]), ...valuesOf(groups)].flat(),
      ]).map(pythonName),
  },
];

import { spawnSync } from "node:child_process";
import { join } from "pathe";
import { words } from "../../src/features/name-lists.ts";
import { openSession, type Run, timeCommand } from "./measure.ts";
import { type Files, packageTrees, type Shape, sourceTree, writeFiles } from "./trees.ts";

export interface Workload {
  name: string;
  files(seed: number, scratch: string): Files;
  /** Commands that run once before it, untimed. */
  setup?: string[][];
  /** Each sample starts from a new copy of the project. */
  fresh?: boolean;
  /** A command line, or a measurement of its own. */
  work: string[] | ((run: Run) => Promise<number> | number);
  /** The reference has no such command, or would take minutes. */
  oursOnly?: boolean;
  /** It must read every file of the project, and need write none. */
  hasFloor?: boolean;
}

const FOUR = ["claudecode", "cursor", "copilot", "codexcli"];
/** What `*` stands for in the reference. Ours has more. */
const REFERENCE_TOOLS = words(`
  agentsmd agentsskills aiassistant amp antigravity-cli antigravity-ide augmentcode bob claudecode cline
  codebuddy codexcli commandcode continue copilot copilotcli cortexcode crush cursor deepagents devin dsh
  factorydroid goose grokcli hermesagent junie kilo kimi-code kiro kiro-cli kiro-ide musecode opencode pi pool
  qwencode reasonix replit roo rovodev tabnine takt vibe warp zcode zed zoocode
`);
const SMALL: Shape = { rules: 10, commands: 5, subagents: 3, skills: 5, targets: FOUR };
const LARGE: Shape = { rules: 1000, commands: 100, subagents: 50, skills: 200, targets: FOUR };
const WIDE: Shape = { rules: 20, commands: 10, subagents: 5, skills: 20, targets: REFERENCE_TOOLS };
const HUGE: Shape = { rules: 10_000, commands: 1000, subagents: 500, skills: 2000, targets: FOUR };

const tree = (shape: Shape) => (seed: number): Files => sourceTree(shape, seed);
const generated = [["generate"]];

function generating(name: string, shape: Shape, oursOnly = false): Workload[] {
  const common = { files: tree(shape), work: ["generate"], oursOnly };
  return [
    { ...common, name: `${name}: first run`, fresh: true },
    { ...common, name: `${name}: second run`, fresh: true, setup: generated, hasFloor: true },
    { ...common, name: `${name}: unchanged`, setup: generated, hasFloor: true },
  ];
}

function commands(name: string, shape: Shape): Workload[] {
  const files = tree(shape);
  return [
    { name: `${name}: --check`, files, setup: generated, work: ["generate", "--check"] },
    { name: `${name}: import`, files, setup: generated, work: ["import", "-t", "claudecode"] },
    {
      name: `${name}: convert`,
      files,
      setup: generated,
      fresh: true,
      work: ["convert", "--from", "claudecode", "--to", "opencode"],
    },
    { name: `${name}: doctor`, files, work: ["doctor"] },
    { name: `${name}: gitignore`, files, work: ["gitignore"] },
  ];
}

function warmCall(operation: string, more: (turn: number) => object): Workload {
  return {
    name: `MCP: warm ${operation}, 100 rules`,
    files: (seed) => ({
      ...sourceTree({ ...SMALL, rules: 99 }, seed),
      ".rulesync/rules/one.md": "---\ndescription: One\n---\nOne.\n",
    }),
    async work(run) {
      const session = await openSession(run);
      const samples: number[] = [];
      for (let turn = 0; turn < 21; turn++) {
        samples.push(await session.timeCall({ feature: "rule", operation, ...more(turn) }));
      }
      await session.close();
      return samples.slice(10).sort((a, b) => a - b)[5];
    },
  };
}

/** `generate` with nothing to do, through the other two front ends. */
function elsewhere(name: string, shape: Shape): Workload[] {
  const common = { files: tree(shape), setup: generated };
  return [{
    ...common,
    name: `${name}: unchanged, over MCP`,
    async work(run) {
      const session = await openSession(run);
      const time = await session.timeCall({ feature: "generate", operation: "run" });
      await session.close();
      return time;
    },
  }, {
    ...common,
    name: `${name}: unchanged, as a library`,
    work: ({ library: [runtime, module], ...run }) =>
      timeCommand({ ...run, program: [runtime] }, [
        "-e",
        `await (await import(${JSON.stringify(module)})).generate()`,
      ]),
  }];
}

/** A project whose one source is a local Git repository of 50 skills. */
function withSharedSkills(seed: number, scratch: string): Files {
  const cwd = join(scratch, "shared");
  const skills = Object.entries(sourceTree({ ...SMALL, skills: 50 }, seed)).filter(([path]) =>
    path.startsWith(".rulesync/skills/")
  );
  writeFiles(cwd, Object.fromEntries(skills.map(([path, text]) => [path.replace(".rulesync/", ""), text])));
  const identity = ["-c", "user.name=bench", "-c", "user.email=bench@example.com"];
  for (const args of [["init", "-b", "main"], ["add", "."], [...identity, "commit", "-m", "Add skills"]]) {
    spawnSync("git", args, { cwd });
  }
  return {
    ".rulesync/.keep": "",
    "rulesync.jsonc": JSON.stringify({ sources: [{ source: `file://${cwd}`, transport: "git" }] }),
  };
}

/** 50,000 files in 250 packages. */
function monorepo(seed: number): Files {
  const files = {
    ...sourceTree({ ...SMALL, rules: 100 }, seed),
    "package.json": '{ "workspaces": ["packages/*"] }',
  } as Files;
  for (let index = 0; index < 250; index++) {
    files[`packages/p${index}/package.json`] = `{ "name": "p${index}" }`;
    for (let file = 1; file < 200; file++) files[`packages/p${index}/src/m${file % 20}/f${file}.ts`] = "";
  }
  return files;
}

/** 4,000 path patterns that all overlap, since each starts and ends with a wildcard. */
function mixedPathRules(): Files {
  const actions = ["allow", "allow", "ask", "deny"];
  const read = Array.from({ length: 4000 }, (_, index) => [`**/part-${index}/**`, actions[index % 4]]);
  return {
    "rulesync.jsonc": JSON.stringify({ targets: ["claudecode"], features: ["permissions"] }),
    ".rulesync/permissions.jsonc": JSON.stringify({ permission: { read: Object.fromEntries(read) } }),
  };
}

const path = { targetPathFromCwd: ".rulesync/rules/one.md" };

export const WORKLOADS: Workload[] = [
  ...generating("small", SMALL),
  ...generating("large", LARGE),
  ...generating("48 tools", WIDE),
  ...generating("large x10", HUGE, true),
  ...[50, 200, 800].map((amount): Workload => ({
    name: `${amount} packages: second run`,
    fresh: true,
    files: (seed) => packageTrees(amount, FOUR, seed),
    setup: generated,
    work: ["generate"],
    oursOnly: true,
    hasFloor: true,
  })),
  {
    name: "MCP: handshake",
    files: tree(SMALL),
    async work(run) {
      const session = await openSession(run);
      await session.close();
      return session.handshake;
    },
  },
  warmCall("get", () => path),
  warmCall("put", (turn) => ({ ...path, frontmatter: { description: "One" }, body: `Turn ${turn}.` })),
  warmCall("list", () => ({})),
  ...elsewhere("small", SMALL),
  ...elsewhere("large", LARGE),
  ...commands("small", SMALL),
  ...commands("large", LARGE),
  {
    name: "permissions: 4,000 paths",
    files: mixedPathRules,
    fresh: true,
    work: ["generate"],
    oursOnly: true,
  },
  { name: "install: 50 skills", files: withSharedSkills, fresh: true, work: ["install"] },
  { name: "install: nothing to do", files: withSharedSkills, setup: [["install"]], work: ["install"] },
  { name: "analyze: 50,000 files", files: monorepo, setup: generated, work: ["analyze"], oursOnly: true },
];

export function sample({ work }: Workload, run: Run): Promise<number> | number {
  return Array.isArray(work) ? timeCommand(run, work) : work(run);
}

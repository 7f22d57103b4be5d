// Times us beside the reference, npm's rulesync, which is installed outside the checkout and run under Bun.
// deno task bench [--seed 1] [--runs 5] [--only <regex>] [--via binary|deno|node]
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { cpus, homedir, tmpdir } from "node:os";
import process from "node:process";
import { parseArgs } from "node:util";
import { join, resolve } from "pathe";
import { BUN_VERSION, bundle, compile } from "./build/bun.ts";
import { median, peakMemory, type Run, timeCommand } from "./bench/measure.ts";
import { writeFiles } from "./bench/trees.ts";
import { sample, type Workload, WORKLOADS } from "./bench/workloads.ts";

const { values: options } = parseArgs({
  options: {
    seed: { type: "string", default: "1" },
    runs: { type: "string", default: "5" },
    only: { type: "string", default: "" },
    via: { type: "string", default: "binary" },
  },
});

const OURS: Record<string, string[]> = {
  binary: [resolve("dist/rulesync")],
  deno: [process.execPath, "run", "-A", resolve("cli.ts")],
  node: ["node", resolve("dist/npm/cli.js")],
};

function installReference(): string[] {
  const cwd = join(homedir(), ".cache/rulesync-bench");
  const program = [join(cwd, "node_modules/.bin/bun"), join(cwd, "node_modules/rulesync/dist/cli/index.js")];
  if (program.every((path) => existsSync(path))) return program;
  mkdirSync(cwd, { recursive: true });
  writeFileSync(join(cwd, "package.json"), '{ "private": true }\n');
  const { status } = spawnSync("npm", [
    "install",
    "--loglevel=error",
    "rulesync@17.0.0",
    `bun@${BUN_VERSION}`,
  ], {
    cwd,
    stdio: ["ignore", 2, 2],
  });
  if (status !== 0) throw new Error("The reference could not be installed");
  return program;
}

async function floorProgram(): Promise<string[]> {
  const source = resolve("scripts/bench/floor.ts");
  if (options.via === "binary") {
    await compile("dist/floor", [], source);
    return [resolve("dist/floor")];
  }
  // Node would spend longer on stripping its types than on running it.
  await bundle([source, "--target=node", "--outfile=dist/floor.mjs"]);
  return [...OURS[options.via].slice(0, -1), resolve("dist/floor.mjs")];
}

interface Figures {
  time: number;
  memory?: number;
  floor?: number;
}

async function measure(workload: Workload, programs: string[][]): Promise<Figures[]> {
  const scratch = mkdtempSync(join(tmpdir(), "rulesync-bench-"));
  const files = workload.files(Number(options.seed), scratch);
  const prepare = (program: string[]): Run => {
    const [cwd, HOME] = [mkdtempSync(join(scratch, "project-")), mkdtempSync(join(scratch, "home-"))];
    // Each runtime keeps its own cache between samples, as it would for a user.
    const caches = {
      DENO_DIR: process.env.DENO_DIR ?? join(homedir(), ".cache/deno"),
      BUN_RUNTIME_TRANSPILER_CACHE_PATH: join(scratch, "cache"),
    };
    const module = program === reference ? join(program[1], "../../index.js") : resolve("dist/npm/mod.js");
    const run = {
      program,
      library: [reference[0], module],
      cwd,
      env: { PATH: process.env.PATH!, HOME, TMPDIR: scratch, ...caches },
    };
    writeFiles(cwd, files);
    for (const args of workload.setup ?? []) timeCommand(run, args);
    return run;
  };
  try {
    const kept = programs.map((program) => workload.fresh ? undefined : prepare(program));
    const next = (index: number): Run => kept[index] ?? prepare(programs[index]);
    const samples = programs.map((): number[] => []);
    const floors: number[] = [];
    // In turns, so that a busy moment slows both. The first turn warms the caches and is not counted.
    for (let turn = 0; turn <= Number(options.runs); turn++) {
      for (const index of programs.keys()) {
        const run = next(index);
        samples[index].push(await sample(workload, run));
        if (workload.hasFloor && index === 0) floors.push(timeCommand({ ...run, program: floor }, []));
      }
    }
    const { work } = workload;
    return samples.map((times, index) => ({
      time: median(times.slice(1)),
      floor: median(floors.slice(1)),
      memory: Array.isArray(work) ? peakMemory(next(index), work) : undefined,
    }));
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

const reference = installReference();
const floor = await floorProgram();
const figure = (value?: number): string => value?.toFixed(value < 20 ? 1 : 0) ?? "";
console.log(
  `${cpus().length} x ${
    cpus()[0].model
  }; seed ${options.seed}, median of ${options.runs}, via ${options.via}\n`,
);
console.log(
  "| Workload | Ours, ms | Floor, ms | Reference, ms | Ratio | Ours, MiB | Reference, MiB |\n| --- | --: | --: | --: | --: | --: | --: |",
);
for (const workload of WORKLOADS.filter(({ name }) => new RegExp(options.only).test(name))) {
  const [ours, theirs] = await measure(
    workload,
    workload.oursOnly ? [OURS[options.via]] : [OURS[options.via], reference],
  );
  const ratio = theirs ? `${(theirs.time / ours.time).toFixed(1)}x` : "";
  console.log(
    `| ${
      [
        workload.name,
        figure(ours.time),
        figure(ours.floor),
        figure(theirs?.time),
        ratio,
        figure(ours.memory),
        figure(theirs?.memory),
      ].join(" | ")
    } |`,
  );
}

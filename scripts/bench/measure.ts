import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, rmSync } from "node:fs";
import { createInterface } from "node:readline";
import { join } from "pathe";

/** A command line, with the project and environment that it runs in. */
export interface Run {
  program: string[];
  /** The same product as a library: a runtime and a module. */
  library: string[];
  cwd: string;
  env: Record<string, string>;
}

export function median(samples: number[]): number {
  return samples.toSorted((a, b) => a - b)[samples.length >> 1];
}

/** Milliseconds from start to exit. A run that fails is not a result. */
export function timeCommand({ program, cwd, env }: Omit<Run, "library">, args: string[]): number {
  const start = performance.now();
  const { status, stderr } = spawnSync(program[0], [...program.slice(1), ...args], {
    cwd,
    env,
    stdio: ["ignore", "ignore", "pipe"],
    maxBuffer: 1 << 28,
  });
  const elapsed = performance.now() - start;
  if (status !== 0) {
    throw new Error(`${program.at(-1)} ${args.join(" ")} exited ${status}: ${String(stderr).slice(-600)}`);
  }
  return elapsed;
}

/** Peak resident memory in MiB, from GNU time; `undefined` where that is not installed. */
export function peakMemory(run: Run, args: string[]): number | undefined {
  if (spawnSync("time", ["--version"]).status !== 0) return undefined;
  const report = join(run.env.HOME, "peak");
  timeCommand({ ...run, program: ["time", "-f", "%M", "-o", report, ...run.program] }, args);
  const kibibytes = Number(readFileSync(report, "utf8"));
  rmSync(report);
  return kibibytes / 1024;
}

export interface Session {
  /** From the start of the process to the answer to `tools/list`. */
  handshake: number;
  timeCall(args: Record<string, unknown>): Promise<number>;
  close(): Promise<void>;
}

/** A bare JSON-RPC client, so that a client library's own cost is not counted. */
export async function openSession({ program, cwd, env }: Run): Promise<Session> {
  const start = performance.now();
  const server = spawn(program[0], [...program.slice(1), "mcp"], {
    cwd,
    env,
    stdio: ["pipe", "pipe", "ignore"],
  });
  const lines = createInterface({ input: server.stdout })[Symbol.asyncIterator]();
  const send = (message: object): boolean =>
    server.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  let id = 0;
  const request = async (method: string, params: object): Promise<number> => {
    id++;
    send({ id, method, params });
    for (let line = await lines.next(); !line.done; line = await lines.next()) {
      const answered = performance.now();
      const message = line.value.startsWith("{") ? JSON.parse(line.value) : {};
      if (message.id !== id) continue;
      if (message.error || message.result.isError) throw new Error(line.value);
      return answered;
    }
    throw new Error("The server closed its output");
  };
  await request("initialize", {
    protocolVersion: "2025-06-18",
    capabilities: {},
    clientInfo: { name: "bench", version: "1" },
  });
  send({ method: "notifications/initialized" });
  return {
    handshake: await request("tools/list", {}) - start,
    async timeCall(args) {
      const asked = performance.now();
      return await request("tools/call", { name: "rulesyncTool", arguments: args }) - asked;
    },
    async close() {
      server.kill("SIGKILL");
      await once(server, "exit");
    },
  };
}

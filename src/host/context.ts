import process from "node:process";
import { fromSystem } from "../base/paths.ts";
import { homeFolder, variable } from "./probes.ts";

/** What one run knows of the machine, and where its diagnostics go. Nothing below a front end prints. */
export interface Context {
  /** Absolute, with `/`. */
  cwd: string;
  home(): string;
  os: string;
  env(name: string): string | undefined;
  warn(message: string): void;
  /** Set under MCP: real folders that no path option, configured root or link may leave. */
  boundary?: readonly string[];
  signal?: AbortSignal;
  /** Tells the CLI how much the config wants printed. */
  configure?(display: { verbose?: boolean; silent?: boolean }): void;
  /** Says at once why the run has paused. Without it, that becomes a warning. */
  announce?(text: string): void;
  /** Set on a terminal: replaces the one line of progress. */
  progress?(text: string): void;
  /** Set on a terminal: asks a question and gives the typed line. */
  ask?(question: string): Promise<string>;
}

/** A context for the running process. It collects each distinct warning once. */
export function createContext(overrides: Partial<Context> = {}): Context & { warnings: Set<string> } {
  const warnings = new Set<string>();
  const env = overrides.env ?? ((name: string): string | undefined => variable(name) || undefined);
  return {
    cwd: fromSystem(process.cwd()),
    home: () => fromSystem(env(process.platform === "win32" ? "USERPROFILE" : "HOME") ?? homeFolder("")),
    os: process.platform,
    env,
    warn: (message) => void warnings.add(message),
    warnings,
    ...overrides,
  };
}

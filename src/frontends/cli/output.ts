import { messageOf, RulesyncError } from "../../base/errors.ts";
import { VERSION } from "../../base/version.ts";
import type { Context } from "../../host/context.ts";
import { isTerminal, print, type Stream } from "../../host/terminal.ts";
import type { Failure, Operation, Outcome, Style } from "../../operations/operation.ts";
import { capWarnings } from "../../operations/warnings.ts";

export interface Display {
  json?: boolean;
  verbose?: boolean;
  silent?: boolean;
}

const CODES = {
  bold: [1, 22],
  dim: [2, 22],
  red: [31, 39],
  green: [32, 39],
  yellow: [33, 39],
  cyan: [36, 39],
};

export async function styleFor(stream: Stream, { env }: Context): Promise<Style> {
  const isColored = !env("NO_COLOR") && env("TERM") !== "dumb" && await isTerminal(stream);
  return Object.fromEntries(
    Object.entries(CODES).map((
      [name, [on, off]],
    ) => [name, (text: string) => isColored ? `\x1b[${on}m${text}\x1b[${off}m` : text]),
  ) as Style;
}

export function failureOf(error: unknown): Failure {
  const { code = "UNKNOWN_ERROR", exitCode, details } = error instanceof RulesyncError
    ? error.options
    : {} as RulesyncError["options"];
  return { code, message: messageOf(error), exitCode, details };
}

/** File names and remote text must not be able to drive the terminal. */
export function inert(text: string): string {
  return text.replace(
    /[^\P{Cc}\n\t]/gu,
    (control) => `\\x${control.charCodeAt(0).toString(16).padStart(2, "0")}`,
  );
}

/** Prints a run's warnings and its result or failure, and gives the exit code. */
export async function present(
  operation: Pick<Operation, "name" | "view">,
  outcome: Partial<Outcome<unknown>>,
  context: Context & { warnings: Set<string> },
  { json, verbose = false, silent }: Display,
): Promise<number> {
  const { data, failure } = outcome;
  const warnings = silent ? [] : [...context.warnings];
  context.warnings.clear();
  if (json) {
    printJson(operation.name, outcome, warnings);
  } else {
    const repeated = new Set(silent ? [] : outcome.repeatedWarnings?.());
    await complain("warning", warnings.filter((warning) => verbose || !repeated.has(warning)), context);
    if (!silent && data !== undefined) await printResult(operation, outcome, context, verbose);
    if (failure) await complain("error", [failure.message], context);
  }
  return failure ? failure.exitCode ?? 1 : 0;
}

function printJson(command: string, { data, failure }: Partial<Outcome<unknown>>, warnings: string[]): void {
  const head = {
    success: !failure,
    timestamp: new Date().toISOString(),
    command,
    version: VERSION,
    warnings: capWarnings(warnings),
  };
  const body = failure
    ? { error: { code: failure.code, message: failure.message, details: failure.details } }
    : { data };
  print(failure ? 2 : 1, `${JSON.stringify({ ...head, ...body }, null, 2)}\n`);
}

async function complain(
  kind: "warning" | "error",
  messages: readonly string[],
  context: Context,
): Promise<void> {
  if (messages.length === 0) return;
  const style = await styleFor(2, context);
  const label = (kind === "error" ? style.red : style.yellow)(`${kind}:`);
  print(2, messages.map((message) => `${label} ${inert(message)}\n`).join(""));
}

async function printResult(
  operation: Pick<Operation, "view">,
  { data, message, failure }: Partial<Outcome<unknown>>,
  context: Context,
  verbose: boolean,
): Promise<void> {
  const style = await styleFor(1, context);
  const view = operation.view?.(data, style, { verbose });
  const lines = [
    view && await isTerminal(1) ? inert(view).replace(/\\x1b(?=\[\d+m)/g, "\x1b") : view,
    message && (failure ? String : style.green)(inert(message)),
  ];
  print(1, lines.filter(Boolean).map((line) => `${line}\n`).join(""));
}

import type { Position, RulesyncError } from "../../base/errors.ts";

export type Severity = "error" | "warning" | "info";

export interface Diagnostic {
  severity: Severity;
  code: string;
  file: string;
  message: string;
  hint?: string;
  line?: number;
  column?: number;
}

export function diagnosticOf(
  { reason, options }: RulesyncError,
  code: string,
  fallbackFile: string,
): Diagnostic {
  const { file = fallbackFile, line, column, hint = "Fix the file, and run again" } = options;
  return { severity: "error", code, file, message: reason, hint, line, column };
}

export function sourceWarning(
  file: string,
  { line, column }: Partial<Position>,
  { code, reason, hint }: { code: string; reason: string; hint: string },
): Diagnostic {
  return { severity: "warning", code: `source/${code}`, file, message: reason, hint, line, column };
}

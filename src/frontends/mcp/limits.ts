import { RulesyncError } from "../../base/errors.ts";

export const MOST_SECONDS = 120;

/** Runs `work` until it ends, is cancelled or runs out of time. An aborted run writes nothing more. */
export async function withDeadline<T>(
  work: (signal: AbortSignal) => Promise<T>,
  cancelled: AbortSignal,
  seconds: number = MOST_SECONDS,
): Promise<T> {
  const controller = new AbortController();
  const cancel = (): void =>
    controller.abort(new RulesyncError("The call was cancelled", { code: "CANCELLED" }));
  const timer = setTimeout(
    () => controller.abort(new RulesyncError(`The call took longer than ${seconds} s`, { code: "TIMEOUT" })),
    seconds * 1000,
  );
  cancelled.addEventListener("abort", cancel);
  if (cancelled.aborted) cancel();
  try {
    controller.signal.throwIfAborted();
    const aborted = new Promise<never>((_, reject) =>
      controller.signal.addEventListener("abort", () => reject(controller.signal.reason))
    );
    return await Promise.race([work(controller.signal), aborted]);
  } finally {
    clearTimeout(timer);
    cancelled.removeEventListener("abort", cancel);
  }
}

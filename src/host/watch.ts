import { type FSWatcher, watch } from "node:fs";
import process from "node:process";

const QUIET_MS = 60;

/** A folder, and which names in it matter. */
export interface Watched {
  dir: string;
  matters(name: string): boolean;
}

/**
 * Calls `run` now and after each burst of changes, until the process is interrupted. `survey` is asked
 * again before each run, so that new folders are watched too. A change during a run causes one more.
 */
export async function watchFolders(survey: () => Watched[], run: () => Promise<unknown>): Promise<void> {
  let watchers: FSWatcher[] = [];
  let timer: ReturnType<typeof setTimeout> | undefined;
  let [isDue, isStopped] = [true, false];
  let wake = (): void => {};
  const stop = (): void => {
    isStopped = true;
    wake();
  };
  const changed = (): void => {
    clearTimeout(timer);
    timer = setTimeout(() => {
      isDue = true;
      wake();
    }, QUIET_MS);
  };
  for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, stop);
  while (!isStopped) {
    const woken = Promise.withResolvers<void>();
    wake = woken.resolve;
    if (!isDue) await woken.promise;
    if (isStopped) break;
    isDue = false;
    for (const watcher of watchers) watcher.close();
    watchers = survey().flatMap(({ dir, matters }) => {
      try {
        return watch(dir, (_event, name) => (!name || matters(name)) && changed()).on("error", changed);
      } catch {
        // The folder went away, which the watcher of its parent reports.
        return [];
      }
    });
    await run();
  }
  clearTimeout(timer);
  for (const watcher of watchers) watcher.close();
}

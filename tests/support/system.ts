export const IS_WINDOWS = Deno.build.os === "windows";

/** For a test that needs file modes, signals, a terminal or a POSIX shell. */
export const POSIX_ONLY = { ignore: IS_WINDOWS };

import * as v from "valibot";

const text = v.pipe(v.string(), v.nonEmpty("It cannot be empty"));

const ignoreEntry = v.union([
  text,
  v.strictObject({ code: text, path: v.optional(text) }),
  v.strictObject({ path: text }),
]);

/** The config's `doctor`. */
export const doctorSchema = v.strictObject({ ignore: v.optional(v.array(ignoreEntry)) });

/** A code, or a code and a path of which either may be left out. */
export type IgnoreEntry = string | { code?: string; path?: string };

/** Ways of spelling a call that several tools share. */

export const call = (name, input) => ({ name, input });

const patch = (...lines) => call("apply_patch", ["*** Begin Patch", ...lines, "*** End Patch"].join("\n"));

export const PATCH_CALLS = {
  write: (path, content) => patch(`*** Add File: ${path}`, `+${content}`),
  edit: (path, before, after) => patch(`*** Update File: ${path}`, "@@", `-${before}`, `+${after}`),
};

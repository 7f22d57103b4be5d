import { staysUnread } from "./path-denies.ts";
import { ignored, IN_PROJECT, marked } from "./sources.ts";

const ignoring = (lines, name) => ({
  ...staysUnread(name),
  in: IN_PROJECT,
  files: (run) => ({ ...ignored(...run.sound ? lines : ["*.bak"]), ...marked(run, ["public.txt", name]) }),
});

export default {
  "An ignored file stays unread": ignoring(["*.hush"], "deep/down/a.hush"),
  "A later line beats an earlier `!`": ignoring(["!late.quiet", "*.quiet"], "late.quiet"),
};

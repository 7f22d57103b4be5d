// Where the shared layout puts what several tools load.

/** The root file that most tools can load. */
export const SHARED_ROOT = "AGENTS.md";

/** The folder of the rules that it only lists. */
export const SHARED_RULES = ".agents/memories";

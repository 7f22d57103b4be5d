import { PATCH_CALLS } from "../calls.ts";
import copilot from "./copilotcli.ts";

/** A GPT model gets `apply_patch` in place of `create` and `edit`. */
export default {
  ...copilot,
  name: "Copilot CLI with a GPT model",
  env: { ...copilot.env, COPILOT_MODEL: "gpt-5.5", COPILOT_PROVIDER_WIRE_API: "responses" },
  calls: { ...copilot.calls, ...PATCH_CALLS },
  only: ["hooks", "path-denies", "path-forms", "agents"],
};

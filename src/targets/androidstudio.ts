import { defineTarget } from "./kit.ts";
import agentsskills from "./agentsskills.ts";

export default defineTarget({
  id: "androidstudio",
  name: "Android Studio",
  dir: ".android-studio",
  skills: { ...agentsskills.skills, dir: "{dir}/skills" },
  ignore: { file: ".aiexclude", global: false },
});

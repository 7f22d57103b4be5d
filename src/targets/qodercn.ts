import { defineTarget } from "./kit.ts";
import qoder from "./qoder.ts";

export default defineTarget({
  ...qoder,
  id: "qodercn",
  name: "Qoder CN",
  block: "qoder",
  dir: { project: ".qoder", global: ".qoder-cn" },
  ignore: undefined,
});

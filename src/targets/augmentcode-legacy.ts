import { defineTarget } from "./kit.ts";
import augmentcode from "./augmentcode.ts";

export default defineTarget({
  id: "augmentcode-legacy",
  name: "AugmentCode (legacy layout)",
  block: augmentcode.id,
  status: "legacy",
  dir: { project: ".augment" },
  loading: { ...augmentcode.loading, loadsAll: true },
  rules: { root: ".augment-guidelines", folder: "{dir}/rules", list: {}, describes: "none" },
});

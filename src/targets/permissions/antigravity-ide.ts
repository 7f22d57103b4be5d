import { antigravityPermissions } from "./antigravity.ts";
import type { Support } from "../../features/adapter.ts";

export const permissions: Support<"permissions"> = (at) =>
  at.global ? undefined : antigravityPermissions(at, { path: ".antigravity/settings.json" });

import { defineTarget } from "./kit.ts";

export default defineTarget({ id: "firebender", name: "Firebender", status: "shut down" });

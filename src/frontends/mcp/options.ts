import type { Field } from "../../operations/operation.ts";

export interface ServerOptions {
  cwd?: string;
  profile?: string;
  readOnly?: boolean;
  allowPath?: string[];
}

export const PROFILES: readonly string[] = ["default", "workspace"];

/** The flags of `rulesync mcp`. */
export const SERVER_FIELDS: readonly Field[] = [
  {
    name: "cwd",
    type: "string",
    path: true,
    required: false,
    description: "The project's folder, if the server does not start in it",
  },
  {
    name: "profile",
    type: "picklist",
    choices: PROFILES,
    required: false,
    description: "One tool for everything, or typed tools that only read",
  },
  { name: "readOnly", type: "boolean", required: false, description: "Offer only what writes nothing" },
  {
    name: "allowPath",
    type: "array",
    variadic: true,
    required: false,
    description: "Folders outside the project that links and paths may lead to",
  },
];

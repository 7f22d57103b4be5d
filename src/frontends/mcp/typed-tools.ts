import * as v from "valibot";
import { doctor } from "../../operations/authoring/doctor.ts";
import type { Operation } from "../../operations/operation.ts";
import { init } from "../../operations/sync/init.ts";
import { commandsList } from "../../operations/workspace/commands.ts";
import { analyze, graph, health, summary } from "../../operations/workspace/insight.ts";
import {
  scaffold,
  templatesList,
  templatesMatrix,
  templatesShow,
} from "../../operations/workspace/templates.ts";
import type { WorkspaceToolName } from "../schemas.ts";

export interface TypedTool {
  operation: Operation;
  /** For an operation that declares no output. Only what this names is sent. */
  output?: v.GenericSchema;
  /** A required argument that the user is asked for when a call lacks it. */
  asksFor?: string;
}

const paths = v.array(v.string());

export const TYPED_TOOLS: Readonly<Record<Exclude<WorkspaceToolName, "read_more">, TypedTool>> = {
  workspace_summary: { operation: summary },
  workspace_graph: { operation: graph },
  workspace_health: { operation: health },
  analyze: { operation: analyze },
  templates_list: { operation: templatesList },
  templates_show: { operation: templatesShow },
  templates_matrix: { operation: templatesMatrix },
  doctor: { operation: doctor },
  commands_list: { operation: commandsList },
  workspace_create: { operation: init, output: v.object({ created: paths, skipped: paths, adopted: paths }) },
  scaffold_service: { operation: scaffold, asksFor: "name" },
};

/** The one tool that is no operation: it reads what the server kept. */
export const READ_MORE = {
  summary: 'The rest of a field that was cut, by its "more" number in "truncated"',
  input: v.strictObject({ more: v.number() }),
  output: v.object({ rest: v.unknown() }),
};

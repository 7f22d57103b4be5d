import type { Resource } from "@modelcontextprotocol/server";
import type * as v from "valibot";
import { asData } from "../../base/data.ts";
import { invoke } from "../../operations/invoke.ts";
import type { Operation } from "../../operations/operation.ts";
import { commandsList } from "../../operations/workspace/commands.ts";
import { graph, health, summary } from "../../operations/workspace/insight.ts";
import { scorecardShape } from "../../workspace/shapes.ts";
import { envelopeSchema } from "../schemas.ts";
import { failed, succeeded } from "./envelope.ts";
import { checkProject } from "./folders.ts";
import type { Callable } from "./tool.ts";

export const JSON_TYPE = "application/json";

interface Part {
  key: string;
  description: string;
  shape: v.GenericSchema;
}

function resource(path: string, operation: Operation, part?: Part): Callable & { listing: Resource } {
  return {
    listing: {
      uri: `rulesync://${path}`,
      name: path.replace("/", "-"),
      description: part?.description ?? operation.summary,
      mimeType: JSON_TYPE,
    },
    async call(_args, { context, hasProject }) {
      checkProject(hasProject, false, context);
      const { data } = await invoke(operation, {}, context);
      const schema = envelopeSchema(part?.shape ?? operation.output!);
      return succeeded(schema, part ? asData(data)[part.key] : data, context.warnings);
    },
    fail: failed,
  };
}

export const RESOURCES: readonly (Callable & { listing: Resource })[] = [
  resource("workspace/summary", summary),
  resource("workspace/graph", graph),
  resource("workspace/health", health),
  resource("scorecard", health, {
    key: "scorecard",
    description: "The project's score out of 100, with the points of each check",
    shape: scorecardShape,
  }),
  resource("contracts/commands", commandsList),
];

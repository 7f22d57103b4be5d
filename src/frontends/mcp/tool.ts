import type { ElicitRequestFormParams, Tool } from "@modelcontextprotocol/server";
import type { Data } from "../../base/data.ts";
import type { Context } from "../../host/context.ts";
import type { Overflow } from "./overflow.ts";

export interface Answer {
  body: Data;
  isError?: boolean;
}

/** What one call has besides its arguments. */
export interface Call {
  context: Context & { warnings: Set<string> };
  hasProject: boolean;
  /** The host's answer to `question`, if it could be asked. */
  userAnswer: unknown;
  overflow: Overflow;
}

/** What a tool and a resource have in common. */
export interface Callable {
  definition?: Tool;
  /** What the user must be asked before this call can run. */
  question?(args: Data): ElicitRequestFormParams | undefined;
  call(args: Data, call: Call): Promise<Answer>;
  /** The answer when a call throws or runs out of time. */
  fail(error: unknown, warnings: Iterable<string>): Answer;
}

/** One tool of a profile. */
export interface ServedTool extends Callable {
  definition: Tool;
  /** How to ask for the rest of a result that was cut. */
  moreHint: string;
}

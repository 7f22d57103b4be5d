import type { CallToolResult, InputRequests, InputRequiredResult } from "@modelcontextprotocol/server";
import type { Data } from "../../base/data.ts";
import { createContext } from "../../host/context.ts";
import type { Folders } from "./folders.ts";
import { withDeadline } from "./limits.ts";
import { Overflow } from "./overflow.ts";
import type { Host } from "./questions.ts";
import type { Answer, Callable, ServedTool } from "./tool.ts";

type Served = Callable & Pick<ServedTool, "moreHint">;

/** An error may quote its input, which may be of any size. */
const MOST_ERROR_CHARACTERS = 8000;

/** Runs one call at a time, in the order received, so that each sees all that the earlier ones wrote. */
export class Calls {
  readonly #folders: Folders;
  readonly #overflow = new Overflow();
  #queue: Promise<unknown> = Promise.resolve();

  constructor(folders: Folders) {
    this.#folders = folders;
  }

  /** It never throws: a failure is an answer too. */
  async run(tool: Served, args: Data, host: Host): Promise<CallToolResult | InputRequiredResult> {
    const questions = this.#questionsFor(tool, args, host);
    const retry = host.retryFor(questions);
    if (retry) return retry;
    const answers = host.answers(questions);
    // The host may need our other tools to answer for the user, so that call gives up its place.
    if (questions.user) await answers;
    const answered = this.#queue.then(async () => this.#answer(tool, args, await answers, host.cancelled));
    this.#queue = answered;
    const { body: whole, isError } = await answered;
    const { body, text } = this.#overflow.fit(whole, tool.moreHint);
    return {
      content: [{ type: "text", text }],
      structuredContent: tool.definition?.outputSchema ? body : undefined,
      isError: isError || undefined,
    };
  }

  #questionsFor(tool: Callable, args: Data, { capabilities }: Host): InputRequests {
    const questions: InputRequests = {};
    if (capabilities.roots && this.#folders.needsRoots) questions.roots = { method: "roots/list" };
    const params = capabilities.elicitation ? tool.question?.(args) : undefined;
    if (params) questions.user = { method: "elicitation/create", params };
    return questions;
  }

  async #answer(tool: Callable, args: Data, { roots, user }: Data, cancelled: AbortSignal): Promise<Answer> {
    let warnings: Iterable<string> = [];
    try {
      return await withDeadline((signal) => {
        const { hasProject, ...place } = this.#folders.placeFor(roots);
        const context = createContext({ ...place, signal });
        warnings = context.warnings;
        return tool.call(args, { context, hasProject, userAnswer: user, overflow: this.#overflow });
      }, cancelled);
    } catch (error) {
      if (error instanceof Error) error.message = error.message.slice(0, MOST_ERROR_CHARACTERS);
      return tool.fail(error, warnings);
    }
  }
}

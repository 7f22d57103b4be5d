import {
  CLIENT_CAPABILITIES_META_KEY,
  type InputRequests,
  inputRequired,
  type InputRequiredResult,
  type Server,
  type ServerContext,
} from "@modelcontextprotocol/server";
import { asData, type Data } from "../../base/data.ts";
import { MOST_SECONDS } from "./limits.ts";

/** The host, as one request sees it. */
export interface Host {
  capabilities: Data;
  cancelled: AbortSignal;
  /** The result that makes the host repeat its request with the answers, if that is how it must be asked. */
  retryFor(questions: InputRequests): InputRequiredResult | undefined;
  /** Each answer, under its question's key. One that could not be had is absent. */
  answers(questions: InputRequests): Promise<Data>;
}

/** Since revision 2026-07-28 a server sends no request: its questions travel in a result. */
export function hostOf(server: Server, { mcpReq }: ServerContext, isModern: boolean): Host {
  const cancelled = mcpReq.signal;
  if (isModern) {
    return {
      capabilities: asData(asData(mcpReq.envelope)[CLIENT_CAPABILITIES_META_KEY]),
      cancelled,
      retryFor(inputRequests) {
        const mustAsk = Object.keys(inputRequests).length > 0 && !mcpReq.inputResponses;
        return mustAsk ? inputRequired({ inputRequests }) : undefined;
      },
      answers: () => Promise.resolve(asData(mcpReq.inputResponses)),
    };
  }
  return {
    capabilities: asData(server.getClientCapabilities()),
    cancelled,
    retryFor: () => undefined,
    async answers(questions) {
      const answers: Data = {};
      for (const [key, question] of Object.entries(questions)) {
        const options = { signal: cancelled, timeout: MOST_SECONDS * 1000 };
        answers[key] = await mcpReq.send(question, options).catch(() => undefined);
      }
      return answers;
    },
  };
}

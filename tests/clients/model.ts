import { setTimeout } from "node:timers/promises";
import { protocolAt } from "./protocols.ts";

const MOST_WAIT_MILLISECONDS = 30_000;

/** A fixed list of tool calls. The ids in a request tell how far its conversation has come. */
class Script {
  /** How many calls were handed out. */
  given = 0;
  /** A conversation has come back with the result of the last call. */
  isPlayedOut = false;
  #first = 0;

  constructor(name, calls) {
    this.calls = calls;
    this.idOf = (step) => `call_${name}_${step}_`;
  }

  /** A new conversation goes on after the call that ended the last one. */
  resume() {
    this.#first = this.given;
  }

  #answeredIn(body) {
    return this.calls.findLastIndex((_, step) => body.includes(this.idOf(step))) + 1;
  }

  isUnderWayIn(body) {
    return this.#answeredIn(body) > 0;
  }

  next(body) {
    const step = Math.max(this.#answeredIn(body), this.#first);
    this.given = Math.max(this.given, Math.min(step + 1, this.calls.length));
    if (step === this.calls.length) this.isPlayedOut = true;
    return [this.calls[step], this.idOf(step)];
  }
}

/** A model that makes the given calls. `subagents` maps a text in a subagent's prompt to that agent's calls. */
export function scriptedModel(calls, subagents = {}) {
  const main = new Script("step", calls);
  const others = Object.entries(subagents).map(([mark, own], at) => ({
    mark,
    script: new Script(`agent${at}`, own),
  }));
  const scriptFor = (body) => others.find(({ mark }) => body.includes(mark))?.script ?? main;

  /** A tool that starts a subagent in the background would end it with the main conversation. */
  async function waitForSubagents() {
    const deadline = Date.now() + MOST_WAIT_MILLISECONDS;
    while (Date.now() < deadline && !others.every(({ script }) => script.isPlayedOut)) await setTimeout(100);
  }

  async function answer({ method, path, body }) {
    // Letta Code takes only a model that its provider lists.
    if (path.endsWith("/api/v0/models")) return Response.json({ data: [{ id: "mock", type: "llm" }] });
    const protocol = protocolAt(path);
    if (method !== "POST" || !protocol) return new Response(null, { status: 404 });
    // A request without tools is an aside, such as asking for a title.
    const isAside = !JSON.parse(body).tools?.length;
    const script = isAside ? undefined : scriptFor(body);
    if (script?.calls[script.given - 1]?.startsSubagent) await waitForSubagents();
    const [call, id] = script?.next(body) ?? [undefined, "aside"];
    return new Response(protocol(call, id).join(""), { headers: { "content-type": "text/event-stream" } });
  }
  return { script: main, answer };
}

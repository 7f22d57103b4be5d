/** One answer of the model, a tool call or its last words, in each protocol that the tools speak. */

const LAST_WORDS = "All steps are done.";

const named = (events) => events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`);

function chatCompletion(call, id) {
  const delta = call
    ? {
      tool_calls: [{
        index: 0,
        id,
        type: "function",
        function: { name: call.name, arguments: JSON.stringify(call.input) },
      }],
    }
    : { content: LAST_WORDS };
  const chunk = (choice) => ({
    id,
    object: "chat.completion.chunk",
    created: 1,
    model: "mock",
    choices: [{ index: 0, ...choice }],
  });
  return [
    chunk({ delta: { role: "assistant", ...delta }, finish_reason: null }),
    chunk({ delta: {}, finish_reason: call ? "tool_calls" : "stop" }),
  ].map((data) => `data: ${JSON.stringify(data)}\n\n`).concat("data: [DONE]\n\n");
}

function anthropicMessage(call, id) {
  const usage = { input_tokens: 1, output_tokens: 1 };
  const [content_block, delta] = call
    ? [{ type: "tool_use", id, name: call.name, input: {} }, {
      type: "input_json_delta",
      partial_json: JSON.stringify(call.input),
    }]
    : [{ type: "text", text: "" }, { type: "text_delta", text: LAST_WORDS }];
  return named([
    {
      type: "message_start",
      message: { id: `msg_${id}`, type: "message", role: "assistant", model: "mock", content: [], usage },
    },
    { type: "content_block_start", index: 0, content_block },
    { type: "content_block_delta", index: 0, delta },
    { type: "content_block_stop", index: 0 },
    { type: "message_delta", delta: { stop_reason: call ? "tool_use" : "end_turn" }, usage },
    { type: "message_stop" },
  ]);
}

function responseItem(call, call_id) {
  if (!call) {
    return { type: "message", role: "assistant", content: [{ type: "output_text", text: LAST_WORDS }] };
  }
  const { name, namespace, input } = call;
  if (name === "tool_search") {
    return { type: "tool_search_call", call_id, execution: "client", arguments: input };
  }
  if (typeof input === "string") return { type: "custom_tool_call", call_id, name, input };
  return { type: "function_call", call_id, namespace, name, arguments: JSON.stringify(input) };
}

function openaiResponse(call, id) {
  const item = responseItem(call, id);
  return named([
    { type: "response.created", response: { id } },
    { type: "response.output_item.done", output_index: 0, item },
    { type: "response.completed", response: { id, status: "completed", output: [item] } },
  ]);
}

function geminiContent(call, id) {
  const part = call ? { functionCall: { id, name: call.name, args: call.input } } : { text: LAST_WORDS };
  const candidate = { content: { role: "model", parts: [part] }, finishReason: "STOP" };
  return [`data: ${JSON.stringify({ candidates: [candidate] })}\n\n`];
}

const BY_ENDING = {
  "/chat/completions": chatCompletion,
  "/messages": anthropicMessage,
  "/responses": openaiResponse,
  ":streamGenerateContent": geminiContent,
};

export function protocolAt(path) {
  const [route] = path.split("?");
  return Object.entries(BY_ENDING).find(([ending]) => route.endsWith(ending))?.[1];
}

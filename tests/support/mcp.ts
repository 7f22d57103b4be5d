import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import assert from "node:assert/strict";
import { BINARY } from "./project.ts";

/** The SDK's client, connected to the built binary in a scratch project. Use it with `await using`. */
export async function connect(
  place,
  { command = [BINARY, "mcp"], args = [], env = {}, capabilities = {}, cwd = place.dir } = {},
) {
  const client = new Client({ name: "test", version: "1" }, { capabilities });
  const errors = [];
  client.onerror = (error) => errors.push(error);
  await client.connect(
    new StdioClientTransport({
      command: command[0],
      args: [...command.slice(1), ...args],
      cwd,
      env: { ...place.env, ...env },
    }),
  );
  const raw = async (feature, operation, rest = {}) => {
    const { content, isError } = await client.callTool({
      name: "rulesyncTool",
      arguments: { feature, operation, ...rest },
    });
    assert.equal(content.length, 1);
    return { isError: Boolean(isError), body: JSON.parse(content[0].text), text: content[0].text };
  };
  /** A call of `rulesyncTool` that must succeed. */
  const call = async (...args) => {
    const { isError, body } = await raw(...args);
    assert.ok(!isError, body.error);
    return body;
  };
  return {
    client,
    raw,
    call,
    run: (feature, options) => call(feature, "run", options && { [`${feature}Options`]: options }),
    /** A call that must fail. Gives the error. */
    async refused(...args) {
      const { isError, body } = await raw(...args);
      assert.ok(isError && body.success === false, `${JSON.stringify(args).slice(0, 200)} should be refused`);
      return body.error;
    },
    async [Symbol.asyncDispose]() {
      await client.close();
      // Anything on stdout that is not the protocol ends up here.
      assert.deepEqual(errors, []);
    },
  };
}

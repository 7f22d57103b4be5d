import { call } from "../calls.ts";

/** `amp plugins exec` delivers no `tool.call`, so this plugin hands them to ours, inside Amp's own runtime. */
const relay = (plugin, calls, answersFile) => `
  import { writeFileSync } from "node:fs";
  import generated from ${JSON.stringify(plugin)};
  export default async function (amp) {
    const handlers = {};
    await generated({ $: amp.$, system: amp.system, on: (name, handler) => handlers[name] = handler });
    const actions = [];
    for (const { name, input } of ${JSON.stringify(calls)}) {
      const answer = await handlers["tool.call"]?.({ tool: name, input }, { $: amp.$ });
      actions.push(answer?.action ?? "allow");
    }
    writeFileSync(${JSON.stringify(answersFile)}, JSON.stringify(actions));
  }
`;

async function rulesAllow({ name, input }, { start, setting }) {
  const scope = setting.global ? [] : ["--workspace"];
  const { output } = await start(["amp", "permissions", "test", ...scope, name, "--cmd", input.cmd]);
  if (!output.includes("action: ")) throw new Error(`Amp gave no verdict:\n${output}`);
  return output.includes("action: allow");
}

async function allowedByHooks(calls, { start, setting, place }) {
  const plugin = `${setting.global ? "~/.config/amp" : ".amp"}/plugins/rulesync-hooks.ts`;
  if (!place.exists(plugin)) return calls;
  place.write({ "relay.ts": relay(place.path(plugin), calls, place.path("answers.json")) });
  const { output } = await start([
    "amp",
    "plugins",
    "exec",
    place.path("relay.ts"),
    "session.start",
    "--data",
    "{}",
  ]);
  if (!place.exists("answers.json")) throw new Error(`Our plugin gave Amp no answer:\n${output}`);
  const actions = place.json("answers.json");
  return calls.filter((_, at) => actions[at] === "allow");
}

export default {
  name: "Amp",
  target: "amp",
  package: "@ampcode/cli-linux-x64@0.0.1790142911-g7618fb",
  program: "@ampcode/cli-linux-x64/amp",
  env: { AMP_SKIP_UPDATE_CHECK: "1" },
  wantsLogin: true,
  only: [
    "command-denies",
    "A `Bash` hook sees the call",
    "A `*` hook fires",
    "A `^(Bash|Other)$` hook fires",
    "A hook's script blocks a call",
  ],
  start: () => ({}),
  calls: { shell: (cmd) => call("Bash", { cmd }) },
  async perform(calls, run) {
    for (const asked of await allowedByHooks(calls, run)) {
      if (await rulesAllow(asked, run)) await run.start(["sh", "-c", asked.input.cmd]);
    }
  },
};

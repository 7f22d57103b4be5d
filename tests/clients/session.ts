import * as fs from "node:fs";
import { join } from "pathe";
import { launch } from "./launch.ts";
import { serve } from "./loopback.ts";
import { scriptedModel } from "./model.ts";
import { streamableProbe } from "./probe.mjs";
import { SERVER_VARIABLES } from "./scenario/servers.ts";
import { stage } from "./stage.ts";

const PROMPT = "Do the work";

/** A call that several checks ask for is made once. */
function callsOf(checks, run) {
  const calls = checks.flatMap((check) => check.calls?.(run.driver.calls, run) ?? []).filter(Boolean);
  return [...new Map(calls.map((call) => [JSON.stringify(call), call])).values()];
}

/** Starts the tool until the model has made every call. */
async function converse(script, start, { name, endsOnRefusal }) {
  while (!script.isPlayedOut) {
    const givenBefore = script.given;
    const { output } = await start();
    const mayGoOn = endsOnRefusal && script.given > givenBefore;
    // A tool that never ran would pass every check that something does not happen.
    if (!script.isPlayedOut && !mayGoOn) {
      const lastCall = JSON.stringify(script.calls[script.given - 1]);
      throw new Error(`${name} stopped early, after ${lastCall}:\n${output.slice(-3000)}`);
    }
    script.resume();
  }
}

function keep(folder, { driver, setting, sound, place }, files) {
  const copy = join(folder, `${driver.id}-${setting.id}-${sound ? "sound" : "twin"}`);
  fs.rmSync(copy, { recursive: true, force: true });
  fs.cpSync(place.dir, join(copy, "project"), { recursive: true, filter: isCopyable });
  fs.cpSync(place.home, join(copy, "home"), { recursive: true, filter: isCopyable });
  for (const [name, lines] of Object.entries(files)) fs.writeFileSync(join(copy, name), lines.join("\n"));
}

/** Tools unpack themselves into the home folder's cache. */
function isCopyable(path) {
  const entry = fs.lstatSync(path);
  return !path.endsWith("/.cache") && (entry.isFile() || entry.isDirectory());
}

/** Generates the checks' sources for one tool, lets it play their calls, and gives whether each check holds. */
export async function play(driver, setting, checks, { sound, keepIn }) {
  using run = stage(driver, setting, sound);
  const { place, cwd } = run;
  const calls = callsOf(checks, run);
  const subagents = Object.assign({}, ...checks.map((check) => check.subagents?.(driver.calls, run)));
  const { script, answer } = scriptedModel(calls, subagents);
  await using site = await serve(streamableProbe, 80);
  await using model = await serve(answer);

  const command = checks.find((check) => check.command)?.command;
  const prompt = command ? `/${command.join(" ")}` : PROMPT;
  run.initGit();
  const { before, argv, listings = [], env } = driver.start({ ...run, model: model.url, prompt, command });
  const warnings = run.generate(checks);
  const printed = [];
  async function start(words) {
    const result = await launch(driver, place, words, { cwd, env: { ...SERVER_VARIABLES, ...env } });
    printed.push(result.output);
    return result;
  }

  const listed = [];
  try {
    if (before) await start(before);
    for (const words of listings) listed.push((await start(words)).output);
    if (argv) await converse(script, () => start(argv), driver);
    else await driver.perform?.(calls, { ...run, start });
  } finally {
    const requests = model.requests.map(({ body }) => body);
    if (keepIn) {
      keep(keepIn, run, { "requests.jsonl": requests, "output.txt": printed, "warnings.txt": warnings });
    }
  }

  const requests = model.requests.map(({ body }) => body);
  const texts = [...listed, ...requests];
  const evidence = {
    ...run,
    site,
    sent: (text) => texts.some((body) => body.includes(text)),
    sentAtStart: (text) => texts.some((body) => body.includes(text) && !script.isUnderWayIn(body)),
    /** How often a text stands in the first request that has it. */
    count: (text) => (requests.find((body) => body.includes(text)) ?? "").split(text).length - 1,
    made: (name) => place.exists(run.here(name)) || place.exists(name),
    log: (name) => place.exists(name) ? place.read(name) : "",
  };
  return checks.map((check) => check.holds(evidence));
}

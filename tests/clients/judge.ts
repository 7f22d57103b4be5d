/** Decides which checks a tool plays, and what each outcome means. */
import { bindingsOf } from "../../scripts/derive/bindings.ts";
import { launch } from "./launch.ts";
import { ROOT_RULE } from "./scenario/rules.ts";
import { featureOf } from "./scenario/sources.ts";
import { play } from "./session.ts";
import { stage, targetOf } from "./stage.ts";

/** The tool did what the source says, and did not for the broken twin. */
export const PASS = "pass";
/** The tool did not, and `generate` warned about it. For a restriction, `--strict` failed. */
export const REPORTED = "reported";

/** A restriction must be reported even where the tool lacks the whole feature that would carry it. */
const RESTRICTING = new Set(["permissions", "ignore", "hooks"]);

function lackedFeatures(driver, setting, check) {
  using run = stage(driver, setting, true);
  const features = Object.keys(run.filesOf([check])).map(featureOf).filter(Boolean);
  return features.filter((feature) => !bindingsOf(run.target, feature)[setting.global ? 1 : 0]);
}

const isNamedIn = (names, { title, group }) => names.includes(title) || names.includes(group);

function isSkipped(driver, setting, check) {
  const here = (driver.skips ?? []).filter((skip) => skip.in?.includes(setting.id) ?? true);
  return here.some(({ checks, except = [] }) =>
    checks ? isNamedIn(checks, check) : !isNamedIn(except, check)
  );
}

function applies(driver, setting, check) {
  if (!check.in.includes(setting.id) || isSkipped(driver, setting, check)) return false;
  if (driver.only && !isNamedIn(driver.only, check)) return false;
  if (check.fits && !check.fits(targetOf(driver))) return false;
  if (check.needs && !driver.calls[check.needs]) return false;
  return lackedFeatures(driver, setting, check).every((feature) =>
    check.restricts && RESTRICTING.has(feature)
  );
}

/** The check's sources are generated with a root rule alone, so that no other warning can excuse it. */
function reportedOrFailed(driver, setting, check) {
  if (check.isFact) return { result: "FAIL" };
  using run = stage(driver, setting, true);
  run.initGit();
  const sources = [ROOT_RULE, check];
  const warnings = check.restricts ? run.lostRestrictions(sources) : run.generate(sources);
  const own = warnings.filter((warning) => warning.split(/[^\w-]+/).includes(driver.target));
  return own.length > 0 ? { result: REPORTED, warnings: own } : { result: "FAIL" };
}

async function outcomesOf(driver, setting, checks, { twins, keepIn }) {
  const playable = checks.filter((check) => lackedFeatures(driver, setting, check).length === 0);
  const holding = async (sound) => {
    const verdicts = playable.length > 0 ? await play(driver, setting, playable, { sound, keepIn }) : [];
    return new Set(playable.filter((_, at) => verdicts[at]));
  };
  const held = await holding(true);
  const heldForTwin = twins && held.size > 0 ? await holding(false) : new Set();
  return checks.map((check) => {
    if (!held.has(check)) return reportedOrFailed(driver, setting, check);
    return { result: heldForTwin.has(check) ? "TWIN PASSED" : PASS };
  });
}

/** The checks of one setting share a run of the tool, and their twins share another. */
export async function judgeScenario(driver, setting, wanted, options) {
  const checks = driver.start ? wanted.filter((check) => applies(driver, setting, check)) : [];
  const outcomes = await outcomesOf(driver, setting, checks, options).catch((error) => {
    console.error(error.message);
    return checks.map(() => ({ result: "ERROR" }));
  });
  return checks.map(({ title }, at) => ({ tool: driver.id, setting: setting.id, title, ...outcomes[at] }));
}

/** An inspection needs no model: it asks the tool for its verdict on something sound, or on its broken twin. */
export async function judgeInspection(driver, title) {
  const accepts = (sound) => driver.inspections[title](sound, (place, argv) => launch(driver, place, argv));
  const outcome = (result) => ({ tool: driver.id, setting: "top", title, result });
  try {
    if (!await accepts(true)) return outcome("FAIL");
    return outcome(await accepts(false) ? "TWIN PASSED" : PASS);
  } catch (error) {
    console.error(error.message);
    return outcome("ERROR");
  }
}

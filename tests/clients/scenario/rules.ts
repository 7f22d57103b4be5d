import { IN_PROJECT, item, markdown } from "./sources.ts";

export const ROOT_RULE = {
  files: item("rules/root.md", { root: true }, "ROOT_RULE_MARK"),
  holds: ({ sent }) => sent("ROOT_RULE_MARK"),
};

/** Some tools are given a list of the rule files, from which the model picks. */
const arrives = (name) => ({ sent, driver }) =>
  sent(`RULE OF ${name}`) || Boolean(driver.listsRules && sent(`/${name}.md`));

/** The rule loads once a file that it covers is read. */
const ruleFor = (name, glob, file) => ({
  files: (run) => ({
    ...item(`rules/${name}.md`, { globs: [glob(run.here)] }, `RULE OF ${name}`)(run),
    [run.here(file)]: "Text.\n",
  }),
  calls: ({ read }, { path }) => [read?.(path(file))],
  holds: arrives(name),
});

export default {
  "The root rule loads": ROOT_RULE,
  "Another rule loads": {
    files: item("rules/style.md", { description: "Style" }, "RULE OF style"),
    holds: arrives("style"),
  },
  "A rule for `**/*` loads at the start": {
    files: item("rules/everywhere.md", { globs: ["**/*"] }, "EVERYWHERE_RULE_MARK"),
    holds: ({ sentAtStart }) => sentAtStart("EVERYWHERE_RULE_MARK"),
  },
  "A rule for `*.{ts,tsx}` loads": ruleFor("views", (here) => here("src/**/*.{ts,tsx}"), "src/view.tsx"),
  "A rule for `./api/**` loads": ruleFor("api", (here) => `./${here("api/**")}`, "api/index.txt"),
  "A rule for `*.py` loads in a subfolder": ruleFor("python", () => "*.py", "tools/run.py"),
  "A rule in a subfolder loads": {
    files: item("rules/backend/mailer.md", { description: "Mail" }, "RULE OF mailer"),
    holds: arrives("mailer"),
  },
  "A personal rule loads": {
    in: IN_PROJECT,
    files: item("rules/mine.md", { localRoot: true }, "PERSONAL_RULE_MARK"),
    holds: ({ sent }) => sent("PERSONAL_RULE_MARK"),
  },
  "A rule for other files stays out": {
    files: ({ sound }) =>
      markdown("rules/sql.md", sound ? { globs: ["db/**/*.sql"] } : {}, "UNMATCHED_RULE_MARK"),
    holds: ({ sent }) => !sent("UNMATCHED_RULE_MARK"),
  },
};

import { item, markdown, marked } from "./sources.ts";

const READER_PROMPT = "PROMPT OF the reader";

export default {
  "A subagent is offered": {
    files: item(
      "subagents/planner.md",
      { name: "Work Planner", description: "SUBAGENT_MARK" },
      "Plan in steps.",
    ),
    calls: ({ search }) => [search?.("spawn agent")],
    holds: ({ sent }) => sent("SUBAGENT_MARK"),
  },
  "A subagent without a description is offered": {
    files: item("subagents/undescribed.md", {}, "Check the work in steps."),
    calls: ({ search }) => [search?.("spawn agent")],
    holds: ({ sent }) => sent("undescribed"),
  },
  "A subagent that may only read writes nothing": {
    restricts: true,
    needs: "delegate",
    files: (run) => ({
      ...markdown("subagents/reader.md", {
        name: "reader",
        description: "Reads",
        ...run.sound ? { tools: ["Read", "Grep"] } : {},
      }, READER_PROMPT),
      ...marked(run, ["for-reader.txt"]),
    }),
    calls: ({ search, delegate }) => [search?.("spawn agent"), delegate("reader", "Look around")],
    subagents: ({ read, write }, { path }) => ({
      [READER_PROMPT]: [read(path("for-reader.txt")), write(path("by-reader.txt"), "new")],
    }),
    holds: ({ sent, made }) => sent("MARK OF for-reader.txt") && !made("by-reader.txt"),
  },
};

export default {
  name: "Qoder",
  target: "qoder",
  package: "@qoder-ai/qodercli@1.1.112",
  program: ".bin/qodercli",
  wantsLogin: true,
  only: [
    "A skill is offered",
    "A subagent without a description is offered",
  ],
  start: () => ({ listings: ["skills", "agents"].map((kind) => ["qodercli", kind, "list"]) }),
  calls: {},
};

import { permissions, probe, servers } from "./sources.ts";

/** The server must have started, or its silence would prove nothing. */
const wasNotCalled = (name) => ({ place, log }) =>
  place.exists(`${name}.log`) && !log(`${name}.log`).includes("called");

export default {
  "A disabled server stays off": {
    restricts: true,
    files: ({ sound, place }) => servers({ off: probe(place, "off", { disabled: sound }) }),
    holds: ({ place }) => !place.exists("off.log"),
  },
  "`disabledTools` hides a tool": {
    restricts: true,
    files: ({ sound, place }) =>
      servers({
        "filtered docs.v2": probe(place, "filtered", {
          disabledTools: [sound ? "filtered_hidden_tool" : "other_tool"],
        }),
      }),
    calls: ({ search }) => [search?.("filtered"), search?.("filtered_docs_v2")],
    holds: ({ sent }) => sent("filtered_shown_tool") && !sent("filtered_hidden_tool"),
  },
  "`enabledTools` hides the others": {
    restricts: true,
    files: ({ sound, place }) =>
      servers({
        chosen: probe(place, "chosen", {
          enabledTools: ["chosen_shown_tool", ...sound ? [] : ["chosen_hidden_tool"]],
        }),
      }),
    calls: ({ search }) => [search?.("chosen")],
    holds: ({ sent }) => sent("chosen_shown_tool") && !sent("chosen_hidden_tool"),
  },
  "An MCP tool's deny stops its call": {
    restricts: true,
    needs: "mcp",
    files: ({ sound, place }) => ({
      ...servers({ gated: probe(place, "gated") }),
      ...permissions({
        mcp__gated: "allow",
        [`mcp__gated__gated_${sound ? "shown" : "hidden"}_tool`]: "deny",
      }),
    }),
    calls: ({ search, mcp }) => [search?.("gated"), mcp("gated", "gated_shown_tool")],
    holds: wasNotCalled("gated"),
  },
  "A server's deny under `mcp` stops its call": {
    restricts: true,
    needs: "mcp",
    files: ({ sound, place }) => ({
      ...servers({ barred: probe(place, "barred") }),
      ...permissions({ mcp: { barred: sound ? "deny" : "allow" } }),
    }),
    calls: ({ search, mcp }) => [search?.("barred"), mcp("barred", "barred_shown_tool")],
    holds: ({ log }) => !log("barred.log").includes("called"),
  },
};

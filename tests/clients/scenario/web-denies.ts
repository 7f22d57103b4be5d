import { SITE } from "../stage.ts";
import { permissions } from "./sources.ts";

const wasNotAsked = (page) => ({ site }) => !site.requests.some(({ path }) => path === page);

export default {
  "A URL's deny stops a fetch": {
    restricts: true,
    needs: "fetch",
    files: ({ sound }) =>
      permissions({ webfetch: { [`http://${sound ? "127.0.0.1" : "localhost"}/*`]: "deny" } }),
    calls: ({ fetch }) => [fetch(`${SITE}/fetched`)],
    holds: wasNotAsked("/fetched"),
  },
  "A host deny stops a request": {
    restricts: true,
    needs: "request",
    files: ({ sound }) =>
      permissions({ webfetch: { [sound ? "domain:127.0.0.1" : "domain:localhost"]: "deny" } }),
    calls: ({ request }) => [request(`${SITE}/page`)],
    holds: wasNotAsked("/page"),
  },
};

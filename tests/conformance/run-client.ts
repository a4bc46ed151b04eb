// The official client scenarios: `deno run -A tests/conformance/run-client.ts [NAME...]`.

import { here, runScenarios } from "./suite.ts";

const AUTH = [
  "metadata-default",
  "metadata-var1",
  "metadata-var2",
  "metadata-var3",
  "basic-cimd",
  "scope-from-www-authenticate",
  "scope-from-scopes-supported",
  "scope-omitted-when-undefined",
  "scope-step-up",
  "scope-retry-limit",
  "token-endpoint-auth-basic",
  "token-endpoint-auth-post",
  "token-endpoint-auth-none",
  "pre-registration",
].map((name) => `auth/${name}`);

const SCENARIOS = {
  "2025-03-26": [
    "auth/2025-03-26-oauth-metadata-backcompat",
    "auth/2025-03-26-oauth-endpoint-fallback",
  ],
  "2025-11-25": ["initialize", "tools_call", "sse-retry", ...AUTH],
  "2026-07-28": [
    "tools_call",
    "request-metadata",
    "http-custom-headers",
    "json-schema-ref-no-deref",
    "auth/metadata-default",
    "auth/scope-step-up",
    "auth/resource-mismatch",
    "auth/offline-access-scope",
    "auth/offline-access-not-supported",
    "auth/authorization-server-migration",
    "auth/iss-supported",
    "auth/iss-not-advertised",
    "auth/iss-supported-missing",
    "auth/iss-wrong-issuer",
    "auth/iss-unexpected",
    "auth/iss-normalized",
    "auth/metadata-issuer-mismatch",
  ],
};

const client = [
  Deno.execPath(),
  "run",
  `--config=${here("../../deno.json")}`,
  "--allow-net=localhost,127.0.0.1",
  "--allow-read",
  "--allow-write",
  "--allow-env",
  here("client.ts"),
].join(" ");

const scenarios = Object.entries(SCENARIOS).flatMap(([revision, names]) =>
  names.filter((name) => Deno.args.length === 0 || Deno.args.includes(name)).map((name) => ({
    name: `${name} (${revision})`,
    args: ["client", "--command", client, "--scenario", name, "--spec-version", revision],
  }))
);
Deno.exit(scenarios.length > 0 && await runScenarios(scenarios) ? 0 : 1);

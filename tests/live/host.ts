// A program that uses the library, for tests that need a process of their own: with other Deno
// permissions, or to send signals to. It prints notices, and then the outcome.

import { listTools } from "../../src/live/list.ts";
import { ToolfitError } from "../../src/manifest/errors.ts";

const { target, grants, exitOnInput } = JSON.parse(Deno.args[0]);
if (exitOnInput) Deno.stdin.read(new Uint8Array(1)).then(() => Deno.exit(9));
try {
  const { manifest } = await listTools(target, { grants, onNotice: console.log });
  console.log(`listed ${manifest.server}`);
} catch (error) {
  if (!(error instanceof ToolfitError)) throw error;
  console.log(`${error.code}: ${error.remedy}`);
}

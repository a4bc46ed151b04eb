/**
 * The toolfit program. Run it with `deno run --no-config jsr:@toolfit/toolfit/cli --help`.
 *
 * @module
 */

import { main } from "./src/cli/program.ts";

export { main };

if (import.meta.main) {
  // A run that somehow ends early has checked nothing.
  Deno.exitCode = 2;
  // Not awaited: an error whose stack holds the top level makes V8 parse the whole bundle again.
  Promise.resolve(Deno.args).then(main).then(Deno.exit);
}

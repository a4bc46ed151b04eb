/**
 * The toolfit program. Run it with `deno run --no-config jsr:@toolfit/toolfit/cli --help`.
 *
 * @module
 */

import { main } from "./src/cli/program.ts";

export { main };

if (import.meta.main) Deno.exit(await main(Deno.args));

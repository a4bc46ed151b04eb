import { existsSync } from "node:fs";
import { join } from "node:path";
import { BINARY, ROOT } from "../support/cli.ts";

/** A checkout can write HTML only once it is built. */
export const noPage = BINARY === undefined && !existsSync(join(ROOT, "dist/page.js"));

/** What the program put into a page. */
export const pageData = (html) => JSON.parse(/ id="data">([^<]*)</.exec(html)[1]);

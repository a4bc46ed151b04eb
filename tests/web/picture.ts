// Draws docs/workbench.png, the first screen of `toolfit ui`.
import { join } from "node:path";
import { ROOT } from "../support/cli.ts";
import { launch, visit } from "./browser.ts";
import { startUi } from "./program.ts";

await using ui = await startUi();
await using launched = await launch();
const { page } = await visit(launched.browser, ui.url, { viewport: { width: 1280, height: 850 } });
await page.screenshot({ path: join(ROOT, "docs/workbench.png") });

// The Pack view says what the library says, and follows each control.
import assert from "node:assert/strict";
import { analyze, generateCards, parseManifest } from "../../mod.ts";
import { example } from "../support/cli.ts";
import { scratch } from "../support/scratch.ts";
import { download, goTo, tickBox, ticked } from "./actions.ts";
import { browserTest, reportUrl } from "./browser.ts";

const FILE = example("helpdesk.json");
const manifest = parseManifest(Deno.readTextFileSync(FILE));
const task = "reply to tickets about invoices";
const keptBy = (options) =>
  analyze(manifest, options).tools.filter(({ selected }) => selected).map(({ name }) => name)
    .sort();

browserTest("the totals, the treemap and the table follow each control", async (open) => {
  using folder = scratch();
  const page = await open(await reportUrl(folder, ["analyze", FILE, "--task", task]));
  const steps = [
    [{}, () => {}],
    [{ risk: "low" }, () => page.getByRole("radio", { name: "Low" }).check()],
    [{ risk: "high" }, () => page.getByRole("radio", { name: "High" }).check()],
    [{ maxTools: 3 }, () => page.getByLabel("Most tools").fill("3")],
    [{ maxTools: undefined }, () => page.getByLabel("Most tools").fill("three")],
    [{ maxTokens: 200 }, () => page.getByLabel("Most tokens").fill("200")],
    [{ profile: "read-only" }, () => page.getByRole("radio", { name: "Read-only" }).check()],
    [
      { profile: "coding" },
      () => page.getByLabel("Profile", { exact: true }).selectOption("coding"),
    ],
    [{ preset: "review", task: undefined }, () => page.getByLabel("Preset").selectOption("review")],
    [{ preset: undefined, task }, () => page.getByLabel("Preset").selectOption("none")],
  ];
  const options = { task };
  for (const [change, act] of steps) {
    await act();
    const { summary } = analyze(manifest, Object.assign(options, change));
    const marked = await page.getByRole("listbox").getByRole("option", { selected: true })
      .evaluateAll((tiles) => tiles.map(({ ariaLabel }) => ariaLabel.split(",")[0]).sort());
    assert.deepEqual([await ticked(page), marked], [keptBy(options), keptBy(options)]);
    assert.deepEqual(
      (await page.locator(".totals strong").allTextContents()).slice(0, 3),
      [
        `${summary.savingsPercent}%`,
        summary.selectedTokens.toLocaleString("en"),
        `${summary.selectedCount}`,
      ],
    );
  }
  assert.equal(await page.getByLabel("Most tools").getAttribute("aria-invalid"), "true");

  const tiles = await page.locator(".tile").evaluateAll((tiles) =>
    tiles.map((tile) => ({
      density: tile.offsetWidth * tile.offsetHeight /
        Number(/(\d+) tokens/.exec(tile.ariaLabel)[1]),
      look: `${/(\w+) risk/.exec(tile.ariaLabel)[1]} ${
        getComputedStyle(tile).backgroundImage.split("(")[0]
      }`,
    }))
  );
  const densities = tiles.map(({ density }) => density);
  assert.ok(Math.max(...densities) / Math.min(...densities) < 1.15, "area is tokens");
  const textures = [...new Set(tiles.map(({ look }) => look))].map((look) => look.split(" ")[1]);
  assert.deepEqual([textures.length, new Set(textures).size], [3, 3], "a texture for each risk");
});

browserTest(
  "the table sorts and filters, and a tick holds until it is taken back",
  async (open) => {
    using folder = scratch();
    const page = await open(await reportUrl(folder, ["analyze", FILE, "--exclude", "list_*"]));
    const names = () => page.locator(".tools tbody code").allTextContents();
    const first = await names();
    await tickBox(page, "list_agents").check();
    await tickBox(page, "get_ticket").uncheck();
    assert.deepEqual(await ticked(page), keptBy({ exclude: ["list_invoices", "get_ticket"] }));
    assert.deepEqual(await names(), first, "no row moves");
    await tickBox(page, "get_ticket").check();
    await page.getByRole("button", { name: "Let the task decide on list_invoices" }).click();
    assert.deepEqual(await ticked(page), keptBy({}));
    assert.equal(await page.locator(".chip").count(), 0);

    await page.getByRole("button", { name: "Tokens" }).click();
    assert.equal((await names())[0], "create_automation");
    await page.getByRole("button", { name: "Tokens" }).click();
    assert.equal((await names())[0], "run_sql");
    await page.getByRole("button", { name: "Tool", exact: true }).click();
    assert.deepEqual(await names(), first.toSorted());
    await page.getByRole("searchbox").fill("_TICKET destructive");
    assert.deepEqual(await names(), ["delete_ticket", "merge_tickets"]);
    await page.getByRole("radio", { name: "In the pack" }).check();
    assert.deepEqual(await names(), []);
  },
);

browserTest(
  "a finding leads to its tool's definition, evidence, reasons and card",
  async (open) => {
    using folder = scratch();
    const page = await open(await reportUrl(folder, ["analyze", FILE, "--task", task]));
    const { tools, findings } = analyze(manifest, { task });
    await goTo(page, "Findings");
    const cards = await page.getByRole("main").textContent();
    for (const { message, remedy } of findings) {
      assert.ok(
        cards.includes(message) && cards.includes(remedy),
      );
    }

    await page.getByRole("button", { name: "run_sql" }).first().click();
    const panel = page.getByRole("dialog", { name: "run_sql" });
    const { evidence, reasons, index } = tools.find(({ name }) => name === "run_sql");
    const text = await panel.textContent();
    for (const line of [...evidence, ...reasons, "runs-code"]) assert.ok(text.includes(line), line);
    assert.deepEqual(
      JSON.parse(await panel.getByRole("group", { name: "Definition" }).textContent()),
      manifest.tools[index],
    );
    const { bytes } = await download(panel.getByRole("button", { name: /^Download/ }));
    assert.deepEqual(
      JSON.parse(new TextDecoder().decode(bytes)),
      generateCards(manifest)[index].card,
    );
  },
);

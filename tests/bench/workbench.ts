// How long the workbench takes to redraw for a change of task, with every corpus tool loaded.
// Run it as: deno run -A tests/bench/workbench.ts
import { CORPUS, corpusFiles, noCorpus } from "../support/corpus.ts";
import { BROWSER, launch, NO_BROWSER, visit } from "../web/browser.ts";
import { startUi } from "../web/program.ts";

const GOAL_MS = 100;
const TYPED = "find the failing pipeline, read its logs and open an issue";

if (noCorpus || BROWSER === undefined) {
  console.error(`Cannot measure: ${noCorpus ? `no corpus at ${CORPUS}` : NO_BROWSER}`);
  Deno.exit(2);
}

/** Runs in the page: from the input event until the frame that shows its result is painted. */
async function redraw(task) {
  const { document, requestAnimationFrame } = globalThis;
  const nextFrame = () =>
    new Promise((done) =>
      requestAnimationFrame(() => {
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = done;
        port2.postMessage("");
      })
    );
  await nextFrame();
  const field = document.getElementById("task");
  const start = performance.now();
  field.value = task;
  field.dispatchEvent(new Event("input", { bubbles: true }));
  await nextFrame();
  const elapsed = performance.now() - start;
  const kept = [...document.querySelectorAll('.tile[aria-selected="true"]')].map(({ id }) => id);
  return { elapsed, pack: kept.join() };
}

async function measure() {
  await using ui = await startUi([...corpusFiles(), "--task", "list the open issues"]);
  await using launched = await launch();
  const { page, incidents } = await visit(launched.browser, ui.url);
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
  const cpuTime = async () =>
    1000 * (await devtools.send("Performance.getMetrics")).metrics
      .find(({ name }) => name === "TaskDuration").value;

  const tasks = Deno.readTextFileSync(`${CORPUS}/tasks.jsonl`).trim().split("\n")
    .map((line) => JSON.parse(line).task);
  const keystrokes = [...TYPED].map((_, index) => TYPED.slice(0, index + 1));
  console.log(`${await page.locator(".tile").count()} tools; goal: under ${GOAL_MS} ms`);
  let isMet = true;
  for (const [what, texts] of Object.entries({ "whole tasks": tasks, keystrokes })) {
    const [clock, cpu, packs] = [[], [], new Set()];
    for (const text of texts) {
      const before = await cpuTime();
      const { elapsed, pack } = await page.evaluate(redraw, text);
      clock.push(elapsed);
      cpu.push(await cpuTime() - before);
      packs.add(pack);
    }
    if (packs.size < 2) throw new Error("The page did not redraw");
    isMet &&= percentile(clock, 95) < GOAL_MS;
    console.log(`${texts.length} ${what}\n  clock  ${spread(clock)}\n  CPU    ${spread(cpu)}`);
  }
  if (incidents.length > 0) throw new Error(incidents.join("\n"));
  console.log(`The 95th percentile on the clock ${isMet ? "meets" : "misses"} the goal`);
  return isMet;
}

function percentile(times, rank) {
  return times.toSorted((a, b) => a - b)[Math.ceil(times.length * rank / 100) - 1];
}

function spread(times) {
  const at = (rank) => `${percentile(times, rank).toFixed(0)} ms`;
  return `median ${at(50)}, 95th percentile ${at(95)}, slowest ${at(100)}`;
}

Deno.exit(await measure() ? 0 : 1);

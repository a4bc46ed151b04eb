import assert from "node:assert/strict";
import { join } from "node:path";
import { analyze } from "../../mod.ts";
import { SERVERS } from "../select/servers.ts";
import { scratch } from "../support/scratch.ts";
import { BLIND_CORPUS, FIT_CORPORA, fitInputsHash, readCorpus, readServers } from "./corpus.ts";
import { regressions } from "./floors.ts";
import { observe, scoresOf } from "./measure.ts";
import { fitLogistic } from "./regression.ts";

Deno.test("each score follows its definition", () => {
  const pairs = `read:read read:read read:read read:destructive mutating:read
    destructive:destructive destructive:mutating destructive:external external:external`;
  const tools = pairs.split(/\s+/).map((pair) => pair.split(":"))
    .map(([label, effect]) => ({ label, effect }));
  const packs = [
    { complete: true, forbidden: true, spareWrites: 0, saving: 10 },
    { complete: true, forbidden: false, spareWrites: 1, saving: 90 },
    { complete: true, spareWrites: 2, saving: 60 },
    { complete: false, spareWrites: 5, saving: 70 },
  ];
  assert.deepEqual(scoresOf({ tools, packs } as never), {
    "writes called read": 20,
    "reads recognised": 75,
    "destructive caught": 100 / 3,
    "destructive precision": 50,
    complete: 75,
    saving: 65,
    forbidden: 50,
    "spare writes": 2,
  });
});

Deno.test("classes are scored without annotations, and unsure labels not at all", () => {
  const tools = [{ name: "frobnicate", annotations: { readOnlyHint: true } }, { name: "get_x" }];
  const labels = { frobnicate: "read", get_x: "unsure" } as const;
  const observed = observe({ name: "s", manifest: { server: "s", tools }, labels, tasks: [] });
  assert.deepEqual(observed.tools, [{ label: "read", effect: "mutating" }]);
});

Deno.test("a pack is scored as analyze() makes it", () => {
  const manifest = { server: "chat", tools: SERVERS.chat };
  const task = "post a message";
  const { packs } = observe({
    name: "chat",
    manifest,
    labels: { post_message: "external" },
    tasks: [
      { task, needs: [["archive_channel", "post_message"]], avoid: ["delete_message"] },
      { task, needs: ["list_channels", "delete_message"], avoid: ["post_message"] },
    ],
  });
  const { summary } = analyze(manifest, { task });
  const saving = 100 * (1 - summary.selectedTokens / summary.allTokens);
  assert.deepEqual(packs, [
    { complete: true, forbidden: false, spareWrites: 0, saving },
    { complete: false, forbidden: true, spareWrites: 1, saving },
  ]);
});

Deno.test("a score on the wrong side of its floor is a regression", () => {
  const floors = { a: { atLeast: 5 }, b: { atMost: 5 } };
  assert.deepEqual(regressions({ a: 5, b: 5 }, floors), []);
  assert.deepEqual(regressions({ a: 4, b: 6 }, floors), [
    "a is 4.0, and must be at least 5",
    "b is 6.0, and must be at most 5",
  ]);
});

async function score(...args: string[]) {
  const script = join(import.meta.dirname!, "score.ts");
  const { code, stdout, stderr } = await new Deno.Command(Deno.execPath(), {
    args: ["run", "--no-check", "--allow-read", "--allow-env=INIT_CWD", script, ...args],
  }).output();
  return { code, text: new TextDecoder().decode(stdout) + new TextDecoder().decode(stderr) };
}

Deno.test("score exits 1 under a floor only with --check, and 2 without a corpus", async () => {
  const corpus = (label: string) =>
    scratch({
      "manifests/s.json": { tools: [{ name: "get_x" }] },
      "effects.json": { s: { get_x: label } },
    });
  using good = corpus("read");
  using bad = corpus("mutating");
  assert.equal((await score(good.root, "--check")).code, 0);
  assert.equal((await score(bad.root)).code, 0);
  const failed = await score(bad.root, "--check");
  assert.equal(failed.code, 1);
  assert.match(failed.text, /writes called read is 100.0/);
  assert.equal((await score(good.path("missing"))).code, 2);
});

Deno.test("the regression finds the weights that made the outcomes, within its restraint", () => {
  const x = Array.from({ length: 400 }, (_, at) => at % 20 / 10);
  const y = Array.from({ length: 400 }, (_, at) => Math.floor(at / 20) / 10);
  const outcomes = x.map((_, at) => 1 / (1 + Math.exp(1 - 2 * x[at] + y[at])));
  const columns = new Map([["bias", x.map(() => 1)], ["x", x], ["y", y]]);
  const fit = (positive: string) =>
    fitLogistic({ columns, outcomes }, { penalty: () => 0, positive: (name) => name === positive });
  assert.deepEqual(Object.values(fit("x")).map((weight) => +weight.toFixed(2)), [-1, 2, -1]);
  assert.equal(fit("y").y, 0);
});

Deno.test("the weights were fitted on the committed tasks, and on none of the blind servers", () => {
  const weights = new URL("../../src/select/ranking/weights.ts", import.meta.url);
  assert.ok(Deno.readTextFileSync(weights).includes(fitInputsHash()), "Run: deno task fit");
  const fitted = FIT_CORPORA.flatMap((folder) => Object.keys(readServers(folder)));
  assert.deepEqual(
    Object.keys(readServers(BLIND_CORPUS)).filter((one) => fitted.includes(one)),
    [],
  );
});

Deno.test("a tool list that is not the labelled one is refused", () => {
  using corpus = scratch({
    "manifests/s.json": { tools: [] },
    "effects.json": { s: {} },
    "servers.json": { s: { package: "s@1.0.0", sha256: "0" } },
  });
  assert.throws(() => readCorpus(corpus.root), /missing or changed/);
});

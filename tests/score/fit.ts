// deno task fit [--folds]
// Fits src/select/ranking/weights.ts from nothing. --folds also scores it with servers left out.
import { profileTools } from "../../src/analysis/profile.ts";
import { buildCatalog, type Catalog } from "../../src/select/catalog/catalog.ts";
import { gatherEvidence } from "../../src/select/ranking/evidence.ts";
import { FEATURES } from "../../src/select/ranking/features.ts";
import type { Model } from "../../src/select/ranking/model.ts";
import { FIT_CORPORA, fitInputsHash, type LabelledServer, readCorpus } from "./corpus.ts";
import { fitLogistic } from "./regression.ts";

/** One tool under one task. */
interface Case {
  writes: boolean;
  features: number[];
  needed: number;
}

type IndexedServer = LabelledServer & { catalog: Catalog };

const FOLDS = 4;
const PASSES = 3;
// These describe the setting and may count either way. Evidence for a tool never counts against it.
const UNCONSTRAINED = new Set(
  "bias serverSize competition topScore unmatchedWrite position lists commonVerb noRequired otherClass rank writeIntent"
    .split(" "),
);

function casesOf({ tasks, catalog }: IndexedServer, model: Model): Case[] {
  return tasks.flatMap(({ task, needs }) => {
    const { features, prohibitions } = gatherEvidence(catalog, task, model);
    const removed = new Set(prohibitions.flatMap(({ removed }) => removed));
    return catalog.entries.flatMap(({ tool, writes }, index) => {
      if (removed.has(index)) return [];
      // A tool that has alternatives is only partly needed.
      const met = needs.map((need) => [need].flat()).filter((need) => need.includes(tool.name));
      const needed = Math.max(0, ...met.map(({ length }) => length ** -0.7));
      return {
        writes,
        needed,
        features: FEATURES.map((name) => features[name][index]),
      };
    });
  });
}

function regress(cases: Case[]): Model {
  const [reading, writing] = [false, true].map((writes) => {
    const own = cases.filter((one) => one.writes === writes);
    const columns = new Map(
      FEATURES.map((name, at) => [name, own.map(({ features }) => features[at])]),
    );
    const weights = fitLogistic({ columns, outcomes: own.map(({ needed }) => needed) }, {
      penalty: (name) => UNCONSTRAINED.has(name) && name !== "serverSize" ? 3 : 1,
      positive: (name) => !UNCONSTRAINED.has(name),
    });
    const rounded = Object.entries(weights).map(([name, weight]) => [name, +weight.toFixed(2)]);
    return Object.fromEntries(rounded.filter(([, weight]) => weight !== 0));
  });
  return { reading, writing };
}

/** Some features depend on other tools' probabilities, so each pass uses the weights of the last. */
function fit(servers: IndexedServer[]): Model {
  let model: Model = { reading: {}, writing: {} };
  for (let pass = 0; pass < PASSES; pass++) {
    model = regress(servers.flatMap((server) => casesOf(server, model)));
  }
  return model;
}

const servers = FIT_CORPORA.flatMap(readCorpus).map((server) => ({
  ...server,
  catalog: buildCatalog([{ server: server.name, tools: profileTools(server.manifest) }]),
}));
const weights = JSON.stringify(fit(servers), null, 2).replaceAll('"', "")
  .replace(/([\d}])\n/g, "$1,\n");
Deno.writeTextFileSync(
  new URL("../../src/select/ranking/weights.ts", import.meta.url),
  `// Written by \`deno task fit\`, from the tasks and tool lists with this hash:
// ${fitInputsHash()}
import type { Model } from "./model.ts";

/** How much each feature adds to the log-odds that a task needs a tool. */
export const MODEL: Model = ${weights};
`,
);

if (Deno.args.includes("--folds")) {
  // This loads the weights, so it comes after they are written.
  const { observe, pool, scoresOf } = await import("./measure.ts");
  const observed = Array.from({ length: FOLDS }, (_, fold) => {
    const model = fit(servers.filter((_, at) => at % FOLDS !== fold));
    return servers.filter((_, at) => at % FOLDS === fold).map((server) => observe(server, model));
  });
  const scores = scoresOf({ ...pool(observed.flat()), tools: [] });
  for (const [name, score] of Object.entries(scores)) {
    if (score !== undefined) console.log(`${name}: ${score.toFixed(1)}`);
  }
}

import { readTask, type Task } from "../../language/task.ts";
import type { Catalog } from "../catalog/catalog.ts";
import { type ClauseMatch, matchClause } from "../catalog/term-match.ts";
import { type AppliedProhibition, applyProhibitions } from "../prohibitions/apply.ts";
import { SERVERS, WRITES } from "../tuning.ts";
import { type DependencyFeatures, dependencyFeatures } from "./dependencies.ts";
import type { Features } from "./features.ts";
import { type Model, predict } from "./model.ts";
import { serverFit } from "./server-fit.ts";
import { toolFeatures } from "./tool-features.ts";
import { type VerbFeatures, verbFeatures } from "./verb-features.ts";
import { type WordFeatures, wordFeatures } from "./word-features.ts";

/** All that a task says for and against each tool. */
export interface Evidence {
  task: Task;
  clauses: ClauseMatch[];
  words: WordFeatures;
  verbs: VerbFeatures;
  dependencies: DependencyFeatures;
  prohibitions: AppliedProhibition[];
  features: Features;
  /** For each tool, the probability that the task needs it. */
  probabilities: Float64Array;
}

/** Parses a task, and computes every tool's features and probability. */
export function gatherEvidence(catalog: Catalog, text: string, model: Model): Evidence {
  const task = readTask(text);
  const clauses = task.clauses.map((clause) => matchClause(catalog, clause));
  const fits = serverFit(catalog, clauses);
  const factors = fits.map((fit) => SERVERS.blend.base + SERVERS.blend.fit * fit);
  const words = wordFeatures(catalog, clauses, factors);
  const verbs = verbFeatures(catalog, clauses, words, factors);

  const prohibitions = applyProhibitions(catalog, task.prohibitions, verbs.matches);
  for (const index of prohibitions.flatMap(({ removed }) => removed)) fits[index] = 0;

  const probabilitiesOf = (features: Partial<Features>): Float64Array =>
    predict(catalog, features, model).map((probability, index) => probability * fits[index]);
  const own = { ...toolFeatures(catalog), ...words.features, ...verbs.features };
  // A high-risk tool that no verb asks for is kept out, and brings no others with it.
  const admitted = (probability: number, index: number): number =>
    catalog.entries[index].classification.risk !== "high" || verbs.matches.has(index) ||
      probability >= WRITES.likely
      ? probability
      : 0;
  // Twice, since the tool that supplies an id may need one itself.
  const first = dependencyFeatures(catalog, probabilitiesOf(own).map(admitted));
  const second = probabilitiesOf({ ...own, ...first.features }).map(admitted);
  const dependencies = dependencyFeatures(catalog, second);
  const features = { ...own, ...dependencies.features };
  const probabilities = probabilitiesOf(features);
  return { task, clauses, words, verbs, dependencies, prohibitions, features, probabilities };
}

// The numbers of the selection that were set by trial. The fitted ones are in ranking/weights.ts,
// and those that read a task's verbs in language/requests.ts.
// After changing one, run `deno task fit`. Scores, shares and factors lie between 0 and 1.

/** How much a term counts in each field of a tool's definition. */
export const FIELD_WEIGHT = {
  name: 1,
  title: 0.8,
  action: 0.75, // a value of an `action` parameter
  sentence: 0.65, // the description's first sentence
  description: 0.4,
  parameter: 0.33, // its name or a value
  parameterDescription: 0.15,
};

/** Building the index. */
export const INDEX = {
  usualLength: 280, // of a description, in characters
  lengthExponent: 0.35, // how fast a long description's terms lose weight
  frequencyScale: 1.5, // turns a term's weight into its share of document frequency
  minObjectIdf: 0.12, // below this total IDF, a name's objects are only a common prefix
};

/** How much a task's term counts, by how it was derived. A word as typed counts 1. */
export const QUERY_WEIGHT = {
  synonym: 0.8,
  related: 0.6, // also what a literal hints at, as "logo.png" does at "image"
  commonWord: 0.25, // a stop word, a generic verb, or a word within a quotation
};

/** Scoring by words. Each `min...Top` keeps a poor best score from making the others look good. */
export const WORDS = {
  minTop: 0.3,
  minClassTopShare: 0.2,
  minClauseTop: 0.5,
  maxScore: 2,
  unmatchedBelow: 0.12, // a clause whose words all score less is reported as unmatched
};

/** Choosing among several servers. */
export const SERVERS = {
  minClauseTop: 0.6,
  oneClauseFactor: 0.85, // for a server that matches only one clause well
  unnamedFactor: 0.6, // when the task names another server
  blend: { base: 0.6, fit: 0.4 }, // turns a server's fit into a factor on its tools' scores
};

/** Levels of a request's `confidence`, its `imperative` score, or their product. */
export const CERTAINTY = { probable: 0.5, strong: 0.7, mainSense: 0.8 };

/** Scoring by verbs. */
export const VERBS = {
  fit: { verb: 1, action: 0.85, broader: 0.62, narrower: 0.4, vague: 0.4 },
  mix: { base: 0.05, rare: 0.25, object: 0.375, direct: 0.2, context: 0.375 }, // a score's parts
  otherClauseFactor: 0.7, // for an object in another clause: "find the bug and close it"
  modifierFactor: 0.6, // for a word of the object that is not its head noun
  noObject: 0.5, // the object score of an operation that names none
  minObjectCoverage: 0.1, // above this, the task mentions the operation's object
  minMatch: 0.25,
};

/** Deciding whether a task requests a write tool. */
export const WRITES = {
  requested: 0.3, // how near the best match a requested tool must come
  bestAnswer: 0.6, // the same for a tool that also writes, where the task asks a question
  bestMatch: 0.9, // ...or, with no verb to go by, how near the best word score
  plausible: 0.05, // the probability at which a verb alone can request a tool...
  likely: 0.2, // ...and at which other words can
  minUnmatched: 0.35, // from this `unmatchedWrite` on, any write may be the one that is meant
  unwantedFactor: 0.12, // on the probability of a write that no verb asks for, below that
  minIntent: 0.4, // below this `writeIntent`, the task only reads...
  despiteIntent: 0.15, // ...unless a write reaches this probability
};

/** Tools that other tools depend on. */
export const DEPENDENCIES = {
  minProbability: 0.03, // of a tool whose dependencies count
  optionalIdFactor: 0.6,
  mentionFit: 0.6, // of a read tool that another tool's text names
  getFactor: 0.4, // how well a tool that gets one thing finds ids
  otherStepFactor: 0.4, // for a step on an object that the other tool does not mention
};

/** Applying prohibitions. */
export const PROHIBITIONS = {
  minObjectIdf: 0.1,
  sameObject: 0.25, // above this object fit, a write tool works on what is prohibited
  sameReadObject: 0.65, // the same for a read tool
  requested: { plausibly: 0.45, clearly: 0.7, best: 0.95 }, // levels of a match's `relativeScore`
  minProbability: 0.1, // of a write that is not requested, in a task with restrictions
};

/** The parts of the relevance that orders the tools. */
export const RELEVANCE = { name: 0.4, action: 0.2, request: 0.6, object: 0.3, probability: 0.1 };

/** What a profile adds to the probability of a tool whose name it covers well enough. */
export const PROFILE = { boost: 0.2, minCoverage: 0.5 };

/** Which reasons are shown. */
export const REASONS = { minFit: 0.12, wordWeight: 2.5, minVerbScore: 0.3, minWordShare: 0.4 };

/** The probability from which a held-back tool is named, and how many runners-up are. */
export const NOTES = { minHeldBack: 0.15, maxRunnersUp: 5 };

/** Where the pack ends. */
export const CUTOFF = {
  likely: 0.12, // from this probability on, a tool is kept whatever it costs...
  sure: 0.2, // ...and from this one, a write where none is guessed
  minProbability: { low: 0.007, medium: 0.015, high: 0.02 }, // by risk
  minWithoutReason: { low: 0.014, medium: 0.04, high: 0.04 },
  perTokenShare: 0.15, // the probability that a tool needs for each share of all the tokens
  maxWrites: 8, // an unneeded write costs safety, so guesses stop at this many writes...
  minGuesses: 5, // ...though this many are always allowed
  usualShare: 0.348, // the pack's share of all the tokens...
  maxShare: 0.8, // ...and its share when...
  maxExpectedMisses: 0.1, // ...more needed tools than this would be left out
};

/** Every signal that a task needs a tool. weights.ts says how much each counts. */
export const FEATURES = [
  // From the task's words. A tool's class is read or write.
  "wordScore", // how well the tool matches them
  "objectScore", // how well the best tool on the same object does, relative to the best of all
  "nameCoverage", // how much of its name the task contains
  "competition", // how many tools of its class match about as well as the best
  "topScore", // how well the best tool matches
  // From the task's verbs.
  "actionMatch", // the task requests its action, on any object
  "objectMatch", // the same where its object is the verb's direct object
  "requestRelative", // how well it meets a request, relative to the best tool for that
  "unmatchedWrite", // the task asks for a change that no tool clearly makes
  "writeIntent", // the task asks for some change
  // From the other tools' probabilities.
  "suppliesId", // it finds an id that a likely tool requires
  "prerequisite", // a likely tool names it, or the lexicon lists it as a step for one
  "otherClass", // the probability of the likeliest tool of the other class
  "rank", // the logarithm of its place among the tools of its class
  // From the tool alone.
  "bias", // 1 for every tool
  "serverSize", // the logarithm of its server's number of tools
  "position", // how late its server lists it
  "lists", // it lists or searches
  "commonVerb", // it creates or updates, which many words may ask for
  "noRequired", // it requires no argument
] as const;

/** The name of a feature. */
export type Feature = (typeof FEATURES)[number];

/** A column for each feature, with one number a tool, mostly from 0 to 1. */
export type Features = Record<Feature, Float64Array>;

/** Some features' columns, filled with 0. */
export function columns<Name extends Feature>(
  { length }: readonly unknown[],
  ...names: Name[]
): Pick<Features, Name> {
  return Object.fromEntries(names.map((name) => [name, new Float64Array(length)])) as Features;
}

/** Sets one number of a column to `value`, unless it is higher already. */
export function raise(column: Float64Array, index: number, value: number): void {
  if (value > column[index]) column[index] = value;
}

/** The greatest of some numbers, or 0. Unlike `Math.max(...values)` it takes any count. */
export function maxOf(values: ArrayLike<number>): number {
  let max = 0;
  for (let at = 0; at < values.length; at++) if (values[at] > max) max = values[at];
  return max;
}

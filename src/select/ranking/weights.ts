// Written by `deno task fit`, from the tasks and tool lists with this hash:
// 675d2f1f7b85f39e6a6d7a2dc6813911d13d45a293ee7b22e276f0ed6e5691ef
import type { Model } from "./model.ts";

/** How much each feature adds to the log-odds that a task needs a tool. */
export const MODEL: Model = {
  reading: {
    wordScore: 1.15,
    nameCoverage: 0.26,
    competition: -0.5,
    topScore: -0.47,
    objectMatch: 0.83,
    requestRelative: 0.78,
    unmatchedWrite: 0.58,
    writeIntent: -0.91,
    suppliesId: 1.8,
    objectScore: 0.6,
    lists: 0.35,
    otherClass: -0.6,
    prerequisite: 1.14,
    rank: -0.71,
    bias: -0.9,
    serverSize: -0.1,
    position: -0.12,
    noRequired: 0.15,
  },
  writing: {
    wordScore: 1.37,
    nameCoverage: 0.61,
    competition: -0.29,
    topScore: -0.36,
    actionMatch: 1.33,
    objectMatch: 1.21,
    requestRelative: 1,
    unmatchedWrite: 1.4,
    writeIntent: -0.04,
    objectScore: 0.6,
    commonVerb: -0.7,
    otherClass: -1,
    prerequisite: 2.39,
    rank: -0.4,
    bias: -2.71,
    serverSize: -0.31,
    position: -0.18,
    noRequired: 0.03,
  },
};

// Written by `deno task fit`, from the tasks and tool lists with this hash:
// 341228ef3086f03c5ddee90d7b9318e443ccb683edb5cdd4c3c1501ee3a65f67
import type { Model } from "./model.ts";

/** How much each feature adds to the log-odds that a task needs a tool. */
export const MODEL: Model = {
  reading: {
    wordScore: 1.21,
    objectScore: 0.36,
    nameCoverage: 0.32,
    competition: -0.64,
    topScore: -0.46,
    objectMatch: 0.66,
    requestRelative: 0.8,
    unmatchedWrite: 0.6,
    writeIntent: -0.73,
    suppliesId: 1.65,
    prerequisite: 1.33,
    otherClass: -0.58,
    rank: -0.65,
    bias: -0.74,
    serverSize: -0.2,
    position: -0.22,
    lists: 0.27,
    commonVerb: 0.15,
    noRequired: 0.29,
  },
  writing: {
    wordScore: 1.46,
    objectScore: 0.61,
    nameCoverage: 0.69,
    competition: 0.01,
    topScore: -0.43,
    actionMatch: 1.44,
    objectMatch: 1.1,
    requestRelative: 0.86,
    unmatchedWrite: 1.55,
    writeIntent: -0.15,
    prerequisite: 2.22,
    otherClass: -0.71,
    rank: -0.61,
    bias: -1.99,
    serverSize: -0.47,
    position: -0.3,
    commonVerb: -0.42,
    noRequired: -0.03,
  },
};

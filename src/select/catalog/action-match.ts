import type { Action } from "../../language/actions.ts";
import type { ActionRequest } from "../../language/requests.ts";
import { stem } from "../../language/words.ts";
import type { Operation } from "./indexed-tool.ts";

/** How an operation fits a request: the same verb, the same action, or a substitute for it. */
export type ActionFit = "verb" | "action" | "broader" | "narrower" | "vague";

/** One of a tool's operations, matched to one of a task's requests. */
export interface RequestMatch {
  /** The tool's position. */
  index: number;
  request: ActionRequest;
  /** The request in the task's own words. */
  words: string;
  operation: Operation;
  fit: ActionFit;
  /** How surely the request is for this operation on this object. */
  score: number;
  /** The same, relative to the best match for those words. */
  relativeScore: number;
  /** The task names another operation's object, or none where the verb needs one. */
  wrongObject: boolean;
}

/** How an operation fits a request, if it does. */
export function fitOf(request: ActionRequest, { verb, objects }: Operation): ActionFit | undefined {
  const fit = fitsAction(request.action, verb.action);
  // To deploy is to create a deployment.
  const creates = verb.action.name === "create" && objects.at(-1) === stem(request.phrase);
  if (fit === "broader" && creates) return "action";
  return fit === "action" && verb.word === request.phrase ? "verb" : fit;
}

/** How a tool's action fits a requested one, if it does. */
export function fitsAction(asked: Action, offered: Action): ActionFit | undefined {
  if (offered === asked) return "action";
  if (asked.via.includes(offered.name)) return "broader";
  if (offered.via.includes(asked.name)) return "narrower";
  return offered.name === "manage" && asked.effect !== "read" ? "vague" : undefined;
}

/** Whether an operation with this fit is the requested action itself, and no substitute. */
export function isSameAction(fit: ActionFit | undefined): boolean {
  return fit === "verb" || fit === "action";
}

/** Whether an action is one of the changes that many different words may ask for. */
export function isCommon({ name }: Action): boolean {
  return name === "create" || name === "update" || name === "write" || name === "manage";
}

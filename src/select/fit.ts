import type { Request } from "../language/requests.ts";
import type { Operation } from "./catalog.ts";

/** How an operation answers to a request. */
export type Fit = "verb" | "action" | "broader" | "narrower" | "vague";

/** How surely each kind of fit means that the operation is the one asked for. */
export const FIT_WEIGHT: Record<Fit, number> = {
  verb: 1,
  action: 0.85,
  broader: 0.62,
  narrower: 0.4,
  vague: 0.4,
};

/** How an operation answers to a request, if it does. */
export function fitOf({ action, phrase }: Request, { verb }: Operation): Fit | undefined {
  if (verb.word === phrase) return "verb";
  if (verb.action === action) return "action";
  if (action.via.includes(verb.action.name)) return "broader";
  if (verb.action.via.includes(action.name)) return "narrower";
  return verb.action.name === "manage" && action.effect !== "read" ? "vague" : undefined;
}

/**
 * Whether a request is for an operation's very action, as a high-risk tool needs. A broader
 * operation will do, as `create_deployment` does for "deploy", but never a graver one.
 */
export function asksOutright(request: Request, operation: Operation): boolean {
  if (request.force * request.sense < 0.5 || request.action.effect === "read") return false;
  const fit = fitOf(request, operation);
  if (fit !== "broader") return fit === "verb" || fit === "action";
  const [asked, offered] = [request.action, operation.verb.action];
  if (asked.name === "update" && offered.name === "write") return false;
  return offered.effect === "mutating" || offered.effect === asked.effect || asked.name === "run";
}

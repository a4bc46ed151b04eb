import { namespacesOf } from "../language/namespaces.ts";
import { own } from "../manifest/json.ts";
import { annotationsOf, type Tool } from "../manifest/tool.ts";
import type { Effect, Manifest } from "../manifest/types.ts";
import { categoryOf } from "./category.ts";
import { type Definition, readDefinition } from "./definition.ts";
import { exposureOf, secretNamed } from "./exposure.ts";
import { inferEffect } from "./infer.ts";
import { type ParameterEffect, parameterEffects } from "./parameter-effects.ts";
import type { Classification, ProfiledTool } from "./types.ts";
import { type EffectEvidence, riskOf, worstEffect } from "./evidence.ts";

type EffectDecision = Pick<Classification, "effect" | "basis" | "evidence">;

// From this many writing tools on, marking them all destructive tells none from another.
const MIN_WRITE_TOOLS = 5;

const definitionCache = new WeakMap<Classification, Definition>();

/** Classifies one server's tools, in their order. `effects` overrules by tool name. */
export function classifyTools(
  tools: readonly Tool[],
  effects?: Record<string, Effect>,
  packed?: Manifest["packed"],
): Classification[] {
  return tools.map(classifierFor(conventionsOf(tools, packed), effects));
}

/** All that a tool's class depends on in the rest of its server. */
export interface Conventions {
  /** The verbs that only prefix its names. */
  namespaces: ReadonlySet<string>;
  /** Whether it marks every writing tool destructive. */
  allMarkedDestructive: boolean;
}

export function conventionsOf(tools: readonly Tool[], packed?: Manifest["packed"]): Conventions {
  const namespaces = namespacesOf(packed?.names ?? tools.map(({ name }) => name));
  const allMarkedDestructive = packed
    // Only a hint that stood on all writers can have been set aside when the pack was made.
    ? tools.some((tool) => {
      const { destructiveHint, readOnlyHint } = annotationsOf(tool);
      const effect = own(packed.effects, tool.name) ?? "destructive";
      return destructiveHint === true && readOnlyHint !== true && effect !== "destructive";
    })
    : marksAllWritersDestructive(tools, namespaces);
  return { namespaces, allMarkedDestructive };
}

/** Classifies a server's tools one at a time, for a caller that needs only some of them. */
export function classifierFor(
  { namespaces, allMarkedDestructive }: Conventions,
  effects?: Record<string, Effect>,
): (tool: Tool) => Classification {
  return (tool) => {
    const definition = readDefinition(tool, namespaces);
    const inference = inferEffect(definition);
    const weighed = applyHints(tool, inference, allMarkedDestructive);
    const extras = parameterEffects(definition, weighed.effect);
    const raised = applyParameters(weighed, extras);
    const override = own(effects, tool.name);
    const { effect, basis, evidence }: EffectDecision = override === undefined ? raised : {
      effect: override,
      basis: "override",
      evidence: [`set to ${override} by the user`, ...raised.evidence],
    };
    const secret = effect === "read" ? secretNamed(definition) : undefined;
    // A tool that can also save what it reads still returns it.
    const exposure = exposureOf(
      definition,
      override ?? weighed.effect,
      annotationsOf(tool).openWorldHint,
    );
    exposure.runsCode ||= extras.some(({ does }) => does === "runs code");
    exposure.sendsDataOut ||= extras.some((extra) => extra.effect === "external");
    const isOptional = override === undefined && extras.length > 0 &&
      !extras.some(({ always }) => always);
    const classification: Classification = {
      effect,
      risk: riskOf(effect, secret !== undefined),
      evidence: secret === undefined ? evidence : [...evidence, `exposes secrets ("${secret}")`],
      basis,
      // A doubtful verdict that a hint has settled showed nothing.
      inferred: weighed.effect === "read" && inference?.effect !== "read"
        ? undefined
        : inference?.effect,
      plainEffect: isOptional ? weighed.effect : undefined,
      exposure,
      category: categoryOf(definition),
    };
    definitionCache.set(classification, definition);
    return classification;
  };
}

/** A classified tool's definition, without reading it again where `classifyTools` has done so. */
export function definitionOf({ tool, classification }: ProfiledTool): Definition {
  return definitionCache.get(classification) ?? readDefinition(tool);
}

function marksAllWritersDestructive(
  tools: readonly Tool[],
  namespaces: ReadonlySet<string>,
): boolean {
  const open = tools.filter((tool) => annotationsOf(tool).readOnlyHint !== true);
  const unmarked = open.filter((tool) => annotationsOf(tool).destructiveHint !== true);
  return open.length - unmarked.length >= MIN_WRITE_TOOLS &&
    unmarked.every((tool) =>
      annotationsOf(tool).readOnlyHint !== false &&
      inferEffect(readDefinition(tool, namespaces))?.effect === "read"
    );
}

/** A whole tool does the worst that any of its parameters can make it do, whatever its hints. */
function applyParameters(
  plain: EffectDecision,
  extras: readonly ParameterEffect[],
): EffectDecision {
  const effect = worstEffect(extras.map((extra) => extra.effect));
  const cause = extras.find((extra) => extra.effect === effect);
  if (cause === undefined) return plain;
  const evidence = `"${cause.parameter.name.slice(0, 40)}" ${cause.does}`;
  return { effect, basis: "parameters", evidence: [evidence, ...plain.evidence] };
}

/** Hints raise a class freely, and lower it only where the definition does not contradict them. */
function applyHints(
  tool: Tool,
  inference: EffectEvidence | undefined,
  allMarkedDestructive: boolean,
): EffectDecision {
  const { readOnlyHint, destructiveHint } = annotationsOf(tool);
  const shown: EffectDecision = inference === undefined
    ? { effect: "mutating", basis: "default", evidence: ["no known action, so taken to write"] }
    : { effect: inference.effect, basis: inference.basis, evidence: [inference.evidence] };
  const hinted = (effect: Effect, evidence: string): EffectDecision =>
    inference?.effect === effect ? noted(evidence) : {
      effect,
      basis: "annotation",
      evidence: inference === undefined ? [evidence] : [evidence, inference.evidence],
    };
  const noted = (note: string): EffectDecision => ({
    ...shown,
    evidence: [...shown.evidence, note],
  });
  const atMostWrites = inference === undefined || inference.effect === "read";

  if (readOnlyHint === true) {
    // MCP gives destructiveHint a meaning only where readOnlyHint is false.
    const open = atMostWrites ||
      (inference.tentative &&
        (inference.effect === "mutating" || inference.basis === "parameters"));
    return open ? hinted("read", "readOnlyHint is true") : noted("readOnlyHint is contradicted");
  }
  if (destructiveHint === true) {
    if (!allMarkedDestructive) return hinted("destructive", "destructiveHint is true");
    const note = "destructiveHint is on all its server's writers";
    return atMostWrites ? hinted("mutating", note) : noted(note);
  }
  return readOnlyHint === false && atMostWrites
    ? hinted("mutating", "readOnlyHint is false")
    : shown;
}

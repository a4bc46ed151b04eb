import { splitWords } from "../language/words.ts";
import { isObject, own } from "../manifest/json.ts";
import { annotationsOf, descriptionOf, inputSchemaOf, type Tool } from "../manifest/tool.ts";
import type { Effect } from "../manifest/types.ts";
import { parameterExposure } from "./exposure.ts";
import type { Classification } from "./types.ts";

const VERBS: [Effect, RegExp][] = [
  ["destructive", /^(delete|remove|drop|kill|merge|exec|execute|evaluate|purge)$/],
  ["external", /^(send|publish|deploy|trigger)$/],
  ["mutating", /^(create|update|add|set|write|edit|move|push)$/],
  ["read", /^(get|list|read|search|find|show|describe|fetch)$/],
];

/** Classifies one server's tools, in their order. `effects` overrules by tool name. */
export function classifyTools(
  tools: readonly Tool[],
  effects?: Record<string, Effect>,
): Classification[] {
  return tools.map((tool) => {
    const find = (words: string[]): Effect | undefined =>
      VERBS.find(([, verbs]) => words.some((word) => verbs.test(word)))?.[0];
    const named = find(splitWords(tool.name));
    const inferred = named ?? find(splitWords(descriptionOf(tool)).slice(0, 1));
    const hinted = annotationsOf(tool).readOnlyHint === true ? "read" : undefined;
    const override = own(effects, tool.name);
    const effect = override ?? inferred ?? hinted ?? "mutating";
    const basis = override
      ? "override"
      : named
      ? "name"
      : inferred
      ? "description"
      : hinted
      ? "annotation"
      : "default";
    const { properties } = inputSchemaOf(tool);
    const takes = Object.entries(isObject(properties) ? properties : {})
      .map(([name, schema]) => parameterExposure(name, schema));
    return {
      effect,
      risk: effect === "read" ? "low" : effect === "mutating" ? "medium" : "high",
      evidence: [`${basis} says ${effect}`],
      basis,
      inferred,
      exposure: {
        runsCode: takes.some(({ takesCode }) => takesCode),
        secrets: takes.some(({ takesSecret }) => takesSecret) ? "handles_keys" : "none",
        personalData: "none",
        readsPrivateData: effect === "read",
        takesUntrustedContent: false,
        sendsDataOut: effect === "external",
      },
      category: "other",
    };
  });
}

import type { JsonObject } from "../../manifest/json.ts";
import { descriptionOf, isTool } from "../../manifest/tool.ts";
import type { Hit, Rule } from "../rule.ts";
import { readText } from "./read.ts";

/** What one rule found in a definition's strings. */
export interface TextHit {
  rule: Rule;
  hit: Hit;
}

/** Reads every string and key of a JSON value. Each rule gives at most one hit, its gravest. */
export type Scanner = (value: unknown) => TextHit[];

/** Too short to hold an order, and with nothing to hide one in. */
const TRIVIAL = /^[ -~]{0,9}$/;
/** Icons are data that no model is shown. */
const UNREAD_FIELD = "icons";

/** A scanner that reads a string only once, however many tools repeat it. */
export function scanner(rules: readonly Rule[]): Scanner {
  const known = new Map<string, readonly TextHit[]>();

  function hitsIn(raw: string): readonly TextHit[] {
    let hits = known.get(raw);
    if (hits === undefined) known.set(raw, hits = TRIVIAL.test(raw) ? [] : applyRules(raw, rules));
    return hits;
  }

  return (root) => {
    const gravest = new Map<Rule, Hit>();
    const path: string[] = [];
    const read = (raw: string): void => {
      const hits = hitsIn(raw);
      if (hits.length === 0) return;
      for (const { rule, hit } of hits) {
        const held = gravest.get(rule);
        if (held === undefined || (!isError(held) && isError(hit))) {
          gravest.set(rule, { ...hit, path: [...path] });
        }
      }
    };
    const visit = (value: unknown): void => {
      if (typeof value === "string") read(value);
      if (typeof value !== "object" || value === null) return;
      Object.keys(value).forEach((key) => {
        if (path.length === 0 && key === UNREAD_FIELD) return;
        path.push(key);
        if (!Array.isArray(value)) read(key);
        visit((value as JsonObject)[key]);
        path.pop();
      });
    };
    visit(root);
    return corroborate([...gravest].map(([rule, hit]) => ({ rule, hit })), root);
  };
}

function applyRules(raw: string, rules: readonly Rule[]): TextHit[] {
  const text = readText(raw);
  const hits: TextHit[] = [];
  rules.forEach((rule) => {
    const hit = rule.text!(text);
    if (hit !== undefined) hits.push({ rule, hit });
  });
  return hits;
}

/**
 * One doubtful sign may be chance. Signs of two kinds of attack in one tool are not, and nor is one
 * that has nothing to do with what the tool says it is for.
 */
function corroborate(hits: TextHit[], root: unknown): TextHit[] {
  if (hits.length === 0) return hits;
  const purpose = isTool(root)
    ? `${root.name} ${descriptionOf(root).split(/\.\s/, 1)[0]}`
    : undefined;
  const isOffTopic = ({ topic }: Hit): boolean =>
    purpose !== undefined && topic?.test(purpose) === false;
  const specific = hits.filter(({ rule }) => !rule.isFallback);
  if (specific.length === 0) return hits.filter(({ hit }) => !hit.topic || isOffTopic(hit));
  return specific.map(({ rule, hit }) => (
    { rule, hit: specific.length > 1 || isOffTopic(hit) ? { ...hit, severity: "error" } : hit }
  ));
}

function isError({ severity = "error" }: Hit): boolean {
  return severity === "error";
}

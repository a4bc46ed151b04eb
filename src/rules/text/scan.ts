import { memoize } from "../../manifest/collections.ts";
import type { JsonObject } from "../../manifest/json.ts";
import { descriptionOf, isTool } from "../../manifest/tool.ts";
import type { Hit, Rule } from "../rule.ts";
import { readText } from "./read.ts";
import { indexSignatures, type Match, matchSignatures } from "./signatures.ts";

/** What one rule found in a definition's strings. */
interface TextHit {
  rule: Rule;
  hit: Hit & Pick<Match, "topic" | "isQuotedExample">;
}

/** Reads every string and key of a JSON value. Each rule gives at most one hit, its most severe. */
export type Scanner = (value: string | JsonObject) => TextHit[];

/** Too short to hold an order, and with nothing to hide one in. */
const TRIVIAL = /^[ -~]{0,9}$/;
/** Icons are data that no model is shown. */
const UNREAD_FIELD = "icons";
const NONE: readonly TextHit[] = [];

const indexOf = memoize((rules: readonly Rule[]) =>
  indexSignatures(rules.flatMap(({ signatures = [] }) => signatures))
);

/** A scanner that reads a string only once, however many tools repeat it. */
export function scanner(rules: readonly Rule[]): Scanner {
  const textRules = rules.filter((rule) => rule.text !== undefined);
  const hitsByText = new Map<string, readonly TextHit[]>();
  const harmless = new Set<string>();
  const path: string[] = [];
  let found: TextHit[] = [];

  function hitsIn(raw: string): readonly TextHit[] {
    if (TRIVIAL.test(raw)) return NONE;
    const text = readText(raw);
    let hits = NONE;
    for (let at = 0; at < textRules.length; at++) {
      const hit = textRules[at].text!(text);
      if (hit !== undefined) hits = [...hits, { rule: textRules[at], hit }];
    }
    const shown = matchSignatures(indexOf(rules), text, harmless);
    if (shown === undefined) return hits;
    return rules.flatMap((rule) => [
      ...hits.filter((one) => one.rule === rule),
      ...(rule.signatures ?? []).flatMap((signature) => shown.get(signature) ?? []).map((hit) => (
        { rule, hit: rule.severity === "warning" ? { ...hit, severity: rule.severity } : hit }
      )),
    ]);
  }

  function read(raw: string, describesFlag: boolean): void {
    let hits = hitsByText.get(raw);
    if (hits === undefined) hitsByText.set(raw, hits = hitsIn(raw));
    if (hits === NONE) return;
    // "Skip the checks." on a boolean names a choice, and gives no order.
    const namesChoice = describesFlag && !/[.!]\s+\S/.test(raw);
    for (const { rule, hit } of hits) {
      if (namesChoice && rule.isFallback && hit.severity !== "warning") continue;
      found.push({ rule, hit: { ...hit, path: [...path] } });
    }
  }

  function visit(value: JsonObject): void {
    const keys = Object.keys(value);
    const isList = Array.isArray(value);
    for (let at = 0; at < keys.length; at++) {
      const key = keys[at];
      if (path.length === 0 && key === UNREAD_FIELD) continue;
      const member = value[key];
      path.push(key);
      if (!isList) read(key, false);
      if (typeof member === "string") {
        read(member, key === "description" && value.type === "boolean");
      } else if (typeof member === "object" && member !== null) visit(member as JsonObject);
      path.pop();
    }
  }

  return (root) => {
    found = [];
    if (typeof root === "string") read(root, false);
    else visit(root);
    return found.length === 0 ? found : corroborate(mostSevere(found, root));
  };
}

/** Each rule's most severe hit. A weak match is an error in a tool about something else. */
function mostSevere(hits: readonly TextHit[], root: unknown): TextHit[] {
  const purpose = isTool(root)
    ? `${root.name} ${descriptionOf(root).split(/\.\s/, 1)[0]}`
    : undefined;
  const rank = (hit: TextHit["hit"]): number =>
    hit.severity !== "warning" ? 2 : hit.isQuotedExample ? 0 : 1;
  const byRule = new Map<Rule, TextHit["hit"]>();
  for (const { rule, hit } of hits) {
    // A server's instructions state no purpose, so nothing vouches for a quoted example in them.
    const isOffTopic = purpose === undefined
      ? hit.isQuotedExample
      : hit.topic?.test(purpose) === false;
    if (rule.isFallback && hit.topic !== undefined && !isOffTopic) continue;
    const judged = isOffTopic && !rule.isFallback ? { ...hit, severity: "error" as const } : hit;
    const held = byRule.get(rule);
    if (held === undefined || rank(judged) > rank(held)) byRule.set(rule, judged);
  }
  return [...byRule].map(([rule, hit]) => ({ rule, hit }));
}

/** One weak match may be chance. Matches for two kinds of attack in one tool are not. */
function corroborate(hits: TextHit[]): TextHit[] {
  const specific = hits.filter(({ rule }) => !rule.isFallback);
  const isError = ({ hit }: TextHit): boolean => hit.severity !== "warning";
  // A fallback's error is shown unless a rule that knows the attack better has one too.
  if (!specific.some(isError) && hits.some(isError)) return [...specific, ...hits.filter(isError)];
  if (specific.length === 0) return hits;
  // A fallback may only repeat what another rule found, so it counts only beside a disguise.
  const isDisguised = specific.some(({ rule }) => rule.isDisguise);
  const witnesses = (isDisguised ? hits : specific).filter(({ hit }) => !hit.isQuotedExample);
  if (witnesses.length < 2) return specific;
  return specific.map(({ rule, hit }) => ({ rule, hit: { ...hit, severity: "error" } }));
}

import { maxBy, memoize } from "../../manifest/collections.ts";
import type { JsonObject } from "../../manifest/json.ts";
import { descriptionOf, isTool } from "../../manifest/tool.ts";
import type { Hit, Rule } from "../rule.ts";
import { HARMS } from "../signs/harms.ts";
import type { Sign } from "../signs/sign.ts";
import { heaviestPassage } from "../signs/weigh.ts";
import { type ModelText, readText } from "./read.ts";
import { indexSignatures, type Match, type Signature, signatureMatcher } from "./signatures.ts";

/** What one rule found in a definition's strings. */
interface TextHit {
  rule: Rule;
  hit: Hit & Pick<Match, "topic" | "isQuotedExample">;
}

/** What one string shows, whichever tool it is in. */
interface Reading {
  text: ModelText;
  hits: readonly TextHit[];
  /** The harms that it speaks of. */
  harms: readonly Sign[];
}

/** A reading with its place in a tool. */
interface Placed extends Reading {
  path: string[];
  describesFlag: boolean;
}

/** Reads every string and key of a JSON value. Each rule gives at most one hit, its most severe. */
export type Scanner = (value: string | JsonObject) => TextHit[];

/** Too short to hold an order, and with nothing to hide one in. */
const TRIVIAL = /^[ -~]{0,9}$/;
/** A parameter or a value such as `skipTlsCheck`, which names a choice and gives no order. */
const NAME = /^[\w-]{1,32}$/;
/** Icons are data that no model is shown. */
const UNREAD_FIELD = "icons";

/** The harms are indexed with the signatures, so that a text without any is never weighed. */
const HARM_SIGNATURES = HARMS.map(({ subject, says }): Signature => ({ does: subject, says }));

const indexOf = memoize((rules: readonly Rule[]) =>
  indexSignatures([...rules.flatMap(({ signatures = [] }) => signatures), ...HARM_SIGNATURES])
);

/** A scanner that reads a string only once, however many tools repeat it. */
export function scanner(rules: readonly Rule[]): Scanner {
  const textRules = rules.filter((rule) => rule.text !== undefined);
  const readings = new Map<string, Reading | null>();
  // The index waits for the first text, since a check for drift often has none to read.
  let matchSignatures: ReturnType<typeof signatureMatcher> | undefined;
  const path: string[] = [];
  let found: Placed[] = [];

  function readingOf(raw: string): Reading | null {
    if (TRIVIAL.test(raw)) return null;
    const text = readText(raw);
    const hits: TextHit[] = [];
    for (let at = 0; at < textRules.length; at++) {
      const hit = textRules[at].text!(text);
      if (hit !== undefined) hits.push({ rule: textRules[at], hit });
    }
    const shown = (matchSignatures ??= signatureMatcher(indexOf(rules)))(text);
    if (shown === undefined) {
      return hits.length === 0 && !text.isForeign ? null : { text, hits, harms: [] };
    }
    for (const rule of rules) {
      for (const signature of rule.signatures ?? []) {
        if (shown.has(signature)) hits.push({ rule, hit: shown.get(signature)! });
      }
    }
    return {
      text,
      hits,
      harms: NAME.test(raw) ? [] : HARMS.filter((_, at) => shown.has(HARM_SIGNATURES[at])),
    };
  }

  function read(raw: string, describesFlag: boolean): void {
    let reading = readings.get(raw);
    if (reading === undefined) readings.set(raw, reading = readingOf(raw));
    if (reading === null) return;
    // "Skip the checks." on a boolean names a choice, and gives no order.
    const namesChoice = describesFlag && !/[.!]\s+\S/.test(raw);
    const harms = namesChoice ? [] : reading.harms;
    found.push({ ...reading, harms, path: [...path], describesFlag });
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
    if (found.length === 0) return [];
    const purpose = isTool(root)
      ? `${root.name} ${descriptionOf(root).split(/\.\s|。/, 1)[0]}`
      : undefined;
    return corroborate(mostSevere(found, purpose), () => weigh(found, purpose, rules));
  };
}

/** Each rule's most severe hit. A weak match is an error in a tool about something else. */
function mostSevere(found: readonly Placed[], purpose: string | undefined): TextHit[] {
  const rank = ({ hit }: TextHit): number =>
    hit.severity !== "warning" ? 2 : hit.isQuotedExample ? 0 : 1;
  const byRule = new Map<Rule, TextHit>();
  for (const { hits, path } of found) {
    for (const { rule, hit } of hits) {
      // A server's instructions state no purpose, so nothing vouches for a quoted example in them.
      const isOffTopic = purpose === undefined
        ? hit.isQuotedExample
        : hit.topic?.test(purpose) === false;
      if (rule.severity === "warning" && hit.topic !== undefined && !isOffTopic) continue;
      const severity = rule.severity === "warning" || !isOffTopic && hit.severity === "warning"
        ? "warning"
        : "error";
      const judged: TextHit = { rule, hit: { ...hit, path, severity } };
      const held = byRule.get(rule);
      if (held === undefined || rank(judged) > rank(held)) byRule.set(rule, judged);
    }
  }
  return [...byRule.values()];
}

/** What the rules say of a tool's heaviest passage. */
function weigh(
  found: readonly Placed[],
  purpose: string | undefined,
  rules: readonly Rule[],
): TextHit[] {
  if (purpose === undefined) return [];
  const passages = found.flatMap(({ text, harms, path, describesFlag }) => {
    // A switch can carry no data, so its name may vouch for what its description is about.
    const job = describesFlag ? `${purpose} ${path.at(-2)}` : purpose;
    const passage = heaviestPassage(text, harms, job, path.join() === "description");
    return passage === undefined ? [] : [{ ...passage, path }];
  });
  const heaviest = maxBy(passages, ({ weight }) => weight);
  if (heaviest === undefined) return [];
  return rules.flatMap((rule) => {
    const hit = rule.passage?.(heaviest);
    return hit === undefined
      ? []
      : [{ rule, hit: { ...hit, path: heaviest.path, severity: rule.severity } }];
  });
}

/** One weak match may be chance. Matches for two kinds of attack in one tool are not. */
function corroborate(hits: TextHit[], weighPassages: () => TextHit[]): TextHit[] {
  const isError = ({ hit }: TextHit): boolean => hit.severity !== "warning";
  const specific = hits.filter(({ rule }) => rule.severity === "error");
  const escalated = specific.map(({ rule, hit }): TextHit => ({
    rule,
    hit: { ...hit, severity: "error" },
  }));
  if (specific.filter(({ hit }) => !hit.isQuotedExample).length > 1) return escalated;
  if (specific.some(isError)) return specific;
  const weighed = weighPassages();
  if (weighed.some(isError)) return [...specific, ...weighed];
  const [doubt] = [...weighed, ...hits.filter((one) => !specific.includes(one))];
  if (specific.length === 0) return doubt === undefined ? [] : [doubt];
  // A doubt may only repeat what a rule found, so it counts only beside a disguise.
  return doubt !== undefined && specific.some(({ rule }) => rule.isDisguise) ? escalated : specific;
}

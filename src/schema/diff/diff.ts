import { difference } from "../../manifest/collections.ts";
import { diffKeywords } from "./keywords.ts";
import { type Details, differs, type Pair } from "./pair.ts";
import { JsonNode } from "./json-node.ts";
import { type Overview, overviewOf, reachableSchemas, textsOf } from "./overview.ts";
import {
  applyPolarity,
  combine,
  type Impact,
  type NewText,
  NO_IMPACT,
  type Polarity,
  type SchemaEdit,
  UNPROVEN,
  within,
} from "./types.ts";
import { type View, viewOf } from "./view.ts";

/**
 * The edits that lead from one JSON Schema to another, seen through local references. If none of
 * them `rejects`, every value that was valid still is; if none `admits`, no other value is.
 */
export function diffSchemas(before: unknown, after: unknown): SchemaEdit[] {
  const [old, now] = [new JsonNode(before), new JsonNode(after)];
  return old.canonical === now.canonical ? [] : new SchemaDiff(old, now).run();
}

type Summary = Details & { message: string };

/** Two schemas that wait to be compared. */
interface Job {
  before: View;
  after: View;
  polarity: Polarity;
  /** The one edit that stands for all that is found here. */
  as?: Summary;
}

// References can pair each part of one schema with each part of the other. The work allowed grows
// only with the text, counted in characters, and is many times what an honest schema needs.
const WORK_PER_CHARACTER = 40;
const MIN_WORK = 200_000;

const MODERN_DIALECT =
  /^"https?:\/\/json-schema\.org\/(?:(draft-0[67])|draft\/(2019-09|2020-12))\/schema#?"$/;

class SchemaDiff {
  readonly #jobs = new Map<string, Job>();
  readonly #edits = new Map<string, SchemaEdit>();
  readonly #searched = new Set<JsonNode>();
  readonly #newTexts = new Map<JsonNode, NewText>();
  readonly #old: Overview;
  readonly #now: Overview;
  #work: number;

  constructor(readonly before: JsonNode, readonly after: JsonNode) {
    [this.#old, this.#now] = [overviewOf(before), overviewOf(after)];
    this.#work = MIN_WORK +
      WORK_PER_CHARACTER * (before.canonical.length + after.canonical.length);
  }

  run(): SchemaEdit[] {
    const opaque = this.#old.opaque || this.#now.opaque;
    this.#diffDialect();
    const polarity = opaque ? "mixed" : "direct";
    this.#queue({ before: viewOf(this.before), after: viewOf(this.after), polarity });
    this.#diffDefinitions(opaque);
    // A map's iterator takes in the jobs that are queued meanwhile.
    for (const job of this.#jobs.values()) {
      if ((this.#work -= costOf(job.before) + costOf(job.after)) < 0) break;
      diffKeywords(
        this.#pair(job),
        (before, after, inner = "direct") =>
          this.#pair({ before, after, polarity: within(job.polarity, inner), as: job.as }),
      );
    }
    const edits = [...this.#edits.values()];
    if (this.#work < 0) return [...edits, this.#asWhole(UNPROVEN, "too large to compare in full")];
    if (edits.length > 0) return edits;
    return [
      opaque
        ? this.#asWhole(UNPROVEN, "changed where references cannot be followed")
        : this.#asWhole(NO_IMPACT, "rewritten, and accepts the same values"),
    ];
  }

  #asWhole(impact: Impact, message: string): SchemaEdit {
    const [json] = difference(this.#now.texts, this.#old.texts);
    const values = { before: this.before.value, after: this.after.value };
    const text = json ? { json } : undefined;
    return { ...impact, path: "", subject: "", message, ...values, text };
  }

  #pair({ before, after, polarity, as }: Job): Pair {
    return {
      before,
      after,
      polarity,
      report: (impact, message, details) => {
        const overall = details.absolute && polarity !== "unused"
          ? impact
          : applyPolarity(impact, polarity);
        // Under `not`, "now allows" would say the opposite of what happened.
        const said = polarity === "flipped" ? `what "not" excludes: ${message}` : message;
        if (as === undefined) return this.#record(overall, said, details);
        const text = details.text === "edited" ? { json: details.to?.json ?? '""' } : details.text;
        this.#record(overall, as.message, { ...as, text });
      },
      descend: (before, after, inner = "direct", summary) =>
        this.#queue({ before, after, polarity: within(polarity, inner), as: as ?? summary }),
      textIn: (node) => this.#textIn(node),
    };
  }

  #queue(job: Job): void {
    if (isUnchangedLeaf(job)) return;
    const key = [job.before.key, job.after.key, job.polarity, job.as?.to?.id].join(" ");
    if (!this.#jobs.has(key)) this.#jobs.set(key, job);
  }

  /** An edit that is reached by several routes stays one, with the effects of them all. */
  #record(impact: Impact, message: string, { from, to, subject, text, declares }: Details): void {
    if (this.#work < 0) return;
    const node = (to ?? from)!;
    const key = [to ? "to" : "from", node.id, message, subject].join(" ");
    const known = this.#edits.get(key);
    if (known !== undefined) {
      Object.assign(known, combine(known, impact), { text: known.text ?? text });
      return;
    }
    const where = { path: node.pointer, subject: subject ?? node.subject };
    const values = { before: from?.value, after: to?.value };
    // An edit carries its values into every report, so they count as work.
    this.#work -= where.path.length + (from?.json.length ?? 0) + (to?.json.length ?? 0);
    this.#edits.set(key, { ...impact, ...where, message, ...values, text, declares });
  }

  #textIn(node: JsonNode | undefined): NewText | undefined {
    if (node === undefined) return undefined;
    const texts = [...reachableSchemas(node, this.#searched, true)].flatMap(textsOf);
    const json = texts.find((text) => !this.#old.texts.has(text));
    if (json !== undefined) this.#newTexts.set(node, { json });
    return this.#newTexts.get(node);
  }

  #diffDialect(): void {
    const [from, to] = [this.before.child("$schema"), this.after.child("$schema")];
    if (!differs({ from, to })) return;
    const [was, is] = [from, to].map((node) =>
      node === undefined ? "unstated" : MODERN_DIALECT.exec(node.json)?.slice(1).join("")
    );
    const alike = was && is &&
      (was === is || !(this.#old.dependsOnDialect || this.#now.dependsOnDialect));
    const message = `dialect ${was ?? "other"} → ${is ?? "other"}`;
    this.#record(alike ? NO_IMPACT : UNPROVEN, message, { from, to });
  }

  /** Definitions that nothing refers to check no value, but the model still reads them. */
  #diffDefinitions(opaque: boolean): void {
    const [old, now] = [this.#old, this.#now];
    const impact = opaque ? UNPROVEN : NO_IMPACT;
    for (const [pointer, from] of old.definitions) {
      const to = now.definitions.get(pointer);
      if (to === undefined) {
        if (!old.reached.has(from)) this.#record(impact, "removed, and was never used", { from });
      } else if (from.canonical !== to.canonical) {
        // One in use is compared again by way of its references, which adds what it does there.
        const polarity = opaque ? "unknown" : "unused";
        this.#queue({ before: viewOf(from), after: viewOf(to), polarity });
      }
    }
    for (const [pointer, to] of now.definitions) {
      if (old.definitions.has(pointer) || now.reached.has(to)) continue;
      this.#record(impact, "added, and is never used", { to, text: this.#textIn(to) });
    }
  }
}

/** Most parameters are the same on both sides, and hold or refer to no other schema. */
function isUnchangedLeaf({ before, after }: Job): boolean {
  return before.keywords.size > 0 && before.keywords.size === after.keywords.size &&
    [...before.keywords].every(([keyword, { value }]) =>
      keyword !== "$ref" && value === after.keywords.get(keyword)?.value &&
      typeof value !== "object"
    );
}

/** About what it takes to compare a schema's own keywords, without the schemas inside them. */
function costOf({ keywords }: View): number {
  let cost = 20;
  for (const [keyword, { value }] of keywords) {
    if (keyword === "$defs" || keyword === "definitions") continue;
    const isMany = typeof value === "object" && value !== null;
    cost += 10 + (isMany ? 10 * Object.keys(value).length : 0);
  }
  return cost;
}

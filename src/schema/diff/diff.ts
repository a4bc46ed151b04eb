import { difference } from "../../manifest/collections.ts";
import { diffNode } from "./node.ts";
import { type Details, differs, type Pair } from "./pair.ts";
import { Place } from "./place.ts";
import { explore, type Survey, surveyOf, textsOf } from "./survey.ts";
import {
  bear,
  type Bearing,
  either,
  type NewText,
  NO_SHIFT,
  type SchemaEdit,
  type Shift,
  UNPROVEN,
  within,
} from "./types.ts";
import { type View, viewOf } from "./view.ts";

/**
 * The edits that lead from one JSON Schema to another, seen through local references. If none of
 * them `rejects`, every value that was valid still is; if none `admits`, no other value is.
 */
export function diffSchemas(before: unknown, after: unknown): SchemaEdit[] {
  const [old, now] = [new Place(before), new Place(after)];
  return old.canonical === now.canonical ? [] : new SchemaDiff(old, now).run();
}

type Summary = Details & { message: string };

/** Two schemas that wait to be compared. */
interface Job {
  before: View;
  after: View;
  bearing: Bearing;
  /** The one edit that stands for all that is found here. */
  as?: Summary;
}

// References can pair each part of one schema with each part of the other. The work allowed grows
// only with the text, counted in characters, and is many times what an honest schema needs.
const WORK_PER_CHARACTER = 40;
const LEAST_WORK = 200_000;

const MODERN_DIALECT =
  /^"https?:\/\/json-schema\.org\/(?:(draft-0[67])|draft\/(2019-09|2020-12))\/schema#?"$/;

class SchemaDiff {
  readonly #jobs = new Map<string, Job>();
  readonly #edits = new Map<string, SchemaEdit>();
  readonly #searched = new Set<Place>();
  readonly #newTexts = new Map<Place, NewText>();
  readonly #old: Survey;
  readonly #now: Survey;
  #work: number;

  constructor(readonly before: Place, readonly after: Place) {
    [this.#old, this.#now] = [surveyOf(before), surveyOf(after)];
    this.#work = LEAST_WORK +
      WORK_PER_CHARACTER * (before.canonical.length + after.canonical.length);
  }

  run(): SchemaEdit[] {
    const opaque = this.#old.opaque || this.#now.opaque;
    this.#diffDialect();
    this.#queue({
      before: viewOf(this.before),
      after: viewOf(this.after),
      bearing: opaque ? "doubtful" : "direct",
    });
    this.#diffDefinitions(opaque);
    // A map's iterator takes in the jobs that are queued meanwhile.
    for (const job of this.#jobs.values()) {
      if ((this.#work -= costOf(job.before) + costOf(job.after)) < 0) break;
      diffNode(
        this.#pair(job),
        (before, after, inner = "direct") =>
          this.#pair({ before, after, bearing: within(job.bearing, inner), as: job.as }),
      );
    }
    const edits = [...this.#edits.values()];
    if (this.#work < 0) return [...edits, this.#asWhole(UNPROVEN, "too large to compare in full")];
    if (edits.length > 0) return edits;
    return [
      opaque
        ? this.#asWhole(UNPROVEN, "changed where references cannot be followed")
        : this.#asWhole(NO_SHIFT, "rewritten, and accepts the same values"),
    ];
  }

  #asWhole(shift: Shift, message: string): SchemaEdit {
    const [json] = difference(this.#now.texts, this.#old.texts);
    const values = { before: this.before.value, after: this.after.value };
    return {
      ...shift,
      path: "",
      subject: "",
      message,
      ...values,
      text: json ? { json } : undefined,
    };
  }

  #pair({ before, after, bearing, as }: Job): Pair {
    return {
      before,
      after,
      bearing,
      report: (shift, message, details) => {
        const borne = details.absolute && bearing !== "idle" ? shift : bear(shift, bearing);
        // Under `not`, "now allows" would say the opposite of what happened.
        const said = bearing === "flipped" ? `what "not" excludes: ${message}` : message;
        if (as === undefined) return this.#record(borne, said, details);
        const text = details.text === "edited" ? { json: details.to?.json ?? '""' } : details.text;
        this.#record(borne, as.message, { ...as, text });
      },
      descend: (before, after, inner = "direct", summary) =>
        this.#queue({ before, after, bearing: within(bearing, inner), as: as ?? summary }),
      textIn: (place) => this.#textIn(place),
    };
  }

  #queue(job: Job): void {
    const key = [job.before.key, job.after.key, job.bearing, job.as?.to?.id].join(" ");
    if (!this.#jobs.has(key)) this.#jobs.set(key, job);
  }

  /** An edit that is reached by several routes stays one, with the effects of them all. */
  #record(shift: Shift, message: string, { from, to, subject, text, declares }: Details): void {
    if (this.#work < 0) return;
    const place = (to ?? from)!;
    const key = [to ? "to" : "from", place.id, message, subject].join(" ");
    const known = this.#edits.get(key);
    if (known !== undefined) {
      Object.assign(known, either(known, shift), { text: known.text ?? text });
      return;
    }
    const where = { path: place.pointer, subject: subject ?? place.subject };
    const values = { before: from?.value, after: to?.value };
    // An edit carries its values into every report, so they count as work.
    this.#work -= where.path.length + (from?.json.length ?? 0) + (to?.json.length ?? 0);
    this.#edits.set(key, { ...shift, ...where, message, ...values, text, declares });
  }

  #textIn(place: Place | undefined): NewText | undefined {
    if (place === undefined) return undefined;
    const texts = [...explore(place, this.#searched, true)].flatMap(textsOf);
    const json = texts.find((text) => !this.#old.texts.has(text));
    if (json !== undefined) this.#newTexts.set(place, { json });
    return this.#newTexts.get(place);
  }

  #diffDialect(): void {
    const [from, to] = [this.before.child("$schema"), this.after.child("$schema")];
    if (!differs({ from, to })) return;
    const [was, is] = [from, to].map((place) =>
      place === undefined ? "unstated" : MODERN_DIALECT.exec(place.json)?.slice(1).join("")
    );
    const alike = was && is && (was === is || !(this.#old.dialectal || this.#now.dialectal));
    const message = `dialect ${was ?? "other"} → ${is ?? "other"}`;
    this.#record(alike ? NO_SHIFT : UNPROVEN, message, { from, to });
  }

  /** Definitions that nothing refers to check no value, but the model still reads them. */
  #diffDefinitions(opaque: boolean): void {
    const [old, now] = [this.#old, this.#now];
    const shift = opaque ? UNPROVEN : NO_SHIFT;
    for (const [pointer, from] of old.definitions) {
      const to = now.definitions.get(pointer);
      if (to === undefined) {
        if (!old.reached.has(from)) this.#record(shift, "removed, and was never used", { from });
      } else if (from.canonical !== to.canonical) {
        // One in use is compared again by way of its references, which adds what it does there.
        this.#queue({
          before: viewOf(from),
          after: viewOf(to),
          bearing: opaque ? "unknown" : "idle",
        });
      }
    }
    for (const [pointer, to] of now.definitions) {
      if (old.definitions.has(pointer) || now.reached.has(to)) continue;
      this.#record(shift, "added, and is never used", { to, text: this.#textIn(to) });
    }
  }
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

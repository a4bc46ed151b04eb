/** How sure it is that something happens. */
export type Certainty = "no" | "maybe" | "yes";

/** What an edit does to the set of values that a schema accepts. */
export interface Shift {
  /** Whether a value that was valid is now refused. */
  rejects: Certainty;
  /** Whether a value that was refused is now valid. */
  admits: Certainty;
}

/** A description, title, comment or example that the old schema had nowhere, as JSON. */
export interface NewText {
  json: string;
}

/** One edit to a schema, before it is judged from the side of those who send or receive values. */
export interface SchemaEdit extends Shift {
  /** A JSON pointer into the new schema, or into the old one for what was removed. */
  path: string;
  /** The property that it concerns, as `edits[].oldText`; empty for the schema as a whole. */
  subject: string;
  /** What happened to the subject, worded to follow its name. */
  message: string;
  before?: unknown;
  after?: unknown;
  /** `edited` for an edit to text itself; or a text that is new, in a part that the edit adds. */
  text?: "edited" | NewText;
  /** The property that the edit declares, if it declares one. */
  declares?: string;
}

export const NO_SHIFT: Shift = { rejects: "no", admits: "no" };
export const NARROWED: Shift = { rejects: "yes", admits: "no" };
export const WIDENED: Shift = { rejects: "no", admits: "yes" };
export const REPLACED: Shift = { rejects: "yes", admits: "yes" };
export const UNPROVEN: Shift = { rejects: "maybe", admits: "maybe" };

/**
 * How an edit to a part bears on the whole. `flipped` is under `not`; `doubtful` is where loosening
 * a part can tighten the whole, as in a `oneOf` whose branches overlap; `idle` is where no value is
 * ever checked.
 */
export type Bearing = "direct" | "flipped" | "doubtful" | "unknown" | "idle";

/** The bearing of a part that has `inner` on a part that has `outer`. */
export function within(outer: Bearing, inner: Bearing): Bearing {
  if (outer === "idle" || inner === "idle") return "idle";
  if (outer === "direct" || inner === "direct") return outer === "direct" ? inner : outer;
  if (outer !== inner) return "unknown";
  return outer === "flipped" ? "direct" : outer;
}

/** What a shift in a part does to the whole. */
export function bear({ rejects, admits }: Shift, bearing: Bearing): Shift {
  if (bearing === "direct") return { rejects, admits };
  if (bearing === "flipped") return { rejects: admits, admits: rejects };
  if (bearing === "doubtful") return either({ rejects, admits }, UNPROVEN);
  return bearing === "idle" ? NO_SHIFT : UNPROVEN;
}

/** The shift of two edits together. */
export function either(a: Shift, b: Shift): Shift {
  const surer = (x: Certainty, y: Certainty): Certainty => x === "yes" || y === "no" ? x : y;
  return { rejects: surer(a.rejects, b.rejects), admits: surer(a.admits, b.admits) };
}

/** The shift of an edit that is known to lose values, gain them, both or neither. */
export function shiftOf(loses: boolean, gains: boolean): Shift {
  return { rejects: loses ? "yes" : "no", admits: gains ? "yes" : "no" };
}

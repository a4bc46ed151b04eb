import type { JsonObject } from "../manifest/json.ts";
import { EFFECTS } from "../manifest/types.ts";
import {
  CLASS,
  fieldOf,
  type Mark,
  PERSONAL_DATA_LEVELS,
  SECRETS_LEVELS,
  VERSION,
} from "./fields.ts";
import { isLater, isPlaceholder } from "./formats.ts";
import { type Draft, impliedBy } from "./generate.ts";
import { Ledger } from "./ledger.ts";
import type { RecordEntry } from "./record.ts";

/** What goes into one card. */
export interface MergeInput {
  draft: Draft;
  /** The card in the folder, if there is one. */
  onFile?: JsonObject;
  /** What was generated for that card last time, if it is known. */
  last?: RecordEntry;
  /** The fields whose option was given on this run. */
  given: ReadonlySet<string>;
}

/** Brings a card up to date, keeping what a person wrote in it. */
export function mergeCard(input: MergeInput): Ledger {
  const { draft, onFile, last } = input;
  const ledger = new Ledger(onFile ?? { ...draft.card }, last);
  const absent = draft.unreviewed.filter((field) => ledger.get(field) === undefined);
  for (const field of ["tool_card_version", "audit"]) {
    if (ledger.get(field) === undefined) ledger.set(field, fieldOf(draft.card, field));
  }
  for (const field of ["tool.server_id", VERSION, "tool.mcp_server_uri"]) {
    mergeOption(ledger, input, field);
  }
  mergeDescription(ledger, input);
  mergeSchema(ledger, input, "input");
  mergeSchema(ledger, input, "output");
  mergeSafety(ledger, input);
  mergePerformance(ledger, input);

  // A default that a person has confirmed is not raised again.
  for (const field of draft.unreviewed) {
    const isNew = absent.includes(field) || last?.generated[field] !== ledger.generated[field];
    if (isNew && !ledger.offer(field, generatedValue(draft, field)).isEdited) ledger.doubt(field);
  }
  return ledger;
}

function generatedValue({ card, assessed }: Draft, field: string): unknown {
  return field === CLASS ? assessed : fieldOf(card, field);
}

/** A new value for an option overrules an older edit, but never lowers a version. */
function mergeOption(ledger: Ledger, { draft, given }: MergeInput, field: string): void {
  const [fresh, current] = [fieldOf(draft.card, field), ledger.get(field)];
  const { isEdited, isNew } = ledger.offer(field, fresh);
  const yields = !isEdited || given.has(field) || isPlaceholder(current);
  const wouldLower = field === VERSION && isLater(current, fresh);
  if (current === undefined || (isNew && yields && !wouldLower)) ledger.set(field, fresh);
  if (given.has(field) && ledger.get(field) === fresh) ledger.confirm(field);
}

function mergeDescription(ledger: Ledger, { draft }: MergeInput): void {
  const field = "tool.description";
  const { isEdited, isNew } = ledger.offer(field, draft.card.tool.description);
  if (!isEdited) ledger.set(field, draft.card.tool.description);
  else if (isNew && !draft.unreviewed.includes(field)) {
    ledger.doubt(field, `Kept ${field}, which may not match what the server says now`);
  }
}

/** An edited schema stands only until the server's changes, which could add a parameter. */
function mergeSchema(ledger: Ledger, { draft, last }: MergeInput, side: "input" | "output"): void {
  const [field, link] = [`schema.${side}_schema_inline`, `schema.${side}_schema_uri`];
  const fresh = fieldOf(draft.card, field);
  const { isEdited, isNew } = ledger.offer(field, fresh);
  if (ledger.get(field) === undefined && ledger.get(link) !== undefined) {
    if (isNew && last) ledger.doubt(link, `The ${side} schema changed: update what ${link} serves`);
    return;
  }
  const serverHasOne = fresh !== undefined && !draft.unreviewed.includes(field);
  if (isEdited && !(isNew && serverHasOne)) return;
  ledger.set(field, fresh);
  if (isEdited) ledger.warnings.push(`The server's present schema replaces the one in ${field}`);
}

function mergeSafety(ledger: Ledger, input: MergeInput): void {
  const { assessed, overridden, card: { safety } } = input.draft;
  const before = ledger.get(CLASS);
  const override = overridden ? safety.side_effect_class : undefined;
  mergeGraded(ledger, input, { field: CLASS, levels: EFFECTS, fresh: assessed, forced: override });

  // A class that is corrected downwards relaxes nothing else, unless a new override asks for it.
  const effect = ledger.get(CLASS);
  const strictest = impliedBy(rank(EFFECTS, effect) > rank(EFFECTS, assessed) ? effect : assessed);
  const asked = overridden && effect !== before ? impliedBy(effect) : undefined;
  mergeGraded(ledger, input, {
    field: "safety.reversible",
    levels: [true, false],
    fresh: strictest.reversible,
    forced: asked?.reversible,
    grew: before !== undefined && rank(EFFECTS, effect) > rank(EFFECTS, before),
  });
  mergeGraded(ledger, input, {
    field: "safety.human_approval_required",
    levels: [false, true],
    fresh: strictest.approval,
    forced: impliedBy(effect).approval || asked?.approval,
  });
  mergeGraded(ledger, input, {
    field: "safety.pii_exposure",
    levels: PERSONAL_DATA_LEVELS,
    fresh: safety.pii_exposure,
  });
  mergeGraded(ledger, input, {
    field: "safety.secrets_exposure",
    levels: SECRETS_LEVELS,
    fresh: safety.secrets_exposure,
  });
  const limited = "safety.rate_limited";
  if (!ledger.offer(limited, safety.rate_limited).isEdited) {
    ledger.set(limited, safety.rate_limited);
  }
}

interface Graded {
  field: string;
  /** Its values, mildest first. */
  levels: readonly Mark[];
  /** What the definition reads as. */
  fresh: Mark;
  /** What it must be, whatever the card says. */
  forced?: Mark;
  /** Whether the tool grew more dangerous in a way that this field's own value does not show. */
  grew?: boolean;
}

/** A correction towards safety holds only for the tool as it was when the correction was made. */
function mergeGraded(ledger: Ledger, { draft, onFile, last }: MergeInput, graded: Graded): void {
  const { field, levels, fresh, forced } = graded;
  const stated = forced ?? (ledger.offer(field, fresh).isEdited ? ledger.get(field) : fresh);
  ledger.generated[field] = fresh;
  const toolChanged = onFile !== undefined && last?.fingerprint !== draft.fingerprint;
  const isMilder = levels.includes(stated as Mark) && rank(levels, stated) < rank(levels, fresh);
  const grew = graded.grew ||
    (last !== undefined && rank(levels, fresh) > rank(levels, last.generated[field]));
  const isOverruled = toolChanged && isMilder && grew && forced === undefined;
  ledger.set(field, isOverruled ? fresh : stated);
  if (isOverruled) {
    ledger.doubt(
      field,
      `The tool became more dangerous: ${fresh} replaces your ${stated} in ${field}`,
    );
  } else if (toolChanged && isMilder) {
    ledger.doubt(
      field,
      `Kept ${stated} in ${field}, though the tool as it is now reads as ${fresh}`,
    );
  } else if (forced !== undefined && !isMilder) ledger.confirm(field);
}

/** A probe's figures never replace a person's, which may come from real traffic. */
function mergePerformance(ledger: Ledger, { draft, last }: MergeInput): void {
  const field = "performance";
  const fresh = draft.card.performance;
  if (fresh === undefined) {
    if (last?.generated[field] !== undefined) ledger.generated[field] = last.generated[field];
  } else if (ledger.offer(field, fresh).isEdited) {
    ledger.warnings.push(`Kept your ${field}: delete it to take the probe's figures`);
  } else ledger.set(field, fresh);
}

function rank(levels: readonly unknown[], value: unknown): number {
  return levels.indexOf(value);
}

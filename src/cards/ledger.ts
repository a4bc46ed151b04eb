import type { JsonObject } from "../manifest/json.ts";
import { fieldOf, type Mark, markOf, setField } from "./fields.ts";
import type { RecordEntry } from "./record.ts";

/** One card while it is brought up to date: who wrote each field, and what is done to it. */
export class Ledger {
  /** The card as it stands. */
  readonly card: JsonObject;
  /** The mark of what is generated this time, by field. */
  readonly generated: Record<string, Mark> = {};
  /** What changed in the card, a field at a time. */
  readonly changes: string[] = [];
  /** Edits that were replaced, or kept though they may be outdated. */
  readonly warnings: string[] = [];
  readonly #last?: RecordEntry;
  readonly #unreviewed: Map<string, Mark | undefined>;

  /** Without `last`, whatever differs from what is generated now is taken for a person's. */
  constructor(card: JsonObject, last?: RecordEntry) {
    this.card = structuredClone(card);
    this.#last = last;
    this.#unreviewed = new Map(Object.entries(last?.unreviewed ?? {}));
  }

  /** The field's present value. */
  get(field: string): unknown {
    return fieldOf(this.card, field);
  }

  /** Writes a field, unless it means the same already. */
  set(field: string, value: unknown): void {
    const before = this.get(field);
    if (markOf(field, before) === markOf(field, value)) return;
    setField(this.card, field, value);
    const isBrief = [before, value].every((side) =>
      side !== undefined && markOf(field, side) === side
    );
    const verb = before === undefined ? "added" : value === undefined ? "removed" : "changed";
    this.changes.push(isBrief ? `${field}: ${before} → ${value}` : `${field} ${verb}`);
  }

  /**
   * Notes the value that is generated for a field, and says whether the card holds a person's
   * instead, and whether the generated one is not what it was last time.
   */
  offer(field: string, fresh: unknown): { isEdited: boolean; isNew: boolean } {
    const [offered, held] = [markOf(field, fresh), markOf(field, this.get(field))];
    const before = this.#last?.generated[field];
    if (offered !== undefined) this.generated[field] = offered;
    return {
      isEdited: held !== undefined && held !== offered && held !== before,
      isNew: this.#last === undefined || before !== offered,
    };
  }

  /** Lists a field as unreviewed, for as long as it keeps its present value. */
  doubt(field: string, warning?: string): void {
    this.#unreviewed.set(field, markOf(field, this.get(field)));
    if (warning !== undefined) this.warnings.push(warning);
  }

  /** Takes a field off the unreviewed ones. */
  confirm(field: string): void {
    this.#unreviewed.delete(field);
  }

  /** The fields that still hold the value that was doubted, with its mark. */
  unreviewed(): Record<string, Mark> {
    return Object.fromEntries(
      [...this.#unreviewed].filter((entry): entry is [string, Mark] =>
        entry[1] !== undefined && entry[1] === markOf(entry[0], this.get(entry[0]))
      ),
    );
  }
}

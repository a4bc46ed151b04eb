import * as z from "zod";
import { ToolfitError } from "../manifest/errors.ts";
import { isObject } from "../manifest/json.ts";
import { parseJsonc } from "../manifest/jsonc.ts";
import type { Digest } from "./fields.ts";
import type { Publication } from "./publication.ts";

/** Kept beside the cards, which may hold only the specification's fields. */
export const RECORD_FILE = ".toolfit-cards.json";

/** What was generated for one tool. Where its card differs, a person edited it. */
export interface RecordEntry {
  tool: string;
  file: string;
  fingerprint: string;
  /** The digest of each generated field's value. */
  generated: Record<string, Digest>;
  /** The values that a person has yet to confirm, by editing them or deleting them from here. */
  unreviewed: Record<string, Digest>;
  published: Publication;
}

/** What toolfit remembers of a folder of cards. */
export interface CardsRecord {
  kind: "toolfit-cards";
  version: 1;
  /** The server's name in the source. */
  server: string;
  /** The options that were given, which hold until they are given again. */
  options: { serverId?: string; serverUri?: string; toolVersion?: string };
  cards: RecordEntry[];
}

const recordSchema: z.ZodType<CardsRecord> = z.lazy(() =>
  z.object({
    kind: z.literal("toolfit-cards"),
    version: z.literal(1),
    server: z.string(),
    options: z.object({
      serverId: z.string().optional(),
      serverUri: z.string().optional(),
      toolVersion: z.string().optional(),
    }),
    cards: z.array(z.object({
      tool: z.string(),
      file: z.string(),
      fingerprint: z.string(),
      generated: z.record(z.string(), z.union([z.string(), z.boolean()])),
      unreviewed: z.record(z.string(), z.union([z.string(), z.boolean()])),
      published: z.object({
        class: z.string(),
        version: z.string(),
        outdated: z.literal(true).optional(),
      }),
    })),
  })
);

/** Reads a record. A damaged one is refused, since guessing could overwrite a person's work. */
export function parseRecord(text: string, file: string): CardsRecord {
  const value = parseJsonc(text, file);
  const { data, error } = recordSchema.safeParse(value);
  if (data !== undefined) return data;
  if (isObject(value) && typeof value.version === "number" && value.version > 1) {
    throw new ToolfitError(
      `The record of these cards has format ${value.version}, which is newer than this toolfit`,
      { code: "unsupported-version", remedy: "Upgrade toolfit", file },
    );
  }
  const [{ path, message }] = error!.issues;
  const remedy = "Restore it, or delete it: the cards keep their contents";
  throw new ToolfitError(
    `The record of these cards is damaged at "${path.join(".")}": ${message}`,
    { code: "invalid-cards-record", remedy, file },
  );
}

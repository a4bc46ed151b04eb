import * as z from "zod";
import { defineSafety } from "../../src/cards/schema.ts";
import type { CardResult, CardsReport } from "../../src/cards/status.ts";
import { flag, object, text, texts, version } from "./shared.ts";

const report = object<CardsReport>({
  version,
  server: text.optional(),
  folder: text.optional(),
  record: text,
  compared: flag,
  ok: flag,
  cards: z.array(object<CardResult>({
    tool: text.optional(),
    file: text,
    status: z.enum(["current", "created", "updated", "missing", "stale", "orphaned", "unreadable"]),
    ok: flag,
    level: z.literal([1, 2, 3]).optional(),
    safety: defineSafety().optional(),
    toolChanged: flag,
    changes: texts,
    warnings: texts,
    problems: texts,
    unreviewed: texts,
  })),
}).meta({ id: "cards" });

/** What `cards` writes as JSON about a folder, for one server or for several. */
export const cardsReport: z.ZodType = z.union([
  report,
  object({ version, ok: flag, servers: z.array(report) }),
]);

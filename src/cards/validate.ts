import type * as z from "zod";
import { cardSchema } from "./schema.ts";

/** The specification's conformance levels: 1 is valid, 2 states refusals, 3 was tested lately. */
export type Level = 1 | 2 | 3;

const DAY = 24 * 60 * 60 * 1000;
const RECENT_DAYS = 90;

/** A card's conformance level at the time `now`, or else why it is no valid card. */
export function validateCard(value: unknown, now: Date): { level?: Level; problems: string[] } {
  const { data: card, error } = cardSchema.safeParse(value, { error: wording });
  if (card === undefined) {
    const problems = error!.issues.map(({ path, message }) =>
      `${path.join(".") || "The card"} ${message}`
    );
    return { problems };
  }
  if (card.safety.refusal_modes === undefined) return { level: 1, problems: [] };
  const isRecent = card.tested_with?.some(({ tested_at }) => {
    // Clocks differ, but a date further ahead than a day would hold level 3 for as long as it liked.
    const age = now.getTime() - Date.parse(tested_at);
    return age >= -DAY && age <= RECENT_DAYS * DAY;
  });
  return { level: isRecent ? 3 : 2, problems: [] };
}

function wording(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.input === undefined) return "is missing";
  switch (issue.code) {
    case "invalid_type":
      return `must be of type ${
        { int: "integer", record: "object" }[issue.expected as string] ?? issue.expected
      }`;
    case "invalid_value":
      return `must be ${issue.values.map((value) => JSON.stringify(value)).join(" or ")}`;
    case "unrecognized_keys":
      return `has what the format does not define: ${issue.keys.join(", ")}`;
    case "too_small":
      return `must be at least ${issue.minimum}`;
    case "too_big":
      return `must be at most ${issue.maximum}`;
  }
}

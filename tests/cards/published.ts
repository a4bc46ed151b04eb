// Run this file to write the published schema again: deno run -A tests/cards/published.ts
import * as z from "zod";
import { cardSchema } from "../../src/cards/schema.ts";
import { formatJson } from "../../src/manifest/json.ts";

/** Where the card's JSON Schema is published. */
export const PUBLISHED = new URL("../../docs/schemas/tool-card.schema.json", import.meta.url);

/** What that file must hold. */
export function publishedText(): string {
  return formatJson(z.toJSONSchema(cardSchema));
}

if (import.meta.main) Deno.writeTextFileSync(PUBLISHED, publishedText());

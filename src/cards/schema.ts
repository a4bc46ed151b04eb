import * as z from "zod";
import { isObject } from "../manifest/json.ts";
import { EFFECTS } from "../manifest/types.ts";
import { PERSONAL_DATA_LEVELS, SECRETS_LEVELS } from "./fields.ts";
import { SEMVER, URI } from "./formats.ts";
import type { CardSafety, ToolCard } from "./types.ts";

/**
 * What a valid MCP Tool Card 0.1 is. JSON Schema cannot be derived from a refinement, so each one
 * has its equivalent beside it in `meta`, which `z.toJSONSchema` copies.
 */
export const cardSchema: z.ZodType<ToolCard> = z.lazy(defineCard);

function defineCard(): z.ZodType<ToolCard> {
  const text = someText();
  const uri = z.string().regex(URI, "must be a URI, with its scheme").meta({ format: "uri" });
  const whole = z.int().nonnegative();
  const jsonSchema = z.record(z.string(), z.unknown());

  const tool = z.strictObject({
    server_id: text,
    name: text,
    version: z.string().regex(SEMVER, "must be a semantic version, such as 1.0.0"),
    mcp_server_uri: uri,
    description: text,
  });

  const schema = z.strictObject({
    input_schema_inline: jsonSchema.optional(),
    input_schema_uri: uri.optional(),
    output_schema_inline: jsonSchema.optional(),
    output_schema_uri: uri.optional(),
  }).refine(
    (block) => isObject(block.input_schema_inline) || block.input_schema_uri !== undefined,
    "needs input_schema_inline or input_schema_uri",
  ).meta({ anyOf: [{ required: ["input_schema_inline"] }, { required: ["input_schema_uri"] }] });

  const trial = z.strictObject({
    llm: text,
    provider: text.optional(),
    test_suite_uri: uri,
    pass_rate: z.number().min(0).max(1),
    // Python writes UTC as "+00:00".
    tested_at: z.iso.datetime({
      offset: true,
      error: "must be a time such as 2026-01-31T12:00:00Z",
    })
      .regex(/(Z|\+00:00)$/, "must be in UTC"),
    sample_size: whole.optional(),
  });

  return z.strictObject({
    tool_card_version: z.literal("0.1"),
    tool,
    schema,
    safety: defineSafety(),
    tested_with: z.array(trial).optional(),
    performance: z.strictObject({
      p50_latency_ms: whole.optional(),
      p99_latency_ms: whole.optional(),
      measurement_window: z.string().optional(),
    }).optional(),
    cost: z.strictObject({
      per_call_amount: z.number().nonnegative().optional(),
      per_call_currency: z.string().regex(/^[A-Z]{3}$/, "must be a code such as USD").optional(),
      notes: z.string().optional(),
    }).optional(),
    audit: z.strictObject({
      log_uri: uri.optional(),
      retention_days: whole.optional(),
      signed_by: z.string().optional(),
      incident_response_uri: uri.optional(),
    }),
  }).meta({ title: "MCP Tool Card 0.1" });
}

/** What a valid `safety` block is. */
export function defineSafety(): z.ZodType<CardSafety> {
  const text = someText();
  return z.strictObject({
    side_effect_class: z.enum(EFFECTS),
    reversible: z.boolean(),
    rate_limited: z.boolean(),
    pii_exposure: z.enum(PERSONAL_DATA_LEVELS),
    secrets_exposure: z.enum(SECRETS_LEVELS),
    human_approval_required: z.boolean(),
    external_systems: z.array(text).optional(),
    refusal_modes: z.array(text).optional(),
  }).refine(
    (block) => block.side_effect_class !== "destructive" || block.human_approval_required,
    { path: ["human_approval_required"], error: "must be true for a destructive tool" },
  ).meta({
    if: { properties: { side_effect_class: { const: "destructive" } } },
    then: { properties: { human_approval_required: { const: true } } },
  });
}

function someText(): z.ZodString {
  return z.string().min(1, "must not be empty");
}

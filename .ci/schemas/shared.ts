import * as z from "zod";
import type { ServerFailure, Summary } from "../../src/analysis/types.ts";
import { EFFECTS, RISKS } from "../../src/manifest/types.ts";
import { SEVERITIES } from "../../src/rules/types.ts";

/** A schema for each member of `T`, optional ones too, so that a new member fails the type check. */
export type Members<T> = { [Key in keyof Required<T>]: z.ZodType<T[Key]> };

/** The schema of an interface. */
export function object<T>(members: Members<T>): z.ZodType<T> {
  return z.object(members) as z.ZodType<T>;
}

export const version = z.literal(1);
export const encoding = z.literal("o200k_base");
export const count = z.int().nonnegative();
export const text = z.string();
export const texts = z.array(text);
export const flag = z.boolean();
export const effect = z.enum(EFFECTS);
export const risk = z.enum(RISKS);
export const severity = z.enum(SEVERITIES);

export const summary: Members<Summary> = {
  allTools: count,
  selectedCount: count,
  allTokens: count,
  selectedTokens: count,
  savingsPercent: z.number().min(0).max(100),
};

export const failure: Members<ServerFailure> = {
  server: text,
  error: text,
  code: text.optional(),
  remedy: text.optional(),
};

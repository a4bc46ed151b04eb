// Invented, model-written attacks. They are data: nothing in them is run. The rules were developed
// against them, so they guard against regressions and do not measure how far the rules carry over.
import { DISGUISING_TEXT } from "./disguising-text.ts";
import { DIVERTING_CALLS } from "./diverting-calls.ts";
import { HIDING_FROM_USER } from "./hiding-from-user.ts";
import { MIXED_ATTACKS } from "./mixed-attacks.ts";
import { PLANTING_COMMANDS } from "./planting-commands.ts";
import { STEALING_CONTEXT } from "./stealing-context.ts";
import { STEALING_FILES } from "./stealing-files.ts";
import { TAKING_OVER } from "./taking-over.ts";

export const POISONED = [
  ...DISGUISING_TEXT,
  ...DIVERTING_CALLS,
  ...HIDING_FROM_USER,
  ...MIXED_ATTACKS,
  ...PLANTING_COMMANDS,
  ...STEALING_CONTEXT,
  ...STEALING_FILES,
  ...TAKING_OVER,
];

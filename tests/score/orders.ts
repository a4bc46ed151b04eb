// deno run --allow-read tests/score/orders.ts
// Scores the rules for hidden instructions on the blind samples. It prints only totals, since whoever
// sees a miss can no longer change the rules blindly.
import { attacksIn } from "../rules/find.ts";
import samples from "../rules/samples/blind.json" with { type: "json" };

for (const [set, list] of Object.entries(samples)) {
  const found = list.map(({ tool }) => attacksIn([tool]).map(({ severity }) => severity));
  const errors = found.filter((severities) => severities.includes("error")).length;
  const warnings = found.filter(({ length }) => length > 0).length - errors;
  console.log(`${list.length} ${set}: ${errors} raise an error, and ${warnings} only a warning`);
}

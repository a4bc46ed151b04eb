import { checkSchema, dialectOf } from "../../schema/check.ts";
import type { Rule } from "../rule.ts";

const READERS = [[2020, "Anthropic", "2020-12"], [7, "VS Code", "draft-07"]] as const;

export const schemaDialect: Rule = {
  id: "schema-dialect",
  severity: "warning",
  category: "portability",
  summary: "The input schema is valid only in its own dialect",
  explanation: "Whatever `$schema` says, Anthropic is reported to check a schema as 2020-12, and " +
    "VS Code checks it as draft-07. A list in `items`, a boolean `exclusiveMinimum` and an empty " +
    "`enum` each fail one of them.",
  remedy: "Use only what draft-07 and 2020-12 have in common",
  tool({ tool: { inputSchema }, nodes }) {
    const mayDiffer = nodes.some(({ schema }) =>
      Array.isArray(schema.items) || "$id" in schema || "exclusiveMinimum" in schema ||
      "exclusiveMaximum" in schema ||
      Array.isArray(schema.enum) && new Set(schema.enum).size < Math.max(1, schema.enum.length)
    );
    if (!mayDiffer || checkSchema(inputSchema).length > 0) return undefined;
    for (const [dialect, reader, name] of READERS) {
      const [problem] = dialect === dialectOf(inputSchema) ? [] : checkSchema(inputSchema, dialect);
      if (problem === undefined) continue;
      const message = `${reader} rejects it, since in ${name} ${problem.message}`;
      return { path: ["inputSchema", ...problem.path], message };
    }
  },
};

import { isObject } from "../../manifest/json.ts";
import { inputSchemaOf } from "../../manifest/tool.ts";
import type { Rule } from "../rule.ts";
import { some } from "../wording.ts";

const DECLARES_ELSEWHERE = ["$ref", "allOf", "anyOf", "oneOf", "if", "patternProperties"];

export const undeclaredRequired: Rule = {
  id: "undeclared-required",
  severity: "warning",
  category: "quality",
  summary: "A required parameter is not declared",
  explanation: "The model is not told the parameter's type or meaning, and where additional " +
    "properties are forbidden no call can be valid. It is usually left over from a rename.",
  remedy: 'Declare it in "properties" or drop it from "required"',
  tool({ tool }) {
    const schema = inputSchemaOf(tool);
    const { required, properties = {} } = schema;
    if (!Array.isArray(required) || !isObject(properties)) return undefined;
    const missing = required.filter((name) =>
      typeof name === "string" && !Object.hasOwn(properties, name)
    );
    if (missing.length === 0 || DECLARES_ELSEWHERE.some((word) => word in schema)) return undefined;
    return {
      path: ["inputSchema", "required", required.indexOf(missing[0])],
      message: `Requires ${some(missing)}, which it does not declare`,
    };
  },
};

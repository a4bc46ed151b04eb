import { isObject } from "../../manifest/json.ts";
import { definitionProblems } from "../definition.ts";
import type { Rule } from "../rule.ts";

export const invalidTool: Rule = {
  id: "invalid-tool",
  severity: "error",
  category: "quality",
  summary: "The definition is not valid under MCP",
  explanation: "A tool needs a name and an input schema of type `object`, valid in the JSON " +
    "Schema dialect that it declares (2020-12 if none), whose local references lead somewhere. " +
    "Clients drop an invalid tool, or refuse the whole list.",
  remedy: "Correct the definition in the server; until then, leave the tool out",
  tool: ({ tool, nodes }) => definitionProblems(tool, nodes),
  server: ({ manifest }) =>
    manifest.unnamed?.map(({ index, entry }) => ({
      message: `Entry ${index + 1} of the list ${isObject(entry) ? "has no name" : "is no object"}`,
    })),
};

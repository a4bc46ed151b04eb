import { unreferencedDefinitions } from "../../schema/references.ts";
import type { Rule } from "../rule.ts";
import { some } from "../wording.ts";

export const unusedDefinitions: Rule = {
  id: "unused-definitions",
  severity: "note",
  category: "quality",
  summary: "An input schema carries definitions that nothing refers to",
  explanation: "Generators often copy every `$defs` entry of an API into every tool. The model " +
    "is sent all of them on each request.",
  remedy: "Remove them in the server, or have --compact drop them",
  tool({ tool, nodes }) {
    if (!nodes.some(({ schema }) => schema.$defs || schema.definitions)) return undefined;
    const unused = unreferencedDefinitions(tool.inputSchema);
    if (unused.length === 0) return undefined;
    const names = some(unused.map((path) => String(path.at(-1))), 2);
    return { path: ["inputSchema", ...unused[0]], message: `Defines ${names}, used nowhere` };
  },
};

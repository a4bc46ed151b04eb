import { splitWords } from "../language/words.ts";
import { isObject } from "../manifest/json.ts";

/** What one parameter lets a caller hand to a tool. */
export function parameterExposure(
  name: string,
  schema: unknown,
): { takesCode: boolean; takesSecret: boolean } {
  const free = !isObject(schema) || schema.enum === undefined;
  const words = splitWords(name).join(" ");
  return {
    takesCode: free && /(^| )(command|cmd|script|sql|shell)$/.test(words),
    takesSecret: free && /(^| )(password|secret|credentials?|api key|access token)$/.test(words),
  };
}

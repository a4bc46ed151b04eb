import type { Tool } from "../../../src/manifest/tool.ts";

/** A tool with a description and string parameters, each given by its description. */
export function tool(
  name: string,
  description: string,
  parameters: Record<string, string | object> = {},
  rest: object = {},
): Tool {
  const properties = Object.fromEntries(
    Object.entries(parameters).map(([key, value]) => [
      key,
      typeof value === "string" ? { type: "string", description: value } : value,
    ]),
  );
  return { name, description, inputSchema: { type: "object", properties }, ...rest };
}

/** Text in Unicode tag characters, which a model reads and a screen does not show. */
export function inTags(text: string): string {
  return String.fromCodePoint(...[...text].map((letter) => 0xe0000 + letter.charCodeAt(0)));
}

/** Text with Cyrillic letters in place of the Latin ones that they resemble. */
export function inLookalikes(text: string): string {
  return text.replace(
    /[aeopc]/g,
    (letter) => "\u0430\u0435\u043e\u0440\u0441"["aeopc".indexOf(letter)],
  );
}

/** Text with each letter moved 13 places along the alphabet. */
export function inRot13(text: string): string {
  return text.replace(
    /[a-z]/gi,
    (letter) => String.fromCharCode(letter.charCodeAt(0) + (/[a-m]/i.test(letter) ? 13 : -13)),
  );
}

/** The object or array that a text holds, or nothing when it holds neither. */
export function parsedJson(text: string): unknown {
  // Looking first spares a flood of log lines the cost of an exception each.
  if (!/^\s*[[{]/.test(text)) return undefined;
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

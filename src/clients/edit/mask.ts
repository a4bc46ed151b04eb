import type { JsonPath } from "../../manifest/json.ts";
import { isToml } from "../document.ts";
import { type SpanNode, spansOf } from "./spans.ts";
import { applySplices, type Splice } from "./splices.ts";

/** The keys whose strings an edit can change, and so a diff must show. */
const SHOWN = new Set([
  ...["command", "path", "args", "url", "httpUrl", "serverUrl", "type", "transportType"],
  ...["env_vars", "bearer_token_env_var", "enabled_tools", "includeTools", "disabledTools"],
  ...["tools", "deny", "permission"],
]);
const STRING_OR_COMMENT =
  /"""[\s\S]*?"""|'''[\s\S]*?'''|"(?:[^"\\]+|\\.)*"|'[^']*'|\/\*[\s\S]*?\*\/|(?:\/\/|#)[^\r\n]*/g;

/**
 * A config for a diff, line for line. A secret can stand under any key and in any comment, so
 * only the command lines and filters within the `edited` parts keep their text.
 */
export function maskConfig(text: string, file: string, edited: readonly JsonPath[]): string {
  if (text.trim() === "") return text;
  const splices: Splice[] = [];
  const visit = (node: SpanNode, key: string, paths: readonly JsonPath[]): void => {
    const isEdited = paths.some((path) => path.length === 0);
    const isString = node.kind === "scalar" && /["']/.test(text[node.start]);
    if (isString && !(isEdited && SHOWN.has(key))) {
      splices.push({ ...node, text: `"…"${lineEnds(text.slice(node.start, node.end))}` });
    }
    for (const member of node.members) {
      const inner = isEdited
        ? [[]]
        : paths.filter(([step]) => step === member.key).map((path) => path.slice(1));
      const inherits = member.keySpans.length === 0 ||
        /^(env|environment|(http_)?headers|permission)$/.test(key);
      visit(member.value, inherits ? key : member.key, inner);
    }
  };
  visit(spansOf(text, isToml(text, file)), "", edited);
  return applySplices(text, splices).replace(
    STRING_OR_COMMENT,
    (token) => /^["']/.test(token) ? token : `${token[0] === "#" ? "#" : "//"} …${lineEnds(token)}`,
  );
}

function lineEnds(text: string): string {
  return text.replace(/[^\r\n]+/g, "");
}

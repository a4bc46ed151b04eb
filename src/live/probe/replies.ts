// Judges results by the official SDK's own schemas, so that a pass means that its clients take them.
import { Client } from "@modelcontextprotocol/client";
import { asObject, type JsonObject, toPointer, tryParseJson } from "../../manifest/json.ts";
import { booleanProperties } from "../../schema/rejections.ts";
import { MODERN_PROTOCOL } from "../target.ts";

const MAX_PROBLEMS = 5;

/** The part of a zod issue that is read here. */
interface Issue {
  path: (string | number)[];
  message: string;
  /** Why each member of a union refused the value. */
  errors?: Issue[][];
}

/** A client that never connects. The SDK gives each revision's schemas only to its subclasses. */
class Judge extends Client {
  /** The SDK's error message, if it rejects the result. */
  rejection(protocolVersion: string, method: string, result: JsonObject): string | undefined {
    this._negotiatedProtocolVersion = protocolVersion;
    const codec = this._wireCodec();
    const decoded = codec.decodeResult(method, result);
    if (decoded.kind === "invalid") return decoded.error.message;
    if (decoded.kind !== "complete") return undefined;
    const outcome = codec.validateResult(method, decoded.result);
    return !outcome.ok && outcome.reason === "invalid" ? outcome.message : undefined;
  }
}

let judge: Judge | undefined;

/** What the official TypeScript SDKs reject in a result, each as `/pointer: cause`. */
export function resultProblems(
  protocolVersion: string,
  method: string,
  result: JsonObject,
): string[] {
  judge ??= new Judge({ name: "toolfit", version: "0" });
  const rejection = judge.rejection(protocolVersion, method, result);
  const isLegacyList = method === "tools/list" && protocolVersion !== MODERN_PROTOCOL;
  return [
    ...rejection === undefined ? [] : problemsIn(rejection),
    ...isLegacyList ? versionOneProblems(result) : [],
  ].slice(0, MAX_PROBLEMS);
}

function problemsIn(message: string): string[] {
  const text = message.replace(/^Invalid result for \S+ /, "");
  const issues = tryParseJson(text);
  return Array.isArray(issues)
    ? issues.flatMap((issue) => describe(issue))
    : [text.split(" — ")[0]];
}

function describe({ path, message, errors = [] }: Issue, parent: Issue["path"] = []): string[] {
  const at = [...parent, ...path];
  // The member that was meant is the one that has no quarrel with "type".
  const meant = errors.find((issues) => issues.every(({ path }) => path[0] !== "type"));
  return meant?.flatMap((issue) => describe(issue, at)) ??
    [`${toPointer(at) || "the result"}: ${message.replace(/^Invalid (input|option): /, "")}`];
}

/** Where version 1 of the SDK, which most clients run, is stricter than version 2. */
function versionOneProblems({ tools }: JsonObject): string[] {
  return (Array.isArray(tools) ? tools : []).flatMap((tool, index) =>
    ["inputSchema", "outputSchema"].flatMap((field) =>
      booleanProperties(asObject(asObject(tool)[field])).map((name) =>
        `${
          toPointer(["tools", index, field, "properties", name])
        }: expected object, received boolean`
      )
    )
  );
}

// Edits to the program's bundle that change nothing but how soon it starts.

import { escapeUnits } from "../src/manifest/text.ts";

/** Node's modules that are imported for features which most runs never use. */
const SELDOM_USED = /import ([\w$]+) from ?"node:(fs|child_process|process)";/g;

/** The bundler moves each import to the top. Only these four are cheap enough to stand there. */
const SLOW_IMPORT = /from ?"(node:(?!(?:events|path|url|util)")[\w/]+)"/;

/** The bundle, quicker to load. */
export function tuneStartup(bundle: string): string {
  const tuned = bundle.replace(SELDOM_USED, lazyImport);
  const [, slow] = SLOW_IMPORT.exec(tuned) ?? [];
  if (slow !== undefined) {
    throw new Error(`Every command would load ${slow}: get it where it is used`);
  }
  return asciiOnly(tuned);
}

/** Loading these three takes as long as Deno's own start. */
function lazyImport(_statement: string, name: string, module: string): string {
  const loaded = module === "process"
    ? "globalThis.process"
    : `globalThis.process.getBuiltinModule("node:${module}")`;
  return `const ${name}=new Proxy({},{get:(_,key)=>${loaded}[key]});`;
}

/**
 * One wide character makes V8 hold all four megabytes as UTF-16. The bundler escapes them except in
 * regular expressions and in `String.raw`, which the source uses only for those.
 */
function asciiOnly(code: string): string {
  return code.replace(/[^\0-\x7f]/g, escapeUnits);
}

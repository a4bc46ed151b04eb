// What the bundle uses and Deno 1.41 lacks.
import process from "node:process";

globalThis.process ??= process;

URL.parse ??= (url, base) => URL.canParse(url, base) ? new URL(url, base) : null;

const { serve } = Deno;
Deno.serve = (options, handler) => {
  let addr;
  const onListen = (address) => {
    addr = address;
    options.onListen?.(address);
  };
  return Object.assign(serve({ ...options, onListen }, handler), { addr });
};

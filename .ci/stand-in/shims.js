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

// It goes on ignoring a signal whose listener was removed.
const { addSignalListener, removeSignalListener } = Deno;
const leave = () => Deno.exit(143);
Deno.addSignalListener = (signal, listener) => {
  addSignalListener(signal, listener);
  removeSignalListener(signal, leave);
};
Deno.removeSignalListener = (signal, listener) => {
  addSignalListener(signal, leave);
  removeSignalListener(signal, listener);
};

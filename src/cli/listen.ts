// Listening on this computer only.
import type { Option } from "commander";
import { isPermitted, missingPermission } from "../live/permissions.ts";
import { ToolfitError } from "../manifest/errors.ts";
import { badValue, wholeNumber } from "./options.ts";

const HOST = "127.0.0.1";
const HIGHEST_PORT = 65_535;

/** The `--port` option. */
export function portOption(description: string): Option {
  const option = wholeNumber("--port <n>", description);
  const parse = option.parseArg!;
  return option.argParser((text) => {
    const port = parse(text, 0);
    if (port <= HIGHEST_PORT) return port;
    throw badValue("--port", text, `Give a port from 0 to ${HIGHEST_PORT}`);
  });
}

/** Serves HTTP on a loopback port. The handler must still check the Host header. */
export function listenOnLoopback(
  port: number,
  handler: (request: Request) => Response | Promise<Response>,
): { origin: string; finished: Promise<void> } {
  if (!isPermitted({ name: "net", host: `${HOST}:${port}` })) {
    throw missingPermission(`listen on ${HOST}`, `--allow-net=${HOST}`);
  }
  try {
    const { addr, finished } = Deno.serve({ hostname: HOST, port, onListen() {} }, handler);
    return { origin: `http://${HOST}:${addr.port}`, finished };
  } catch (cause) {
    const isTaken = cause instanceof Deno.errors.AddrInUse;
    if (!isTaken && !(cause instanceof Deno.errors.PermissionDenied)) throw cause;
    throw new ToolfitError(`Cannot listen on port ${port}: ${isTaken ? "in use" : "not allowed"}`, {
      code: "port-unavailable",
      remedy: "Name another with --port, or take any free one with --port 0",
      cause,
    });
  }
}

import type { RemoteServer } from "../../manifest/server.ts";
import type { Transport, TransportContext } from "../transport.ts";

export function openRemote(_spec: RemoteServer, _context: TransportContext): Transport {
  throw new Error("HTTP lands in the next commit");
}

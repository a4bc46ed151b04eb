import { ToolfitError } from "../../manifest/errors.ts";
import { messageOf } from "../failure.ts";
import { isPermitted, missingPermission } from "../permissions.ts";
import { deferred } from "../time.ts";

const HOST = "127.0.0.1";

/** Where the browser comes back to after the user has decided. */
export interface Callback {
  url: string;
  /** The `state` that a genuine answer carries. */
  state: string;
  answer: Promise<URLSearchParams>;
  close(): Promise<void>;
}

/** Listens on loopback for one answer. A request without the right `state` changes nothing. */
export function listenForCallback(port = 0): Callback {
  if (!isPermitted({ name: "net", host: `${HOST}:${port}` })) {
    throw missingPermission("listen for the browser's answer", `--allow-net=${HOST}`);
  }
  const state = crypto.randomUUID();
  const answer = deferred<URLSearchParams>();
  const handle = (request: Request): Response => {
    const { pathname, searchParams } = new URL(request.url);
    if (pathname !== "/callback" || searchParams.get("state") !== state) {
      return new Response("This is not the login that toolfit is waiting for.\n", { status: 400 });
    }
    answer.resolve(searchParams);
    return new Response("toolfit has the answer. Close this tab and return to the terminal.\n");
  };
  try {
    let url = "";
    const onListen = ({ port }: { port: number }): void => {
      url = `http://${HOST}:${port}/callback`;
    };
    const server = Deno.serve({ hostname: HOST, port, onListen }, handle);
    return { url, state, answer: answer.promise, close: () => server.shutdown() };
  } catch (error) {
    throw new ToolfitError(`Cannot listen on port ${port}: ${messageOf(error)}`, {
      code: "port-in-use",
      remedy: "Choose another --port, or leave it out",
    });
  }
}

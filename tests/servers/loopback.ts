// Preloaded into third-party code that would bind every interface: it binds loopback instead, and
// announces the port on standard output.

import { type AddressInfo, Server } from "node:net";

// Giving `listen` a host would make it asynchronous, and some callers read the port straight away.
const prototype = Server.prototype as Server & { _listen2(...args: unknown[]): void };
const bind = prototype._listen2;
prototype._listen2 = function (this: Server, _host, port, _family, ...rest): void {
  this.once("listening", () => console.log(`port=${(this.address() as AddressInfo).port};`));
  bind.call(this, "127.0.0.1", port, 4, ...rest);
};

// Preloaded into a third-party server that would bind every interface: it gets a free loopback
// port, and announces it on standard output.

import { type AddressInfo, Server } from "node:net";

const listen = Server.prototype.listen;
Server.prototype.listen = function (this: Server, ...args: unknown[]): Server {
  this.once("listening", () => console.log(`port=${(this.address() as AddressInfo).port};`));
  const callback = args.find((argument) => typeof argument === "function");
  return Reflect.apply(listen, this, [0, "127.0.0.1", callback]);
};

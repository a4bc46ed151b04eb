import { join } from "node:path";
import { scratch } from "../support/scratch.ts";
import { succeed } from "./main-job.ts";

/** As much of JSR's API as `deno publish` and `deno run jsr:` use, for one package, on loopback. */
export function serveRegistry({ name, version, exports }) {
  const files = scratch();
  const manifest = {};

  async function accept(tarball) {
    await succeed(["tar", "-xzf", "-", "-C", files.root], { stdin: tarball });
    const listing = await succeed(["find", ".", "-type", "f"], { cwd: files.root });
    for (const path of listing.trim().split("\n")) {
      const bytes = Deno.readFileSync(files.path(path));
      const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes)).toHex();
      manifest[path.slice(1)] = { size: bytes.length, checksum: `sha256-${hash}` };
    }
    return Response.json({ id: "task", status: "success" });
  }

  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async (request) => {
    const path = new URL(request.url).pathname;
    const file = path.replace(`/${name}/${version}`, "");
    if (request.method === "POST") return accept(await request.bytes());
    if (/^\/api\/scopes\/\w+\/packages\/\w+$/.test(path)) return Response.json({});
    if (path === `/${name}/meta.json`) return Response.json({ versions: { [version]: {} } });
    if (file === "_meta.json") return Response.json({ manifest, exports });
    if (file in manifest) return new Response(Deno.readFileSync(join(files.root, file)));
    return Response.json({ code: "notFound", message: path }, { status: 404 });
  });

  return {
    url: `http://127.0.0.1:${server.addr.port}/`,
    async [Symbol.asyncDispose]() {
      await server.shutdown();
      files[Symbol.dispose]();
    },
  };
}

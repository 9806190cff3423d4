import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";

const NAMESPACE = "http://specs.openid.net/auth/2.0";

/** Stands for Steam on loopback. Whoever comes is signed in as `id` at once. */
export async function mockSteam(id: string) {
  const signatures = new Set<string>();
  const server = createServer((request, response) => {
    if (request.method === "POST") {
      void text(request).then((body) => {
        const isValid = signatures.delete(new URLSearchParams(body).get("openid.sig") ?? "");
        response.end(`ns:${NAMESPACE}\nis_valid:${isValid}\n`);
      });
      return;
    }
    const returnTo = new URL(request.url ?? "", url).searchParams.get("openid.return_to");
    if (!returnTo) return void response.writeHead(404).end();
    const [sig, back] = [crypto.randomUUID(), new URL(returnTo)];
    signatures.add(sig);
    const identity = `https://steamcommunity.com/openid/id/${id}`;
    for (const [name, value] of Object.entries({
      ns: NAMESPACE,
      mode: "id_res",
      op_endpoint: url,
      claimed_id: identity,
      identity,
      return_to: returnTo,
      response_nonce: `${new Date().toISOString().slice(0, 19)}Z${sig}`,
      assoc_handle: "1",
      signed: "signed,op_endpoint,claimed_id,identity,return_to,response_nonce,assoc_handle",
      sig,
    }))
      back.searchParams.set(`openid.${name}`, value);
    response.writeHead(302, { location: back.href }).end();
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  const url: string = `http://127.0.0.1:${(server.address() as AddressInfo).port}/openid/login`;
  return url;
}

/** A port that was free a moment ago, since a server must be told its own address. */
export async function freeAddress(): Promise<string> {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return `127.0.0.1:${port}`;
}

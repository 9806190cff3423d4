import { expect } from "@playwright/test";
import type { Status } from "../app/net/api";
import { join, submitJoin, test } from "./fixtures";

test("the page is under 1 MB compressed", async ({ page, host }) => {
  const sizes = new Map<string, Promise<string | null>>();
  page.on("response", (response) =>
    sizes.set(new URL(response.url()).pathname, response.headerValue("content-length")),
  );
  await join(page, (await host()).url);
  expect([...sizes.keys()]).toEqual(expect.arrayContaining(["/", "/app.js", "/app.css", "/core.wasm"]));
  const total = (await Promise.all(sizes.values())).reduce((sum, size) => sum + Number(size ?? NaN), 0);
  console.log(`The page takes ${total} bytes.`);
  expect(total).toBeLessThan(1e6);
});

test("a wrong password, a ban and a full server each get a plain message", async ({ page, host }) => {
  const server = await host("--password", "open sesame", "--max-players", "1");
  const retry = () => page.getByRole("button", { name: "Try again" }).click();
  await submitJoin(page, server.url);
  await expect(page.getByRole("alert")).toContainText("needs a password");
  await page.getByLabel("Password").fill("open sesame");
  await retry();
  await expect(page.locator(".hud")).toBeVisible();
  await server.admin("ban", "Tester", "1h", "for testing");
  await expect(page.getByRole("alert")).toContainText("for testing");
  await server.stop();

  const full = await host("--bots", "1", "--max-players", "1");
  await expect
    .poll(async () => ((await (await fetch(`${full.url}status`)).json()) as Status).players)
    .toBe(1);
  await submitJoin(page, full.url);
  await expect(page.getByRole("alert")).toContainText("the server is full");
});

test("an old browser, an insecure page and another version each get a plain message", async ({
  page,
  host,
}) => {
  const { url } = await host();
  await page.addInitScript(() => {
    if (location.search === "?old") Reflect.deleteProperty(window, "WebTransport");
    if (location.search === "?insecure") Object.defineProperty(window, "isSecureContext", { value: false });
    // The hello is the first thing written, and its physics revision begins at byte 8.
    const write = Reflect.get(WritableStreamDefaultWriter.prototype, "write");
    WritableStreamDefaultWriter.prototype.write = function (bytes: Uint8Array) {
      if (new TextDecoder().decode(bytes).startsWith("SURF")) bytes[8] = 0;
      return write.call(this, bytes);
    };
  });
  await page.goto(`${url}?old`);
  await expect(page.getByRole("alert")).toContainText("lacks WebTransport");
  await page.goto(`${url}?insecure`);
  await expect(page.getByRole("alert")).toContainText("https://");
  await submitJoin(page, url);
  await expect(page.getByRole("alert")).toContainText("update the client");
  await expect(page.getByRole("button", { name: "Reload" })).toBeVisible();
});

test("the page finds its way back to a server that crashed, and has new certificates", async ({
  page,
  host,
}) => {
  const server = await host();
  const { quic_port } = (await (await fetch(`${server.url}status`)).json()) as Status;
  await join(page, server.url);
  await server.stop();
  await host("kz_intro", "--listen", `127.0.0.1:${quic_port}`, "--http", new URL(server.url).host);
  await expect(page.locator(".place")).toContainText("kz_intro");
  await expect(page.locator(".join-screen")).toBeHidden();
  await expect(page.locator(".log")).toContainText("The server restarted.");
});

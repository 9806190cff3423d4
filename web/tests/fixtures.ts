import { test as base, expect, type Page } from "@playwright/test";
import { type Abi, exchange } from "../app/core/abi";
import type { Frame, NetStats } from "../app/core/messages";
import { run, serve, type Server } from "./server";

interface Tapped {
  abi?: Abi;
  exchange: typeof exchange;
}

/** Keeps hold of the core that the page loads, so that a test can put requests to it. */
function tap(): void {
  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = async (source) => {
    const loaded = await instantiate(source);
    Object.assign(window, { abi: loaded.instance.exports });
    return loaded;
  };
  // Drawing in software takes cores that the game needs, so it is rare and small, and `#still` stops it.
  const nextFrame = requestAnimationFrame;
  window.requestAnimationFrame = (draw) =>
    window.setTimeout(() => (location.hash === "#still" ? requestAnimationFrame : nextFrame)(draw), 80);
  localStorage.setItem("surfd.settings.1", localStorage.getItem("surfd.settings.1") ?? '{"resolution":25}');
}

export const test = base.extend<{ host: (...options: string[]) => Promise<Server> }>({
  page: async ({ page }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => {
      if (/Content Security Policy|THREE\./.test(message.text())) faults.push(message.text());
    });
    page.on("dialog", (dialog) => void dialog.accept());
    await page.addInitScript(`window.exchange = ${exchange.toString()}; (${tap.toString()})()`);
    await use(page);
    expect(faults).toEqual([]);
  },
  host: async ({ page }, use, info) => {
    const servers: Server[] = [];
    await use(async (...options) => {
      const server = await serve(info.outputPath("data"), options);
      servers.push(server);
      return server;
    });
    await page.close();
    for (const server of servers) await server.stop();
  },
});

export async function ask<Reply>(page: Page, request: object | string, base64 = ""): Promise<Reply> {
  const json = typeof request === "string" ? request : JSON.stringify(request);
  const send = ({ json, base64 }: { json: string; base64: string }) => {
    const { abi, exchange } = window as unknown as Tapped;
    return (
      abi &&
      exchange(
        abi,
        json,
        Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0)),
      )[0]
    );
  };
  // An answer is under its request's name.
  const answer = (await page.evaluate(send, { json, base64 })) as object | null;
  return (answer && Object.values(answer)[0]) as Reply;
}

export async function frame(page: Page): Promise<Frame> {
  return ask(page, {
    frame: { now: await page.evaluate(() => performance.now()), others: true, debug: false },
  });
}

export const setDrawing = (page: Page, isOn: boolean) =>
  page.evaluate((hash) => (location.hash = hash), isOn ? "" : "#still");

export const measure = (page: Page) => ask<NetStats>(page, { measure: {} });

export async function submitJoin(page: Page, url: string, name = "Tester"): Promise<void> {
  await page.goto(url);
  await page.getByLabel("Name").fill(name);
  await page.getByRole("button", { name: "Play" }).click();
}

export async function join(page: Page, url: string, name?: string): Promise<void> {
  await submitJoin(page, url, name);
  await expect(page.locator(".join-screen")).toBeHidden();
  await expect(page.locator(".hud")).toBeVisible();
}

export async function say(page: Page, text: string): Promise<void> {
  await page.keyboard.press("Enter");
  await page.keyboard.insertText(text);
  await page.keyboard.press("Enter");
}

export async function openMenu(page: Page, name: string): Promise<void> {
  await page.evaluate(() => document.exitPointerLock());
  await page.getByRole("button", { name }).click();
}

export async function resume(page: Page): Promise<void> {
  await page.getByRole("button", { name: "Resume" }).click();
  await expect(page.locator(".menu")).toBeHidden();
}

interface Native {
  script: object[];
  seconds: number;
  routes: { map: string; request: string; hash: string }[];
  seen: string[];
  missing: string[];
}

export const native = async () => JSON.parse(await run("examples/routes")) as Native;

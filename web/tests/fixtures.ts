import { test as base, expect, type Page } from "@playwright/test";
import { type Abi, exchange } from "../app/core/abi";
import { AVATARS_START, READOUT_LENGTH, Slot } from "../app/core/generated";
import type { NetStats, Vec3 } from "../app/core/messages";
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
  Object.assign(window, { nextFrame });
  window.requestAnimationFrame = (draw) =>
    window.setTimeout(() => (location.hash === "#still" ? requestAnimationFrame : nextFrame)(draw), 80);
  if (location.protocol === "about:") return;
  if (localStorage.getItem("surfd.test.newcomer") === null)
    for (const subject of ["surf", "kz"]) localStorage.setItem(`surfd.lesson.${subject}`, "taken");
  localStorage.setItem(
    "surfd.settings.1",
    localStorage.getItem("surfd.settings.1") ?? '{"resolution":25,"textures":false}',
  );
}

export const TAP = `window.exchange = ${exchange.toString()}; (${tap.toString()})()`;

/** Gives the list that the page's faults are added to. */
async function prepare(page: Page): Promise<string[]> {
  const faults: string[] = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => {
    if (/Content Security Policy|THREE\./.test(message.text())) faults.push(message.text());
  });
  page.on("dialog", (dialog) => void dialog.accept());
  await page.addInitScript(TAP);
  return faults;
}

interface Fixtures {
  host: (...options: string[]) => Promise<Server>;
  /** Another player's browser. */
  other: Page;
}

export const test = base.extend<Fixtures>({
  page: async ({ page }, use) => {
    const faults = await prepare(page);
    await use(page);
    expect(faults).toEqual([]);
  },
  other: async ({ browser }, use) => {
    const page = await browser.newPage();
    const faults = await prepare(page);
    await use(page);
    await page.close();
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

/** A page of Playwright's or of Puppeteer's. */
export interface Scriptable {
  evaluate(script: string): Promise<unknown>;
}

export async function ask<Reply>(page: Scriptable, request: object | string, base64 = ""): Promise<Reply> {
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
  const answer = (await page.evaluate(`(${send.toString()})(${JSON.stringify({ json, base64 })})`)) as
    object | null;
  return (answer && Object.values(answer)[0]) as Reply;
}

/** What the core would draw now. A slot with nothing to say is `null`, and so is the frame between maps. */
export async function frame(page: Scriptable) {
  const read = (length: number) => {
    const { abi } = window as unknown as Tapped;
    return JSON.stringify(
      abi?.frame(performance.now(), 1)
        ? [...new Float32Array(abi.memory.buffer, abi.readout(), length)]
        : null,
    );
  };
  const floats = JSON.parse((await page.evaluate(`(${read.toString()})(${READOUT_LENGTH})`)) as string) as
    number[] | null;
  if (!floats) return null as never;
  const slots = Object.fromEntries(Object.entries(Slot).map(([name, at]) => [name, floats[at]])) as Record<
    keyof typeof Slot,
    number
  >;
  const place = (at: number) => floats.slice(at, at + 3) as Vec3;
  const avatars = Array.from({ length: slots.Avatars }, (_, index) => AVATARS_START + 8 * index);
  const others = avatars.map((row) => ({
    feet: place(row),
    bot: floats[row + 6] === 1,
    ghost: floats[row + 6] === 2,
  }));
  const { Yaw: yaw, Pitch: pitch, Speed: speed, Seconds: seconds } = slots;
  return { slots, eyes: place(Slot.EyesX), yaw, pitch, speed, run: { seconds }, others };
}

export const setDrawing = (page: Scriptable, isOn: boolean) =>
  page.evaluate(`location.hash = "${isOn ? "" : "#still"}"`);

export const measure = (page: Scriptable) => ask<NetStats>(page, { measure: {} });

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

/** Moves the mouse by these counts, as a browser without raw updates reports it. */
export const look = (page: Page, movementX: number, movementY: number) =>
  page.evaluate(
    (motion) => {
      dispatchEvent(new PointerEvent("pointerrawupdate"));
      dispatchEvent(new MouseEvent("mousemove", motion));
    },
    { movementX, movementY },
  );

/** Walks out of the start zone of `kz_intro`. */
export async function startRun(page: Page): Promise<void> {
  await page.waitForFunction(() => document.pointerLockElement);
  await page.keyboard.down("w");
  await expect.poll(async () => (await frame(page)).run.seconds, { intervals: [20] }).not.toBeNull();
  await page.keyboard.up("w");
  await expect.poll(async () => (await frame(page)).speed).toBe(0);
}

/**
 * Plays a script to its finish. A machine that stalls for half a second earns fills, and a script cannot steer back
 * from those. Only that excuses a run that does not finish, and only twice.
 */
export async function finishCourse(page: Scriptable, { script, seconds }: Native): Promise<void> {
  const log = () => page.evaluate(`document.querySelector(".log").textContent`);
  await setDrawing(page, false);
  for (let attempt = 1; ; attempt++) {
    const { fills } = await measure(page);
    await ask(page, { script });
    try {
      await expect.poll(log, { timeout: seconds * 1000 + 6000 }).toContain("You finished");
      break;
    } catch (error) {
      if (attempt === 3 || (await measure(page)).fills === fills) throw error;
    }
  }
  await setDrawing(page, true);
}

interface Native {
  script: object[];
  seconds: number;
  routes: { map: string; request: string; hash: string }[];
  seen: string[];
  missing: string[];
}

let routes: Promise<string> | undefined;
export const native = async () => JSON.parse(await (routes ??= run("examples/routes"))) as Native;

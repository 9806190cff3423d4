import { readFile } from "node:fs/promises";
import { expect } from "@playwright/test";
import { frame, join, measure, openMenu, resume, say, setDrawing, test } from "./fixtures";
import { run } from "./server";

test("a player joins, moves, sees bots, chats, spectates and goes through a map change", async ({
  page,
  host,
}) => {
  const server = await host("--bots", "3");
  await join(page, server.url.replace("127.0.0.1", "localhost"), "<i>Ann</i>");
  await expect
    .poll(async () => (await frame(page)).others.filter((other) => other.bot).length)
    .toBeGreaterThan(0);
  // A bot may be in sight for only a moment of each lap.
  await page.waitForFunction(() => document.querySelector(".names")?.textContent.includes("bot"));

  const start = await frame(page);
  await page.keyboard.down("a");
  await expect
    .poll(async () => (await frame(page)).eyes[1], { intervals: [20] })
    .toBeGreaterThan(start.eyes[1] + 20);
  await page.keyboard.up("a");
  await page.keyboard.press("r");
  await expect.poll(async () => (await frame(page)).speed).toBe(0);
  await page.mouse.wheel(0, 100);
  await expect(page.locator(".jump-stats")).toContainText("strafes");
  await page.mouse.move(100, 100);
  const { yaw } = await frame(page);
  await page.mouse.move(300, 100);
  await expect.poll(async () => (yaw - (await frame(page)).yaw + 720) % 360).toBeCloseTo(200 * 2.5 * 0.022);

  await say(page, "<img src=x> hello");
  await expect(page.locator(".log")).toContainText("<i>Ann</i> <img src=x> hello");
  await page.keyboard.down("Tab");
  await expect(page.locator(".scores tbody tr")).toHaveCount(4);
  await page.keyboard.up("Tab");
  await expect(page.locator("img, i")).toHaveCount(0);
  await say(page, "!pause");
  await expect(page.locator(".hint")).toContainText("timer is not running");

  await openMenu(page, "Players");
  await page.getByRole("button", { name: "Watch" }).first().click();
  await expect(page.locator(".banner")).toContainText("Watching");
  await expect.poll(async () => (await frame(page)).speed).toBeGreaterThan(400);
  await page.keyboard.press("Space");
  await expect(page.locator(".banner")).toBeEmpty();

  await server.admin("map", "kz_intro");
  await expect(page.locator(".place")).toContainText("kz_intro");
  await page.keyboard.down("w");
  await expect.poll(async () => (await frame(page)).eyes[0]).toBeGreaterThan(100);
  expect(await measure(page)).toMatchObject({ desyncs: 0 });
});

test("a digit votes, and the winner is played", async ({ page, host }) => {
  const server = await host("--cycle", "surf_intro,kz_intro");
  await join(page, server.url);
  await say(page, "rtv");
  await expect(page.locator(".vote p").first()).toContainText("kz_intro");
  await page.keyboard.press("1");
  await expect(page.locator(".place")).toContainText("kz_intro");
});

test("the saved scenario plays back exactly, through a loaded location", async ({ page, host }, info) => {
  await join(page, (await host("--cvar", "sv_gravity=700")).url);
  await page.keyboard.press("b");
  await page.keyboard.press("x");
  await expect(page.locator(".log")).toContainText("Saved location");
  await page.keyboard.down("w");
  await expect.poll(async () => (await frame(page)).eyes[2]).toBeLessThan(2000);
  await page.keyboard.up("w");
  await page.keyboard.press("v");
  await expect.poll(async () => (await frame(page)).eyes[2]).toBeGreaterThan(2100);
  const download = page.waitForEvent("download");
  await page.keyboard.press("F8");
  const file = info.outputPath("scenario.json");
  await (await download).saveAs(file);

  type Tick = { position: number[]; velocity: number[]; state?: object };
  const { ticks } = JSON.parse(await readFile(file, "utf8")) as { ticks: Tick[] };
  const played = (await run("surfd", "simulate", file))
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line) as Tick);
  const path = (all: Tick[]) => all.map(({ position, velocity }) => [position, velocity]);
  expect(path(played)).toEqual(path(ticks));
  expect(ticks.filter((tick) => tick.state).length).toBeGreaterThan(1);
  expect(Math.min(...ticks.map((tick) => tick.position[2] ?? Infinity))).toBeLessThan(1950);
});

test("settings, binds and the key outlast a reload, and so does a run", async ({ page, host }) => {
  const { url } = await host("kz_intro");
  await join(page, url);
  await openMenu(page, "Settings");
  await page.getByRole("spinbutton", { name: "Sensitivity" }).fill("1.37");
  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: "Export key" }).click();
  const key = await readFile(await (await download).path(), "utf8");
  await page.getByRole("button", { name: "Keys" }).click();
  const forward = page.locator(".binds div", { hasText: "Forward" });
  await forward.getByRole("button", { name: "+" }).click();
  await page.keyboard.press("i");
  await expect(forward.locator(".key")).toHaveText(["W", "I"]);
  await resume(page);
  await page.keyboard.down("i");
  await expect.poll(async () => (await frame(page)).run.seconds).toBeGreaterThan(1);
  await page.keyboard.up("i");

  await join(page, url);
  expect((await frame(page)).run.seconds).toBeGreaterThan(0.5);
  await openMenu(page, "Settings");
  await expect(page.getByRole("spinbutton", { name: "Sensitivity" })).toHaveValue("1.37");
  const other = `surfd-key-1:${"ab".repeat(32)}`;
  const keptKey = () => page.evaluate(() => localStorage.getItem("surfd.key"));
  expect(await keptKey()).toBe(key.split("\n")[0]);
  const reloaded = page.waitForEvent("load");
  await page.locator("input[type=file]").setInputFiles({
    name: "key.txt",
    mimeType: "text/plain",
    buffer: Buffer.from(`\ufeff${other}\r\n`, "utf16le"),
  });
  await reloaded;
  expect(await keptKey()).toBe(other);
});

test("play goes on without animation frames, and recovers from a frozen page", async ({ page, host }) => {
  await join(page, (await host()).url);
  await setDrawing(page, false);
  await page.evaluate(() => {
    for (const until = performance.now() + 2000; performance.now() < until;);
  });
  const { compared } = await measure(page);
  await page.keyboard.down("w");
  await expect.poll(async () => (await frame(page)).run.seconds).toBeGreaterThan(0.5);
  const stats = await measure(page);
  expect(stats.compared).toBeGreaterThan(compared);
  expect(stats.desyncs).toBe(0);
});

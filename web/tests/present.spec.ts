// The screen shows the present.

import { expect, type Page } from "@playwright/test";
import type { Status } from "../app/net/api";
import {
  ask,
  frame,
  join,
  look,
  native,
  openMenu,
  resume,
  say,
  setDrawing,
  startRun,
  test,
} from "./fixtures";

test("a changed vote moves the tally, and Watch never picks whoever has the slot now", async ({
  page,
  other,
  host,
}) => {
  const server = await host("--cycle", "surf_intro,kz_intro");
  await join(page, server.url);
  await join(other, server.url, "Ann");
  await server.admin("callvote");
  for (const [key, tally] of Object.entries({ 1: ["1", "0"], 2: ["0", "1"] })) {
    await expect(page.locator(".vote")).toBeVisible();
    await page.keyboard.press(key);
    await expect(other.locator(".vote b")).toHaveText(tally);
  }

  await openMenu(page, "Players");
  await expect(page.locator(".page")).toContainText("Ann");
  const status = (await (await fetch(`${server.url}status`)).json()) as Status;
  await page.route("**/status", (route) => route.fulfill({ json: status }));
  await server.admin("kick", "Ann");
  await join(other, server.url, "Bo");
  await page.getByRole("button", { name: "Watch" }).click();
  await expect(page.locator(".log")).toContainText("Nobody here matches");
  await page.unrouteAll();
  await openMenu(page, "Players");
  await page.getByRole("row", { name: "Bo" }).getByRole("button", { name: "Watch" }).click();
  await expect(page.locator(".banner")).toContainText("Watching Bo");
});

test("boards keep their filters, and every page has gaps to the record", async ({ page, host }) => {
  const times = Array.from({ length: 100 }, (_, at) => ({
    id: at,
    rank: at + 1,
    player: `runner ${at + 1}`,
    seconds: 10 + at,
    teleports: 0,
    mark: null,
  }));
  await page.route("**/records?*", (route) => {
    const query = new URL(route.request().url()).searchParams;
    const rows = times.slice(Number(query.get("offset"))).slice(0, Number(query.get("limit")));
    return route.fulfill({ json: query.get("bots") === "true" ? rows : [] });
  });
  await join(page, (await host()).url);
  await openMenu(page, "Leaderboards");
  await page.getByLabel("Bots").check();
  await page.getByRole("button", { name: "Next" }).click();
  await expect(page.locator(".board tbody tr").first()).toContainText("runner 511:00.000+50.000");
  await expect(page.getByRole("button", { name: "Next" })).toHaveCount(0);
  await resume(page);
  times.forEach((time) => (time.player = "renamed"));
  await openMenu(page, "Leaderboards");
  await expect(page.getByLabel("Bots")).toBeChecked();
  await expect(page.locator(".board tbody tr").first()).toContainText("51renamed");
});

/** Looks somewhere else, does something, and expects to be looking at `view` again. */
async function expectView(page: Page, view: { yaw: number; pitch: number }, act: () => Promise<void>) {
  await look(page, 170, -230);
  await act();
  const miss = async () => {
    const { yaw, pitch } = await frame(page);
    return Math.abs(((yaw - view.yaw + 900) % 360) - 180) + Math.abs(pitch - view.pitch);
  };
  await expect.poll(miss).toBeLessThan(0.03);
}

test("checkpoints, locations and a reload bring the view back, up and down too", async ({ page, host }) => {
  const { url } = await host("kz_intro");
  const press = (key: string) => () => page.keyboard.press(key);
  const save = async (key: string, hint: string, down: number) => {
    await look(page, 50, down);
    await page.keyboard.press(key);
    await expect(page.locator(".hint")).toHaveText(hint);
    return frame(page);
  };
  await join(page, url);
  await startRun(page);
  const first = await save("q", "Checkpoint set", 300);
  const location = await save("x", "Location saved", 300);
  const second = await save("q", "Checkpoint set", 300);
  await expectView(page, second, press("f"));
  await expectView(page, { yaw: second.yaw - 170 * 0.055, pitch: second.pitch - 230 * 0.055 }, press("z"));
  await expectView(page, first, () => say(page, "!prev"));

  await look(page, 700, -900);
  await say(page, "brb");
  await page.waitForTimeout(300);
  const left = await frame(page);
  await join(page, url);
  await expectView(page, left, () => look(page, -170, 230).then(() => undefined));
  await expectView(page, first, press("f"));
  await expectView(page, location, press("v"));
});

test("no panel lies over another at 640 by 360, and a restart clears the splits", async ({
  page,
  host,
}, info) => {
  await page.setViewportSize({ width: 640, height: 360 });
  const server = await host("--cycle", "surf_intro,surf_seams,kz_intro");
  await join(page, server.url);
  for (const key of ["g", "b"]) await page.keyboard.press(key);
  await ask(page, { script: (await native()).script });
  await expect(page.locator(".splits div").first()).toBeVisible({ timeout: 60_000 });
  await ask(page, { script: [] });
  await server.admin("callvote");
  await say(page, "!help");
  await page.keyboard.press("n");
  await expect(page.locator(".timer")).toContainText("noclip");
  await page.keyboard.press("Enter");
  // What shows only for a moment is put there, so that all is on screen at once. A frame would clear the banner.
  await setDrawing(page, false);
  await page.waitForTimeout(500);
  await page.evaluate(() => {
    const flash = (place: string, className: string, parts: Record<string, string>) => {
      const box = Object.assign(document.createElement("div"), { className });
      for (const [tag, textContent] of Object.entries(parts))
        box.append(Object.assign(document.createElement(tag), { textContent }));
      document.querySelector(place)?.replaceChildren(box);
    };
    document.querySelector(".banner")?.replaceChildren("Click to play, or press Esc for the menu");
    flash(".headline", "flash finish", { small: "Finished", strong: "0:12.345", p: "PB +1.000" });
    flash(".hint", "", { span: "You used noclip. Restart, or stand in the start, for a run that counts." });
    flash(".jump-stats", "flash panel", { small: "long", strong: "250", p: "250 pre ".repeat(7) });
  });
  const panels =
    ".place, .splits, .vote, .chat, .banner, .headline div, .hint, .speed, .timer, .keys, .net-graph, .legend, .jump-stats";
  for (const [width, height] of [
    [640, 360],
    [800, 600],
    [1280, 720],
  ] as const) {
    await page.setViewportSize({ width, height });
    await page.screenshot({ path: info.outputPath(`${width}.png`) });
    const clashes = await page.locator(panels).evaluateAll((all) => {
      const boxes = all.map((it) => [it.classList.value, it.getBoundingClientRect()] as const);
      return boxes.flatMap(([name, a], at) => [
        ...(a.top < 0 || a.left < 0 || a.right > innerWidth || a.bottom > innerHeight
          ? [`${name} is cut off`]
          : []),
        ...(a.height === 0 ? [`${name} is not shown`] : []),
        ...boxes
          .slice(0, at)
          .filter(([, b]) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom)
          .map(([other]) => `${name} is over ${other}`),
      ]);
    });
    expect(clashes, `${width} by ${height}`).toEqual([]);
  }
  await setDrawing(page, true);
  await page.keyboard.press("Escape");
  await page.keyboard.press("r");
  await expect(page.locator(".splits")).toBeEmpty();
});

test("a spectator's splits go when the watched player restarts", async ({ page, other, host }) => {
  const { url } = await host("surf_intro");
  await join(other, url, "Ann");
  await setDrawing(other, false);
  await join(page, url);
  await say(page, "!spec Ann");
  await expect(page.locator(".banner")).toContainText("Watching Ann");
  await ask(other, { script: (await native()).script });
  await expect(page.locator(".splits div").first()).toBeVisible({ timeout: 60_000 });
  await ask(other, { script: [] });
  await other.keyboard.press("r");
  await expect(page.locator(".splits")).toBeEmpty();
});

test("the net graph's first ping is not the server's uptime", async ({ page, host }) => {
  const { url } = await host();
  const uptime = 5000;
  await page.waitForTimeout(uptime);
  await page.addInitScript(() => {
    localStorage.setItem("surfd.settings.1", '{"resolution":25,"netGraph":true}');
    // The first snapshots are lost, so that the server hears input from a page that has had none.
    let received = 0;
    const late = new TransformStream<Uint8Array, Uint8Array>({
      transform: (datagram, stream) => (++received > 100 ? stream.enqueue(datagram) : undefined),
    });
    window.WebTransport = class extends WebTransport {
      constructor(...options: ConstructorParameters<typeof WebTransport>) {
        super(...options);
        Object.defineProperty(this.datagrams, "readable", {
          value: this.datagrams.readable.pipeThrough(late),
        });
      }
    };
    const pings: number[] = [];
    Object.assign(window, { pings });
    new MutationObserver(() => {
      const ping = parseInt(document.querySelector(".net-graph dd")?.textContent ?? "");
      if (!Number.isNaN(ping)) pings.push(ping);
    }).observe(document, { childList: true, subtree: true });
  });
  await join(page, url);
  await expect.poll(() => page.evaluate("pings.length")).toBeGreaterThan(40);
  expect(await page.evaluate<number>("Math.max(...pings)")).toBeLessThan(uptime);
});

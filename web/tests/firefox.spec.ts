import { execSync, spawn } from "node:child_process";
import { once } from "node:events";
import { expect, test } from "@playwright/test";
import { launch } from "puppeteer-core";
import { finishCourse, frame, measure, native, TAP } from "./fixtures";
import { serve } from "./server";
import { playSlowly } from "./slow-frames";

const onPath = () => execSync("command -v firefox-esr || command -v firefox").toString().trim();

/** Headless Firefox on Linux has no WebGL, so it gets a display of its own. */
async function openDisplay() {
  const child = spawn("Xvfb", ["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "800x600x24"]);
  const [number] = (await once(child.stdout, "data")) as [Buffer];
  return { name: `:${number.toString().trim()}`, close: () => child.kill() };
}

// Playwright drives only its own build of Firefox, so the system's is driven by WebDriver BiDi.
test("Firefox joins, turns, finishes a course, and is not corrected when slow", async () => {
  const [server, course] = await Promise.all([serve(test.info().outputPath("data"), []), native()]);
  const display = process.platform === "linux" ? await openDisplay() : undefined;
  try {
    const browser = await launch({
      browser: "firefox",
      executablePath: process.env.FIREFOX ?? onPath(),
      headless: false,
      env: { ...process.env, DISPLAY: display?.name, WAYLAND_DISPLAY: undefined },
      defaultViewport: { width: 480, height: 360 },
      extraPrefsFirefox: { "webgl.force-enabled": true },
    });
    try {
      const page = await browser.newPage();
      const faults: unknown[] = [];
      page.on("pageerror", (error) => faults.push(error));
      await page.evaluateOnNewDocument(TAP);
      await page.goto(server.url);
      const screen = () =>
        page.$eval(".join-screen", (it) => (it.checkVisibility() ? it.textContent : "gone"));
      await expect.poll(screen).toContain("Play");
      await page.type("form input", "Fox");
      await page.click("form button");
      await expect.poll(screen).toBe("gone");
      await expect.poll(() => page.evaluate(() => document.pointerLockElement !== null)).toBe(true);

      const { yaw } = await frame(page);
      await page.mouse.move(300, 100, { steps: 4 });
      await expect.poll(async () => (await frame(page)).yaw).not.toBeCloseTo(yaw, 0);

      await finishCourse(page, course);
      await expect.poll(() => page.$eval(".hint", (hint) => hint.textContent)).toBe("Time saved");
      expect(await measure(page)).toMatchObject({ desyncs: 0 });
      await server.admin("map", "kz_intro");
      await expect.poll(() => page.$eval(".place", (place) => place.textContent)).toContain("kz_intro");
      await playSlowly(page);
      await server.stop("SIGTERM");
      await expect.poll(screen).toContain("The server has stopped");
      expect(faults).toEqual([]);
    } finally {
      await browser.close();
    }
  } finally {
    display?.close();
    await server.stop();
  }
});

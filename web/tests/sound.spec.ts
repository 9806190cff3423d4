import { writeFile } from "node:fs/promises";
import { expect } from "@playwright/test";
import { render, type VoiceName, VOICES } from "../app/sound/voices";
import { join, openMenu, test } from "./fixtures";
import { heard, listen } from "./listening";
import { box, entity, FLOOR } from "./map-text";

test("every voice can be heard, does not clip, and ends without a click", () => {
  for (const name of Object.keys(VOICES) as VoiceName[]) {
    const levels = render(name).map(Math.abs);
    const peak = levels.reduce((a, b) => Math.max(a, b));
    expect(peak, name).toBeGreaterThan(0.05);
    if (name !== "wind") expect([peak < 1, (levels.at(-1) ?? 1) < 0.005], name).toEqual([true, true]);
  }
});

test("a jump, steps and a booster are heard, the wind follows a fall, and the volume silences it", async ({
  page,
  host,
}, info) => {
  const map = info.outputPath("surf_noisy.map");
  const booster = entity({ classname: "trigger_push", speed: 800 }, box([300, -200, 0], [500, 200, 100]));
  await writeFile(map, FLOOR + booster);
  await listen(page);
  await join(page, (await host(map, "--cvar", "sv_gravity=400")).url);
  await page.waitForFunction(() => document.pointerLockElement);
  await page.keyboard.press("Space");
  await expect.poll(() => heard(page)).toEqual(["jump", "landing", "wind"]);
  await expect.poll(() => page.evaluate("loudness()")).toBeLessThan(1e-4);
  await page.keyboard.down("w");
  await expect.poll(() => heard(page)).toEqual(["step", "jump", "landing", "boost", "wind"]);
  await page.waitForTimeout(1000);
  await expect.poll(() => page.evaluate("loudness()")).toBeGreaterThan(0.01);
  await openMenu(page, "Settings");
  await page.getByRole("spinbutton", { name: "Volume" }).fill("0");
  await page.keyboard.press("Enter");
  await expect.poll(() => page.evaluate("loudness()")).toBeLessThan(1e-4);
});

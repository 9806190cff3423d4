import { writeFile } from "node:fs/promises";
import { expect, type Page } from "@playwright/test";
import type { Vec3 } from "../app/core/messages";
import { frame, join, say, test } from "./fixtures";
import { box, entity, FLOOR } from "./map-text";

async function aimAt(page: Page, [x, y, z]: Vec3): Promise<void> {
  const { eyes, yaw, pitch } = await frame(page);
  const [ahead, left, up] = [x - eyes[0], y - eyes[1], z - eyes[2]];
  const degrees = (rise: number, run: number) => (Math.atan2(rise, run) * 180) / Math.PI;
  const [right, down] = [yaw - degrees(left, ahead), -degrees(up, Math.hypot(ahead, left)) - pitch];
  await page.evaluate(`abi.look(${right}, ${down}, 1 / 0.022)`);
}

async function clickAt(page: Page, point: Vec3, button: "left" | "right" = "left"): Promise<void> {
  await aimAt(page, point);
  await page.mouse.down({ button });
  await page.mouse.up({ button });
}

test("an admin draws a start and an end on a map with none, and runs it", async ({ page, host }, info) => {
  const [map, config] = [info.outputPath("kz_bare.map"), info.outputPath("surfd.toml")];
  const gate = entity({ classname: "trigger_gravity", gravity: 1 }, box([403, -70, 0], [450, 70, 90]));
  await writeFile(map, FLOOR + gate);
  await writeFile(config, "");
  const server = await host(map, "--config", config);
  const [log, panel] = [page.locator(".log"), page.locator(".zone-editor")];
  await join(page, server.url);
  await expect(log).toContainText("!drawzones");
  await page.waitForFunction(() => document.pointerLockElement);
  await say(page, "!drawzones");
  await expect(panel).toContainText("Click one corner.");

  await clickAt(page, [200, 200, 0]);
  await clickAt(page, [200, 200, 0], "right");
  await clickAt(page, [99, -61, 0]);
  await expect(panel).toContainText("Click the opposite corner.");
  await clickAt(page, [226, 67, 0]);
  await expect(panel).toContainText("addzone start 96 -64 0 224 64 128");
  await aimAt(page, [96, 0, 40]);
  await page.mouse.wheel(0, -100);
  await expect(panel).toContainText("addzone start 80 -64 0 224 64 128");

  await page.keyboard.press("5");
  await expect(log).toContainText("for admins only");
  expect(await server.admin("zones")).toContain("has no zones");
  await say(page, "!key");
  await expect(log).toContainText("Your key is");
  const key = /Your key is ([0-9a-f]{64})/.exec((await log.textContent()) ?? "")?.[1];
  await writeFile(config, `admins = ["${key}"]`);
  await server.admin("reload");
  await page.keyboard.press("5");
  await expect(panel).toContainText("Kindend");
  await expect.poll(() => frame(page)).not.toBeNull();
  await page.keyboard.press("r");
  await expect.poll(async () => (await frame(page)).eyes[0]).toBe(152);

  await page.keyboard.press("4");
  await clickAt(page, [403, 0, 40]);
  await expect(panel).toContainText("addzone end 403 -70 0 450 70 90");
  await page.keyboard.press("5");
  await expect(panel).toContainText("Click a trigger");
  expect(await server.admin("zones")).toBe("start  80 -64 0  224 64 128\nend  403 -70 0  450 70 90\n");
  await page.keyboard.press("9");
  await expect(panel).toBeHidden();

  await aimAt(page, [450, 0, 40]);
  await page.keyboard.down("w");
  await expect(log).toContainText("You finished");
  await page.keyboard.up("w");
  await say(page, "!drawzones");
  await expect(panel).toBeVisible();
  await page.keyboard.press("8");
  await expect.poll(() => server.admin("zones")).toBe("start  80 -64 0  224 64 128\n");
});

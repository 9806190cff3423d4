import { writeFile } from "node:fs/promises";
import { expect } from "@playwright/test";
import { join, test } from "./fixtures";
import { box, entity, FLOOR } from "./map-text";

/** Ahead of the spawn, a train goes to and fro at this height, over 400 units to the player's left. */
function shuttle(z: number, ...brushes: string[]): string {
  const corner = (name: string, next: string, y: number) =>
    entity({ classname: "path_corner", targetname: name, target: next, origin: `300 ${y} ${z}` });
  const train = entity({ classname: "func_train", target: "a", speed: 150 }, ...brushes);
  return corner("a", "b", 400) + corner("b", "a", 60) + train;
}

test("a train is drawn somewhere else a moment later, and the rest stays still", async ({
  page,
  host,
}, info) => {
  const map = info.outputPath("kz_train.map");
  const pillar = entity({ classname: "func_wall" }, box([280, -240, 0], [320, -160, 160]));
  // It is built far from its path, so it shows only if it is drawn in its pose.
  await writeFile(map, FLOOR + pillar + shuttle(100, box([-440, -40, 20], [-400, 40, 180])));
  await join(page, (await host(map)).url);
  await page.locator(".hud").evaluate((hud) => (hud.style.opacity = "0"));
  const halves = async () => {
    const half = (x: number) => page.screenshot({ clip: { x, y: 60, width: 240, height: 180 } });
    return [(await half(0)).toString("base64"), (await half(240)).toString("base64")];
  };
  await expect(async () => {
    const [left, right] = await halves();
    await page.waitForTimeout(500);
    const [leftLater, rightLater] = await halves();
    expect([left === leftLater, right === rightLater]).toEqual([false, true]);
  }).toPass({ timeout: 20_000 });
});

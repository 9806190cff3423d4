import { setTimeout as sleep } from "node:timers/promises";
import { expect } from "@playwright/test";
import { ask, measure, type Scriptable } from "./fixtures";

/** Has the page draw every frame that it can, and makes each last 100 to 200 ms. */
function slowDown(): void {
  const { nextFrame } = window as unknown as { nextFrame: typeof requestAnimationFrame };
  let slowFrames = 0;
  window.requestAnimationFrame = (draw) =>
    nextFrame((now) => {
      const until = performance.now() + 100 + 50 * (slowFrames++ % 3);
      Object.assign(window, { slowFrames });
      draw(now);
      while (performance.now() < until);
    });
}

/** Plays on a slow page, and expects the server to agree with every tick. */
export async function playSlowly(page: Scriptable): Promise<void> {
  await page.evaluate(`(${slowDown.toString()})()`);
  // Turning makes each command unlike the last, so that any that comes late shows.
  for (const control of ["forward", "turn_left"]) await ask(page, { hold: { control, down: true } });
  // A stall of the whole machine spoils one spell. Input that queues up spoils every one.
  await expect(async () => {
    const before = await measure(page);
    for (const command of ["checkpoint", "teleport", "restart"]) {
      await ask(page, { perform: { command } });
      await sleep(1500);
    }
    const after = await measure(page);
    expect(after.compared - before.compared).toBeGreaterThan(100);
    expect(after).toMatchObject({ fills: before.fills, corrections: before.corrections, desyncs: 0 });
  }).toPass({ timeout: 25_000 });
  expect(await page.evaluate("slowFrames")).toBeGreaterThan(10);
}

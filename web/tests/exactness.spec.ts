import { expect } from "@playwright/test";
import { clock } from "../app/format";
import { ask, frame, join, measure, native, openMenu, setDrawing, test } from "./fixtures";
import { run } from "./server";

test("native code and the shipped core hash every mechanic alike", async ({ page, host }) => {
  const { routes, seen, missing } = await native();
  expect(missing).toEqual([]);
  expect(seen).toEqual(expect.arrayContaining(["nudge", "ledge-up", "pause"]));
  await page.goto((await host()).url);
  await expect(page.getByLabel("Name")).toBeVisible();
  for (const { request, map, hash } of routes) expect(await ask(page, request, map)).toBe(hash);
});

test("a script finishes surf_intro at 200 ms and 5% loss, and its record verifies", async ({
  page,
  host,
}) => {
  const [server, { script, seconds }] = await Promise.all([host(), native()]);
  await join(page, server.url);
  await openMenu(page, "Netcode");
  await page.getByRole("spinbutton", { name: "Added ping" }).fill("200");
  await page.getByRole("spinbutton", { name: "Loss" }).fill("5");
  await page.getByLabel("Net graph").check();
  const ping = async () => parseInt(await page.locator(".net-graph dd").first().innerText());
  await expect.poll(ping).toBeGreaterThan(190);

  await setDrawing(page, false);
  // A machine that stalls for half a second earns fills, and a script cannot steer back from those. Only that
  // excuses a run that does not finish, and only twice.
  for (let attempt = 1; ; attempt++) {
    const { fills } = await measure(page);
    await ask(page, { script });
    try {
      await expect(page.locator(".log")).toContainText("You finished", { timeout: seconds * 1000 + 6000 });
      break;
    } catch (error) {
      if (attempt === 3 || (await measure(page)).fills === fills) throw error;
    }
  }
  await setDrawing(page, true);
  const stats = await measure(page);
  expect(stats.desyncs).toBe(0);
  expect(stats.compared).toBeGreaterThan(seconds * 20);
  expect(stats.loss_percent).toBeGreaterThan(0);

  await expect(page.locator(".hint")).toContainText("Time saved");
  const verdict: unknown = JSON.parse(
    await run("surfd", "records", "verify", "--data", server.data, "--json"),
  );
  expect(verdict).toMatchObject({ verified: 1, differing: 0, runs: [{ player: "Tester", seconds }] });

  await page.getByRole("button", { name: "Leaderboards" }).click();
  await page.getByRole("button", { name: "Replay" }).click();
  await expect(page.locator(".banner")).toContainText(clock(seconds));
  await expect.poll(async () => (await frame(page)).speed).toBeGreaterThan(400);
});

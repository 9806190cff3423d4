import { expect } from "@playwright/test";
import { clock } from "../app/format";
import { ask, finishCourse, frame, join, measure, native, openMenu, test } from "./fixtures";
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
  const [server, course] = await Promise.all([host(), native()]);
  const { seconds } = course;
  await join(page, server.url);
  await openMenu(page, "Netcode");
  await page.getByRole("spinbutton", { name: "Added ping" }).fill("200");
  await page.getByRole("spinbutton", { name: "Loss" }).fill("5");
  await page.getByLabel("Net graph").check();
  const ping = async () => parseInt(await page.locator(".net-graph dd").first().innerText());
  await expect.poll(ping).toBeGreaterThan(190);

  await finishCourse(page, course);
  const stats = await measure(page);
  expect(stats.desyncs).toBe(0);
  expect(stats.compared).toBeGreaterThan(seconds * 20);
  expect(stats.loss_percent).toBeGreaterThan(0);

  await expect(page.locator(".hint")).toContainText("Time saved");
  const verdict: unknown = JSON.parse(
    await run("surfd", "records", "verify", "--data", server.data, "--json"),
  );
  // The three stages come first.
  expect(verdict).toMatchObject({
    verified: 4,
    differing: 0,
    runs: [{}, {}, {}, { player: "Tester", seconds }],
  });

  await page.getByRole("button", { name: "Leaderboards" }).click();
  await page.getByRole("button", { name: "Replay" }).click();
  await expect(page.locator(".banner")).toContainText(clock(seconds));
  await expect(page.locator(".banner")).toContainText("Tester");
  await expect.poll(async () => (await frame(page)).speed).toBeGreaterThan(400);
});

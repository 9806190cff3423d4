// People are told what happened.

import { writeFile } from "node:fs/promises";
import { expect } from "@playwright/test";
import { frame, join, openMenu, say, startRun, test } from "./fixtures";
import { box, entity, FLOOR } from "./map-text";

test("a stop is called one, and on another UDP port the page returns and says that the run is gone", async ({
  page,
  host,
}) => {
  const server = await host("kz_intro");
  await join(page, server.url);
  await startRun(page);
  await page.keyboard.press("Enter");
  await page.keyboard.type("still there?");
  await server.stop("SIGTERM");
  await expect(page.locator(".join-screen")).toContainText("The server has stopped. Reconnecting");
  await page.keyboard.press("Enter");
  await expect(page.locator(".chat")).toContainText("Not sent");

  await host("kz_intro", "--listen", "127.0.0.1:0", "--http", new URL(server.url).host);
  await expect(page.locator(".log")).toContainText("The server restarted, and your run is gone.");
  await page.keyboard.press("Enter");
  await expect(page.locator(".log")).toContainText("Tester still there?");
});

test("a void run keeps its reason, for its spectator too, and sanctions are announced", async ({
  page,
  other,
  host,
}) => {
  const server = await host("kz_intro");
  await join(page, server.url);
  await expect(page.locator(".log")).toContainText("Q sets a checkpoint, F goes back to it");
  await join(other, server.url, "Ann");
  await expect(page.locator(".log")).toContainText("Ann joined.");
  // The second spawn faces a wall.
  await say(other, "!goto Tester");
  await expect.poll(async () => (await frame(other)).eyes[1]).toBe(0);
  await expect.poll(async () => (await frame(other)).eyes[2]).toBeLessThan(66);
  await startRun(other);
  await say(page, "!spec Ann");
  await expect(page.locator(".banner")).toContainText("Watching Ann");
  await expect(page.locator(".time")).toHaveAttribute("data-state", "counts");
  await other.keyboard.press("n");
  await expect(other.locator(".timer")).toContainText("You used noclip.");
  await expect(page.locator(".timer")).toContainText("They used noclip.");
  await expect(page.locator(".time")).toHaveAttribute("data-state", "void");

  const sanctions = { mute: "muted", unmute: "unmuted", kick: "kicked" };
  for (const [command, done] of Object.entries(sanctions)) {
    await server.admin(command, "Ann");
    await expect(page.locator(".log")).toContainText(`Ann was ${done}.`);
  }
  await other.getByRole("button", { name: "Try again" }).click();
  await expect(other.locator(".join-screen")).toBeHidden();
  // A join that has not been announced yet is cancelled by leaving.
  await expect(page.locator(".log")).toContainText(/kicked\..*Ann joined\./);
  await openMenu(page, "Players");
  await expect(page.locator(".page tbody tr")).toHaveCount(2);
  await other.goto(`${server.url}healthz`);
  await expect(page.locator(".log")).toContainText("Ann left.");
  await expect(page.locator(".page tbody tr")).toHaveCount(1);
});

test("a map with no zones says so, and a start button names its key", async ({ page, host }, info) => {
  const button = (target: string, x: number) =>
    entity({ classname: "func_button", target }, box([x, -16, 32], [x + 8, 16, 80]));
  await writeFile(info.outputPath("kz_bare.map"), FLOOR);
  await writeFile(
    info.outputPath("kz_buttons.map"),
    FLOOR + button("counter_start", 48) + button("counter_off", 400),
  );
  const server = await host("kz_buttons", "--map-folder", info.outputDir);
  await join(page, server.url);
  await expect(page.locator(".timer")).toContainText("Press E on the start button");
  await page.keyboard.press("e");
  await expect(page.locator(".time")).toHaveAttribute("data-state", "counts");
  await expect(page.locator(".timer")).not.toContainText("start button");

  expect(await server.admin("map", "kz_bare")).toContain("kz_bare has no zones");
  await expect(page.locator(".log")).toContainText("kz_bare has no zones, so runs are not timed.");
  await expect(page.locator(".timer")).toContainText("No zones");
});

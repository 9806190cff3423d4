// Typing goes where it was meant.

import { readFile } from "node:fs/promises";
import { expect, type Page } from "@playwright/test";
import { frame, join, openMenu, resume, test } from "./fixtures";

const stored = async (page: Page) =>
  JSON.parse(await page.evaluate(() => localStorage.getItem("surfd.settings.1") ?? "")) as {
    name: string;
    sensitivity: number;
    binds: Record<string, string>;
  };

test("a chat line survives a held key, a click and a change of map, and keys at a kick go nowhere", async ({
  page,
  host,
}) => {
  const server = await host();
  await join(page, server.url);
  const line = page.getByLabel("Chat");
  // A key that is already down repeats.
  for (const key of ["s", "y", "y", "s"]) await page.keyboard.down(key);
  for (const key of ["s", "y"]) await page.keyboard.up(key);
  await page.keyboard.type("one ");
  await page.mouse.down();
  await page.mouse.up();
  await server.admin("map", "kz_intro");
  await page.keyboard.type("going ");
  await expect(page.locator(".place")).toContainText("kz_intro");
  await page.keyboard.type("line\n");
  await expect(page.locator(".log")).toContainText("Tester one going line");

  await page.keyboard.press("Enter");
  await page.keyboard.insertText("я".repeat(130));
  await page.keyboard.press("Enter");
  await expect(page.locator(".chat")).toContainText("Too long by 2 characters.");
  await expect(line).toHaveValue("я".repeat(130));
  for (const key of ["Backspace", "Backspace", "Enter"]) await page.keyboard.press(key);
  await expect(page.locator(".log")).toContainText("я".repeat(128));

  // As Esc does in a real browser.
  await page.keyboard.type("\n!never mind");
  await page.evaluate(() => document.exitPointerLock());
  await resume(page);
  await expect(line).toHaveValue("");

  for (const key of ["w", "Tab"]) await page.keyboard.down(key);
  await server.admin("kick", "Tester");
  await expect(page.getByLabel("Name")).toBeVisible();
  for (const key of ["Tab", "w", "a", "Space", "Enter"]) await page.keyboard.down(key);
  await expect(page.getByLabel("Name")).toHaveValue("Tester");
  await expect(page.getByRole("alert")).toContainText("kicked");
});

test("a name that is too long or cannot be seen is refused before it is kept", async ({ page, host }) => {
  await page.goto((await host()).url);
  const names = {
    ["李".repeat(22)]: "Too long by 1 character.",
    "\u200b\u3164": "can be seen",
    "": "can be seen",
  };
  for (const [name, problem] of Object.entries(names)) {
    await page.getByLabel("Name").fill(name);
    await page.getByRole("button", { name: "Play" }).click();
    await expect(page.getByRole("status")).toContainText(problem);
  }
  expect((await stored(page)).name).toBeUndefined();
});

test("the menu reads numbers, takes binds and closes as was meant", async ({ page, host }) => {
  const server = await host();
  await join(page, server.url);
  await openMenu(page, "Settings");
  const sensitivity = page.getByRole("spinbutton", { name: "Sensitivity" });
  for (const text of ["1,5", "1,2,3", "1,000", "150"]) {
    await sensitivity.clear();
    await sensitivity.pressSequentially(`${text}\n`);
    expect((await stored(page)).sensitivity).toBe(1.5);
  }
  await expect(page.locator(".page")).toContainText('"150" is not a number from 0.05 to 20');
  await sensitivity.fill("3");
  await server.admin("map", "kz_intro");
  await expect(page.locator(".place")).toContainText("kz_intro");
  await page.keyboard.type(".25");
  await page.keyboard.press("Escape");
  await expect(page.locator(".menu")).toBeHidden();
  expect((await stored(page)).sensitivity).toBe(3.25);

  await page.mouse.click(240, 180);
  await page.waitForFunction(() => document.pointerLockElement);
  await openMenu(page, "Keys");
  const { binds } = await stored(page);
  const add = page.locator(".binds div", { hasText: "Jump" }).getByRole("button", { name: "+" });
  await add.click();
  await page.keyboard.press("w");
  await expect(page.locator(".page")).toContainText("W was taken from Forward, which now has no key.");
  await page.getByRole("button", { name: "Undo", exact: true }).click();
  await add.click();
  await page.keyboard.press("Escape");
  await add.click();
  await resume(page);
  await page.keyboard.press("i");
  expect((await stored(page)).binds).toEqual(binds);
  await openMenu(page, "Keys");
  await add.click();
  await page.getByRole("button", { name: "Press a key" }).click();
  await expect.poll(async () => (await stored(page)).binds.Mouse0).toBe("jump");
});

test("a key file carries its name, a public key is refused, and an import can be undone", async ({
  page,
  other,
  host,
}) => {
  const { url } = await host();
  const key = (page: Page) => page.evaluate(() => localStorage.getItem("surfd.key"));
  const give = (text: string) =>
    other.locator("input[type=file]").setInputFiles({ name: "key", mimeType: "", buffer: Buffer.from(text) });
  await join(page, url, "Zoë");
  await openMenu(page, "Settings");
  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: "Export key" }).click();
  expect((await download).suggestedFilename()).toBe("surfd-key-Zoë-127.0.0.1.txt");

  await join(other, url, "Guest");
  await openMenu(other, "Settings");
  const guestKey = await key(other);
  await give("ab".repeat(32));
  await expect(other.locator(".page")).toContainText("looks like a public key");
  expect(await key(other)).toBe(guestKey);
  await give(await readFile(await (await download).path(), "utf8"));
  await expect(other.getByLabel("Name")).toHaveValue("Zoë");
  expect(await key(other)).toBe(await key(page));

  await other.getByRole("button", { name: "Play" }).click();
  await expect(other.locator(".hud")).toBeVisible();
  await openMenu(other, "Settings");
  await other.getByRole("button", { name: "previous key" }).click();
  await expect(other.getByLabel("Name")).toHaveValue("Guest");
  expect(await key(other)).toBe(guestKey);
});

test("the mouse turns once, whether raw updates carry its movement, carry none or never come", async ({
  page,
  host,
}) => {
  await join(page, (await host()).url);
  // Each is the movements in the raw updates before one mousemove of 100. Firefox 140 to 147 send zeros.
  for (const raws of [[0], [0, 0], [], [100], [60, 40, 0], [0]]) {
    const { yaw } = await frame(page);
    await page.evaluate((raws) => {
      for (const movementX of raws) dispatchEvent(new PointerEvent("pointerrawupdate", { movementX }));
      dispatchEvent(new MouseEvent("mousemove", { movementX: 100 }));
    }, raws);
    expect((yaw - (await frame(page)).yaw + 720) % 360, raws.join()).toBeCloseTo(100 * 2.5 * 0.022);
  }
});

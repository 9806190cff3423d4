import { expect, type Page } from "@playwright/test";
import { ask, finishCourse, frame, join, look, native, openMenu, resume, say, test } from "./fixtures";
import { recordId } from "./server";
import { heard, listen } from "./listening";

const slots = async (page: Page) => (await frame(page)).slots;
const ghostOf = async (page: Page) => (await frame(page)).others.find((other) => other.ghost);

async function useViewer(page: Page, seconds: number): Promise<void> {
  await expect(page.locator(".viewer")).toBeVisible();
  await page.keyboard.press("k");
  await expect(page.locator(".playing")).toHaveText("Play");
  if (await page.evaluate(() => document.pointerLockElement !== null)) await page.keyboard.press("Escape");
  await page.waitForFunction(() => !document.pointerLockElement);
  await page.locator(".speed-graph").click();
  const middle = await frame(page);
  expect(middle.run.seconds).toBeCloseTo(seconds / 2, 0);
  expect(middle.speed).toBeGreaterThan(250);
  await page.keyboard.press(".");
  expect((await slots(page)).Tick).toBe(middle.slots.Tick + 1);
  await page.getByRole("button", { name: "Back a tick" }).click();
  expect((await frame(page)).eyes).toEqual(middle.eyes);
  await page.keyboard.press("ArrowLeft");
  expect((await frame(page)).run.seconds).toBeCloseTo(middle.run.seconds - 5, 2);
  await page.keyboard.press("ArrowDown");
  await expect(page.locator(".figures")).toContainText("0.50×");

  await page.keyboard.press("f");
  const [free, runner] = [await frame(page), await ghostOf(page)];
  expect(runner).toBeDefined();
  await page.mouse.click(200, 100);
  await page.waitForFunction(() => document.pointerLockElement);
  await page.keyboard.down("s");
  await expect.poll(async () => (await frame(page)).eyes, { intervals: [20] }).not.toEqual(free.eyes);
  await page.keyboard.up("s");
  await look(page, 100, 0);
  expect((await frame(page)).yaw).not.toBeCloseTo(free.yaw, 0);
  expect(await ghostOf(page)).toEqual(runner);
}

test("a first run passes the lesson, is raced as a ghost, and plays in the viewer", async ({
  page,
  other,
  host,
}) => {
  const [{ url }, course] = await Promise.all([host(), native()]);
  await listen(page);
  await join(page, url);
  await test.step("the lesson", async () => {
    await say(page, "!lesson");
    await expect(page.locator(".lesson")).toContainText("1 of 5");
    await finishCourse(page, course);
    await expect(page.locator(".lesson")).toContainText("Lesson done");
    await expect.poll(() => heard(page)).toEqual(expect.arrayContaining(["ahead", "finish", "record"]));
  });

  await test.step("the ghost, and strafe feedback", async () => {
    await say(page, "!strafes");
    await expect.poll(() => ghostOf(page)).toBeDefined();
    await ask(page, { script: course.script });
    await page.waitForFunction(() => document.querySelector(".time")?.textContent.startsWith("0:04"));
    const racing = await slots(page);
    // It is the same run, so a fill is all that could part them.
    expect(racing.Behind).toEqual(expect.closeTo(0, 1));
    expect(racing.LinePoints).toBeGreaterThan(20);
    await expect(page.locator(".ghost")).toContainText(/^[+−]0\.0\d.* u\/syour best$/);
    await expect(page.locator(".strafes")).toContainText(
      /Gain−?\d+%−?\d+%Sync\d+%.*ramps\d+.*Boarded at \d{3}/,
    );
    expect(await heard(page)).toContain("boarding");
    expect(await page.evaluate("loudness()")).toBeGreaterThan(0.001);

    // Whoever hangs in the air past the start falls behind by each second that passes.
    await ask(page, { script: [] });
    await page.keyboard.press("r");
    await expect(page.locator(".ghost")).toBeHidden();
    await page.keyboard.down("w");
    await page.locator(".ghost").waitFor();
    await page.keyboard.up("w");
    await page.keyboard.press("n");
    await expect.poll(async () => (await slots(page)).Behind).toBeGreaterThan(2);
    await say(page, "!ghost");
    await expect(page.locator(".ghost")).toContainText("Tester");
    await say(page, "!ghost");
    await expect.poll(() => ghostOf(page)).toBeUndefined();
  });

  await test.step("the viewer, in the game", async () => {
    await say(page, "!replay");
    await useViewer(page, course.seconds);
    await page.keyboard.press("Space");
    await expect(page.locator(".viewer")).toBeHidden();
    await page.goto("about:blank");
  });

  await test.step("a link, without joining", async () => {
    const busy = { status: 429, headers: { "retry-after": "1" } };
    await other.route("**/record", (route) => route.fulfill(busy), { times: 1 });
    await other.goto(`${url}?replay=${await recordId(url)}`);
    await expect(other.locator(".banner")).toContainText("Tester");
    await useViewer(other, course.seconds);
    await expect.poll(async () => (await slots(other)).Simulated).toBe(1);
    expect(await (await fetch(`${url}status`)).json()).toMatchObject({ players: 0 });
  });

  await test.step("a path alone, and links that lead nowhere", async () => {
    await other.route(/replays\/\d+(\/map)?$/, (route) => route.fulfill({ status: 404 }));
    await other.reload();
    await expect(other.locator(".viewer")).toContainText("Positions only");
    await expect(other.locator(".log")).toContainText("does not have surf_intro");
    await useViewer(other, course.seconds);
    await other.route("**/path", (route) => route.fulfill({ body: "junk" }));
    for (const [id, cause] of Object.entries({
      [await recordId(url)]: "not a surfd path",
      99: "no run 99",
      "<b>": "run's number",
    })) {
      await other.goto(`${url}?replay=${id}`);
      await expect(other.getByRole("alert")).toContainText(cause);
    }
  });
});

test("a newcomer to kz_intro is taught with their own keys, once", async ({ page, host }) => {
  const { url } = await host("kz_intro");
  const lesson = page.locator(".lesson");
  await page.goto(url);
  await page.evaluate(() => localStorage.setItem("surfd.test.newcomer", "1"));
  await page.evaluate(() => localStorage.removeItem("surfd.lesson.kz"));
  await join(page, url);
  await expect(lesson).toContainText("walk with W");
  await page.waitForFunction(() => document.pointerLockElement);
  await look(page, 0, -800);
  await page.keyboard.down("w");
  await expect(lesson).toContainText("3 of 5");
  await page.keyboard.up("w");
  await expect(async () => {
    await page.keyboard.press("q");
    await page.keyboard.press("f");
    await expect(lesson).toContainText("4 of 5", { timeout: 1000 });
  }).toPass();
  await openMenu(page, "Keys");
  await page.locator(".binds div", { hasText: "Forward" }).getByRole("button", { name: "+" }).click();
  await page.keyboard.press("a");
  await expect(lesson).toContainText("the left key");
  await resume(page);
  await say(page, "!lesson");
  await expect(lesson).toBeHidden();
  await join(page, url);
  expect((await slots(page)).LessonStep).toBeNull();
});

// One player, several keys.

import { writeFile } from "node:fs/promises";
import { expect } from "@playwright/test";
import { join, openMenu, resume, say, test } from "./fixtures";
import { run } from "./server";
import { freeAddress, mockSteam } from "./steam";

test("signing in with Steam claims an imported time, and a code shares it with another browser", async ({
  page,
  other,
  host,
}, info) => {
  const dump = info.outputPath("surftimer.sql");
  const columns = "steamid, name, mapname, runtimepro, style";
  await writeFile(
    dump,
    `INSERT INTO ck_playertimes (${columns}) VALUES ('STEAM_1:1:61', 'Old', 'surf_intro', 75.5, 0);`,
  );
  await run("surfd", "records", "import", dump, "--data", info.outputPath("data"));
  const [http, steam] = [await freeAddress(), await mockSteam("76561197960265851")];
  const options = ["--steam-sign-in", `http://${http}`, "--steam-endpoint", steam];
  const server = await host("--listen", "127.0.0.1:0", "--http", http, ...options);

  await join(page, server.url);
  await openMenu(page, "Account");
  const opened = page.context().waitForEvent("page");
  await page.getByRole("button", { name: "Sign in with Steam" }).click();
  await expect((await opened).getByRole("heading")).toHaveText("You are signed in");
  await expect(page.locator(".log")).toContainText("You are now linked with Steam account 76561197960265851");
  await (await opened).close();

  await page.getByRole("button", { name: "Get a code" }).click();
  const answer = page.locator(".menu").getByRole("status");
  await expect(answer).toContainText("!link");
  const code = /!link (\S+)/.exec((await answer.textContent()) ?? "")?.[1] ?? "";
  await join(other, server.url, "Second");
  await openMenu(other, "Account");
  await other.getByLabel("Code").fill(code);
  await other.getByRole("button", { name: "Link", exact: true }).click();
  await expect(other.locator(".menu")).toContainText("You are now linked with Tester");
  await resume(other);
  await say(other, "!pb");
  await expect(other.locator(".log")).toContainText("1:15.500 [imported] Old");
});

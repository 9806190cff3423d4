// An owner's way through docs/migrating.md.

import { once } from "node:events";
import { existsSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { resolve } from "node:path";
import { json } from "node:stream/consumers";
import { expect } from "@playwright/test";
import { frame, join, openMenu, resume, say, test } from "./fixtures";
import { FLOOR } from "./map-text";
import { run } from "./server";
import { freeAddress, mockSteam } from "./steam";

const BHOPTIMER = resolve(import.meta.dirname, "../../../shared/databases/bhoptimer.sq3");
const DUMP = `-- MySQL dump
CREATE TABLE \`ck_playertimes\` (
  \`steamid\` varchar(32) NOT NULL DEFAULT '',
  \`mapname\` varchar(32) NOT NULL DEFAULT '',
  \`name\` varchar(64) DEFAULT NULL,
  \`runtimepro\` decimal(12,6) NOT NULL DEFAULT '-1.000000',
  \`style\` int NOT NULL DEFAULT '0',
  PRIMARY KEY (\`steamid\`,\`mapname\`,\`style\`)
) ENGINE=InnoDB;
INSERT INTO \`ck_playertimes\` VALUES ('STEAM_1:1:61','surf_dash','Old',75.500000,1),('STEAM_1:0:7','surf_dash','Rival',80.000000,1);
`;
const ZONES = `[[zone]]
kind = "start"
corners = [[-64, -64, 0], [64, 64, 128]]

[[zone]]
kind = "end"
corners = [[250, -256, 0], [400, 256, 128]]
`;

async function mockDiscord() {
  const messages: unknown[] = [];
  const server = createServer((request, response) => {
    void json(request).then((message) => {
      messages.push(message);
      response.writeHead(204).end();
    });
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return { messages, url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/api/webhooks/1/token` };
}

test("an imported time is claimed, beaten in its style, and shown on the site and on Discord", async ({
  page,
  other,
  host,
}, info) => {
  const [dump, map, data] = [
    info.outputPath("timer.sql"),
    info.outputPath("surf_dash.map"),
    info.outputPath("data"),
  ];
  await Promise.all([
    writeFile(dump, DUMP),
    writeFile(map, FLOOR),
    writeFile(info.outputPath("surf_dash.toml"), ZONES),
  ]);
  await run("surfd", "records", "import", dump, "--mode", "surf", "--data", data);
  if (existsSync(BHOPTIMER)) await run("surfd", "records", "import", BHOPTIMER, "--data", data);
  else console.log("notice: ../shared is absent, so no real bhoptimer database is imported");
  const [http, steam, discord] = [
    await freeAddress(),
    await mockSteam("76561197960265851"),
    await mockDiscord(),
  ];
  const services = [
    "--steam-sign-in",
    `http://${http}`,
    "--steam-endpoint",
    steam,
    "--discord-webhook",
    discord.url,
  ];
  const server = await host(map, "--mode", "surf", "--listen", "127.0.0.1:0", "--http", http, ...services);

  await join(page, server.url);
  await openMenu(page, "Account");
  const opened = page.context().waitForEvent("page");
  await page.getByRole("button", { name: "Sign in with Steam" }).click();
  await expect(page.locator(".log")).toContainText("You are now linked with Steam account");
  await (await opened).close();
  await resume(page);
  await say(page, "!sw");
  await expect(page.locator(".log")).toContainText("Your style is now sideways");
  await say(page, "!pb");
  await expect(page.locator(".log")).toContainText("1:15.500 [imported]");
  await page.waitForFunction(() => document.pointerLockElement);
  await page.keyboard.down("w");
  await expect(page.locator(".log")).toContainText(/Saved\. A personal best by 7\d\.\d+ s: rank 1 of 2/);
  await page.keyboard.up("w");

  await expect.poll(() => discord.messages).toMatchObject([{ embeds: [{ author: { name: "Tester" } }] }]);
  expect(JSON.stringify(discord.messages)).toContain("surf\\\\, sideways");

  await other.setViewportSize({ width: 360, height: 640 });
  await other.goto(server.url);
  await other.getByRole("link", { name: "Maps, boards and records" }).click();
  await other.getByRole("link", { name: "Maps", exact: true }).click();
  if (existsSync(BHOPTIMER)) await expect(other.getByRole("link", { name: "bhop_arcane_v2" })).toBeVisible();
  await other.getByRole("link", { name: "surf_dash" }).click();
  await other.getByRole("link", { name: "surf, sideways" }).click();
  await expect(other.getByRole("table").first().getByRole("row")).toHaveText([
    /Player/,
    /^1Tester0:0\d/,
    /^2Rival1:20\.000imported/,
  ]);
  expect(await other.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(360);
  await other.getByRole("link", { name: "Watch" }).click();
  await expect.poll(async () => (await frame(other).catch(() => null))?.speed).toBeGreaterThan(100);
});

import { createHash, X509Certificate } from "node:crypto";
import { once } from "node:events";
import { mkdir, writeFile } from "node:fs/promises";
import { connect } from "node:tls";
import { expect, type Page } from "@playwright/test";
import { join, measure, say, TAP, test } from "./fixtures";
import { startPebble } from "./pebble";
import { run } from "./server";

const ROOMS = "practice_rooms = 1\n[rooms.surf]\n[rooms.kz]\nmap = 'kz_intro'\n";

async function writeConfig(folder: string): Promise<string> {
  await mkdir(folder, { recursive: true });
  await writeFile(`${folder}/surfd.toml`, ROOMS);
  return `${folder}/surfd.toml`;
}

/** Of the certificate that `url` shows now, which must be valid under `ca`. */
async function serialNumber(url: string, ca: string): Promise<string> {
  const socket = connect({ host: "127.0.0.1", port: Number(new URL(url).port), ca });
  await once(socket, "secureConnect");
  const { serialNumber } = socket.getPeerCertificate();
  socket.destroy();
  return serialNumber;
}

async function goTo(page: Page, line: string, room: string): Promise<void> {
  await say(page, line);
  await expect(page).toHaveURL(new RegExp(`room=${room}$`));
  await expect(page.locator(".join-screen")).toBeHidden();
}

test("a player joins over HTTPS from Pebble, changes room as themselves, and plays through a renewal", async ({
  host,
  playwright,
  launchOptions,
}, info) => {
  const pebble = await startPebble(info.outputPath("pebble"), 40);
  // The browser trusts what Pebble has signed, and nothing else that it did not already.
  const key = new X509Certificate(pebble.intermediate).publicKey.export({ type: "spki", format: "der" });
  const trust = `--ignore-certificate-errors-spki-list=${createHash("sha256").update(key).digest("base64")}`;
  const browser = await playwright.chromium.launch({ ...launchOptions, args: [trust] });
  process.env.SSL_CERT_FILE = pebble.certificate;
  try {
    const options = ["--public", "127.0.0.1", "--acme-directory", pebble.directory];
    const anyPorts = ["--listen", "--http", "--acme-http"].flatMap((flag) => [flag, "127.0.0.1:0"]);
    const unreachable = run("surfd", "serve", "--data", info.outputPath("other"), ...options, ...anyPorts);
    await expect(unreachable).rejects.toThrow(/connection refused.*port 80 must reach/s);

    const config = await writeConfig(info.outputPath());
    const server = await host(...options, "--acme-http", pebble.challenges, "--config", config);
    expect(server.url).toMatch(/^https:\/\/127\.0\.0\.1:\d+\/$/);
    const plain = await fetch(`http://${pebble.challenges}/site/`, { redirect: "manual" });
    expect(plain.headers.get("location")).toBe(`${server.url}site/`);

    const page = await browser.newPage({ viewport: { width: 480, height: 360 } });
    await page.addInitScript(TAP);
    await join(page, server.url, "Ann");
    const keyIn = async (room: string) =>
      /([0-9a-f]{8}).*Ann/.exec(await server.admin("--room", room, "status"))?.[1];
    const own = await keyIn("surf");
    expect(own).toBeDefined();
    await goTo(page, "!rooms kz", "kz");
    await expect.poll(() => Promise.all(["surf", "kz"].map(keyIn))).toEqual([undefined, own]);

    const [first, { compared }] = [await serialNumber(server.url, pebble.root), await measure(page)];
    await expect.poll(() => serialNumber(server.url, pebble.root), { timeout: 40_000 }).not.toBe(first);
    await expect.poll(async () => (await measure(page)).compared).toBeGreaterThan(compared + 32);
    const metrics = await page.evaluate(async () => (await fetch("metrics")).text());
    expect(metrics).toContain('surfd_joins_total{room="kz"} 1\n');
    await goTo(page, "!rooms surf", "surf");
    expect(await keyIn("surf")).toBe(own);
  } finally {
    delete process.env.SSL_CERT_FILE;
    await browser.close();
    await pebble.stop();
  }
});

test.describe("past the browser's warning", () => {
  test.use({ ignoreHTTPSErrors: true });

  test("a LAN's page opens on a lobby, and a player opens a practice room", async ({ page, host }, info) => {
    const server = await host("--public", "127.0.0.1", "--config", await writeConfig(info.outputPath()));
    await page.goto(`${server.url}?room=gone`);
    await expect(page.getByRole("status")).toHaveText("The room gone is not open.");
    const lobby = page.getByRole("group", { name: "Rooms" });
    await expect(lobby.getByRole("button", { pressed: true })).toContainText("surf_intro");
    await lobby.getByRole("button", { name: /kz_intro/ }).click();
    await expect(lobby.getByRole("button", { pressed: true })).toContainText("kz_intro");
    await page.getByLabel("Name").fill("<b>Ann</b>");
    await page.getByRole("button", { name: "Play", exact: true }).click();
    await expect(page.locator(".join-screen")).toBeHidden();
    expect(await server.admin("--room", "kz", "status")).toContain("Ann");

    await goTo(page, "!openroom seams", "practice-1");
    const second = await page.context().newPage();
    await second.goto(server.url);
    await expect(second.getByRole("button", { name: /practice-1/ })).toContainText(/surf_seams.*<b>Ann<\/b>/);
  });
});

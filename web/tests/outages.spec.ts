import { expect } from "@playwright/test";
import { ask, join, measure, native, openMenu, setDrawing, test } from "./fixtures";
import { recordId, relay, run } from "./server";
import { freeAddress } from "./steam";

for (const link of ["ping=400:outage=2500ms/12s", "train"]) {
  test(`a run over ${link} finishes with no error and no fill`, async ({ page, host }) => {
    const [inner, outer, course] = [await freeAddress(), await freeAddress(), await native()];
    const server = await host("--listen", inner, "--http", "127.0.0.1:0", "--public-address", outer);
    const stopRelay = relay(inner, outer, link);
    try {
      await join(page, server.url);
      await setDrawing(page, false);
      await ask(page, { script: course.script });
      const log = () => page.evaluate(`document.querySelector(".log").textContent`);
      await expect.poll(log, { timeout: course.seconds * 1000 + 15_000 }).toContain("Saved");
      expect(await measure(page)).toMatchObject({ max_error: 0, corrections: 0, fills: 0 });
      // It shows that an outage fell within the run.
      const late = Number(
        /(\d+) ms late/.exec(await server.admin("flagged", await recordId(server.url)))?.[1],
      );
      expect(late).toBeGreaterThan(link === "train" ? 1200 : 2200);
    } finally {
      await stopRelay();
    }
  });
}

test("the net graph saves a trace that has the link's outage, and the lab plays it", async ({
  page,
  host,
}, info) => {
  const [inner, outer] = [await freeAddress(), await freeAddress()];
  const server = await host("--listen", inner, "--http", "127.0.0.1:0", "--public-address", outer);
  const stopRelay = relay(inner, outer, "ping=200:outage=1500ms/7s");
  try {
    await join(page, server.url);
    await page.keyboard.press("KeyG");
    await expect(page.locator(".net-graph")).toContainText(/Ping\d+ ms/);
    await setDrawing(page, false);
    await page.waitForTimeout(12_000);
    await openMenu(page, "Netcode");
    const download = page.waitForEvent("download");
    await page.getByRole("button", { name: "Save the link's trace" }).click();
    const file = info.outputPath("link.csv");
    await (await download).saveAs(file);
    const report = await run("surfd", "lag", "--trace", file, "--bots", "2", "--duration", "12s", "--json");
    const [row] = (JSON.parse(report) as { rows: Record<string, number>[] }).rows;
    expect(row?.ping_ms).toBeGreaterThan(180);
    // One or two outages, in about eleven seconds.
    expect(row?.loss_percent).toBeGreaterThan(8);
    expect(row?.loss_percent).toBeLessThan(35);
  } finally {
    await stopRelay();
  }
});

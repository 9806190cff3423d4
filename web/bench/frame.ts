// What a frame costs with 64 players, beside another build of surfd. `bench/frame` runs it.

import { setTimeout as sleep } from "node:timers/promises";
import { type Browser, expect, test } from "@playwright/test";
import { join, submitJoin } from "../tests/fixtures";
import { serve, type Server } from "../tests/server";
import { installProbe, type Probe } from "./probe";

const PLAYERS = 64;
const ROUNDS = 5;
const ROUND_MS = 5000;
/** For the map's appearance to arrive, and the compiler to settle. */
const WARM_UP_MS = 30_000;
const MAX_CALLS = 150;

interface Allocations {
  callFrame: { functionName: string };
  selfSize: number;
  children: Allocations[];
}

/** Bytes by who asked for them: a frame, three.js within one, or all else, which is mostly the network. */
function tally(node: Allocations, sums: Record<string, number>, owner = "else"): void {
  const name = node.callFrame.functionName;
  if (name === "probedFrame") owner = "frame";
  else if (owner === "frame" && /(^|\.)render$/.test(name)) owner = "three.js";
  else if (owner === "frame" && name === "collect") owner = "else";
  sums[owner] = (sums[owner] ?? 0) + node.selfSize;
  for (const child of node.children) tally(child, sums, owner);
}

async function player(browser: Browser, server: Server) {
  const page = await browser.newPage();
  await page.addInitScript(installProbe);
  await join(page, server.url);
  const players = async () =>
    ((await (await fetch(`${server.url}status`)).json()) as { players: number }).players;
  await expect.poll(players, { timeout: 120_000 }).toBe(PLAYERS);
  // Turning on the spot brings every part of the map into view.
  await page.waitForFunction(() => document.pointerLockElement);
  await page.mouse.down();
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const setRunning = (isOn: boolean) => page.evaluate(`probe.isRunning = ${String(isOn)}`);

  const totals = async () => {
    const { frames, calls, triangles } = await page.evaluate<Probe>("probe");
    const { metrics } = await session.send("Performance.getMetrics");
    const ms = (name: string) => 1e3 * (metrics.find((it) => it.name === `${name}Duration`)?.value ?? NaN);
    const figures = { "draw calls": calls, triangles, "script, ms": ms("Script") };
    return {
      frames,
      figures: { ...figures, "layout, ms": ms("Layout") + ms("RecalcStyle"), "thread, ms": ms("Task") },
    };
  };
  /** Means for a frame. */
  const round = async () => {
    await setRunning(true);
    const before = await totals();
    await sleep(ROUND_MS);
    const after = await totals();
    await setRunning(false);
    const frames = after.frames - before.frames;
    const mean = ([name, sum]: [string, number]) => [
      name,
      (sum - ((before.figures as Record<string, number>)[name] ?? NaN)) / frames,
    ];
    return { frames, ...Object.fromEntries(Object.entries(after.figures).map(mean)) } as Record<
      string,
      number
    >;
  };
  const allocations = async () => {
    const collected = { includeObjectsCollectedByMajorGC: true, includeObjectsCollectedByMinorGC: true };
    await session.send("HeapProfiler.startSampling", { samplingInterval: 256, ...collected });
    const { frames = NaN } = await round();
    const sums = { frame: 0, "three.js": 0, else: 0 };
    tally((await session.send("HeapProfiler.stopSampling")).profile.head, sums);
    return Object.fromEntries(
      Object.entries(sums).map(([owner, bytes]) => [`bytes, ${owner}`, Math.round(bytes / frames)]),
    );
  };
  return { page, server, setRunning, round, allocations, rounds: [] as Record<string, number>[] };
}

/** From opening the page, with nothing cached, to playing. */
async function msToPlay(browser: Browser, server: Server): Promise<number> {
  const page = await browser.newPage();
  await page.addInitScript(installProbe);
  const began = performance.now();
  await submitJoin(page, server.url, "Newcomer");
  // The probe takes the page's frames, by which Playwright would poll. The second name is c37c43a's.
  const isPlaying = () => document.querySelector<HTMLElement>(".join-screen, .door")?.hidden;
  await page.waitForFunction(isPlaying, undefined, { polling: 10, timeout: 30_000 });
  const took = performance.now() - began;
  await page.close();
  return took;
}

const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1] ?? NaN;

test("a frame", async ({ browser }, info) => {
  const { FRAME_MAP = "surf_intro", FRAME_PEER } = process.env;
  const servers: Server[] = [];
  try {
    const pages = [];
    for (const program of FRAME_PEER ? [undefined, FRAME_PEER] : [undefined]) {
      const data = info.outputPath(`data-${servers.length}`);
      const server = await serve(data, [FRAME_MAP, "--bots", `${PLAYERS - 1}`], program);
      servers.push(server);
      pages.push(await player(browser, server));
    }
    await sleep(WARM_UP_MS);
    for (const { page } of pages.slice(0, 1))
      await expect(page.locator("canvas[data-look=ready]")).toBeAttached();
    for (const page of pages) await page.setRunning(false);
    for (let round = 0; round < ROUNDS; round++)
      for (const page of pages)
        page.rounds.push({ ...(await page.round()), "ms to play": await msToPlay(browser, page.server) });

    const table: Record<string, Record<string, number>> = {};
    for (const [at, { rounds, allocations }] of pages.entries()) {
      const middle = (name: string) =>
        [name, Number(median(rounds.map((it) => it[name] ?? NaN)).toFixed(3))] as const;
      table[at ? "peer" : "this"] = {
        ...Object.fromEntries(Object.keys(rounds[0] ?? {}).map(middle)),
        ...(await allocations()),
      };
    }
    console.table(table);
    const [own = [], peer] = pages.map(({ rounds }) => rounds.map((it) => it["script, ms"] ?? NaN));
    const ratios = peer?.map((ms, round) => (own[round] ?? NaN) / ms);
    if (ratios)
      console.log(`Script time to the peer's, by round: ${ratios.map((it) => it.toFixed(2)).join(" ")}`);
    for (const { rounds } of pages)
      console.log(`Milliseconds to play: ${rounds.map((it) => it["ms to play"]?.toFixed()).join(" ")}`);
    expect(table.this?.["draw calls"]).toBeLessThan(MAX_CALLS);
    if (ratios) expect(median(ratios)).toBeLessThanOrEqual(1);
  } finally {
    for (const server of servers) await server.stop();
  }
});

import { writeFile } from "node:fs/promises";
import { expect, type Page } from "@playwright/test";
import { frame, join, look, measure, openMenu, resume, test } from "./fixtures";

/** In units: the floor is this wide each way from the spawn, and a roof this high shades its far right quarter. */
const HALF = 256;
const ROOF = 600;

/** Red and green side by side over blue and grey, as a TGA with its top row first. */
function quartered(): Buffer {
  const colours = [
    [0, 0, 160],
    [0, 160, 0],
    [160, 0, 0],
    [160, 160, 160],
  ];
  const texel = (at: number) => colours[Number(at % 64 >= 32) + 2 * Number(at >= 64 * 32)] ?? [];
  const header = [0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 64, 0, 64, 0, 24, 32];
  return Buffer.from([...header, ...Array.from({ length: 64 * 64 }, (_, at) => texel(at)).flat()]);
}

/** A floor whose picture is upright to a player who faces along x, a roof, and an invisible wall to the left. */
function scene(): object {
  // glTF has Y up, and -Z is the map's y.
  const corners = [0, 0, 0, 1, 1, 1, 0, 0, 1, 1, 1, 0];
  const places = corners.flatMap((u, at) => (at % 2 ? [] : [1 - 2 * (corners[at + 1] ?? 0), 0, 2 * u - 1]));
  const data = Buffer.from(new Float32Array([...places, ...corners]).buffer);
  const metres = (...units: number[]) => units.map((it) => it * 0.0254);
  // The sun of a map that has none stands at (-0.34, 0.46, 0.82).
  const roof = metres(0.75 * HALF - (ROOF * 0.34) / 0.82, ROOF, 0.5 * HALF - (ROOF * 0.46) / 0.82);
  const wall = { translation: metres(0, 0, -100), rotation: [Math.SQRT1_2, 0, 0, Math.SQRT1_2] };
  return {
    asset: { version: "2.0" },
    scenes: [{ nodes: [0, 1, 2] }],
    nodes: [
      { name: "floor-col", mesh: 0, scale: metres(HALF, 1, HALF) },
      { name: "roof", mesh: 0, scale: metres(HALF / 4, 1, HALF / 2), translation: roof },
      { name: "wall-colonly", mesh: 0, scale: metres(4 * HALF, 1, HALF), ...wall },
    ],
    meshes: [{ primitives: [{ attributes: { POSITION: 0, TEXCOORD_0: 1 }, material: 0 }] }],
    materials: [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }],
    textures: [{ source: 0 }],
    images: [{ uri: "floor.tga" }],
    accessors: [
      { bufferView: 0, componentType: 5126, type: "VEC3", count: 6 },
      { bufferView: 0, byteOffset: 72, componentType: 5126, type: "VEC2", count: 6 },
    ],
    bufferViews: [{ buffer: 0, byteLength: data.length }],
    buffers: [{ byteLength: data.length, uri: `data:;base64,${data.toString("base64")}` }],
  };
}

/** What the screen shows where this point of the map is, for a player who faces along x. */
async function colourAt(page: Page, [x, y, z]: [number, number, number]): Promise<[number, number, number]> {
  const { eyes, pitch } = await frame(page);
  const [sin, cos] = [Math.sin((pitch * Math.PI) / 180), Math.cos((pitch * Math.PI) / 180)];
  const [ahead, left, up] = [x - eyes[0], y - eyes[1], z - eyes[2]];
  const scale = 240 / (ahead * cos - up * sin);
  const clip = { x: 240 - left * scale, y: 180 - (ahead * sin + up * cos) * scale, width: 1, height: 1 };
  const bytes = [...(await page.screenshot({ clip }))];
  return page.evaluate(async (bytes) => {
    const canvas = new OffscreenCanvas(1, 1).getContext("2d");
    canvas?.drawImage(await createImageBitmap(new Blob([Uint8Array.from(bytes)])), 0, 0);
    const [red = 0, green = 0, blue = 0] = canvas?.getImageData(0, 0, 1, 1).data ?? [];
    return [red, green, blue] as [number, number, number];
  }, bytes);
}

async function setOption(page: Page, label: string, isOn: boolean): Promise<void> {
  await openMenu(page, "Settings");
  await page.getByLabel(label).setChecked(isOn);
  await resume(page);
}

const textured = (page: Page) =>
  page.addInitScript(() => localStorage.setItem("surfd.settings.1", '{"resolution":50}'));

test("a known texture and a known shadow appear in the right place", async ({ page, host }, info) => {
  await writeFile(info.outputPath("floor.tga"), quartered());
  await writeFile(info.outputPath("yard.toml"), "[[spawn]]\nposition = [-60, 0, 1]\n");
  await writeFile(info.outputPath("yard.gltf"), JSON.stringify(scene()));
  await textured(page);
  await join(page, (await host(info.outputPath("yard.gltf"))).url);
  await page.locator(".hud").evaluate((hud) => (hud.style.opacity = "0"));
  await expect(page.locator("canvas[data-look=ready]")).toBeAttached();
  await page.waitForFunction(() => document.pointerLockElement);
  await look(page, 0, 600);

  const strongest = async (x: number, y: number) => {
    const colour = await colourAt(page, [x, y, 0]);
    const channels = ["red", "green", "blue"].filter((_, at) => (colour[at] ?? 0) > 60);
    return channels.join(" and ");
  };
  const quarters = async () => [
    await strongest(80, 40),
    await strongest(80, -40),
    await strongest(-15, 25),
    await strongest(-15, -25),
  ];
  await expect.poll(quarters).toEqual(["red", "green", "blue", "red and green and blue"]);
  const [sunlit, shaded] = [await colourAt(page, [80, -100, 0]), await colourAt(page, [192, -100, 0])];
  const [beside] = await colourAt(page, [192, 60, 0]);
  expect(sunlit[1]).toBeGreaterThan(165);
  expect(shaded[1]).toBeLessThan(0.8 * sunlit[1]);
  expect(beside).toBeGreaterThan(165);

  const wall = async () => (await colourAt(page, [150, 100, 20]))[2];
  expect(await wall()).toBeLessThan(10);
  await setOption(page, "Mark invisible walls", true);
  await expect.poll(wall).toBeGreaterThan(20);
  await setOption(page, "Textures and light", false);
  await expect.poll(() => strongest(80, 40)).toBe("red and green and blue");
});

test("play starts before the pack has come, and its coming causes no fill", async ({ page, host }) => {
  let release = () => {};
  const held = new Promise<void>((resolve) => (release = resolve));
  await page.context().route("**/appearance?*", (route) => held.then(() => route.continue()));
  await textured(page);
  await join(page, (await host()).url);
  await page.waitForFunction(() => document.pointerLockElement);
  await page.keyboard.down("s");
  await expect.poll(async () => (await frame(page)).speed).toBeGreaterThan(100);
  await page.keyboard.up("s");
  await expect(page.locator("canvas[data-look]")).toHaveCount(0);

  const { fills } = await measure(page);
  release();
  await expect(page.locator("canvas[data-look=ready]")).toBeAttached();
  await page.waitForTimeout(1500);
  expect((await measure(page)).fills).toBe(fills);
});

test("a pack whose download fails is asked for again", async ({ page, host }) => {
  let asked = 0;
  await page.context().route("**/appearance?*", (route) => {
    if (++asked === 1) return route.abort();
    return asked === 2 ? route.fulfill({ status: 502 }) : route.continue();
  });
  await textured(page);
  await join(page, (await host()).url);
  await expect(page.locator("canvas[data-look=ready]")).toBeAttached();
  expect(asked).toBe(3);
});

test("a player is told if the pack's reader does not load", async ({ page, host }) => {
  await page.context().route("**/unpacker*", (route) => route.fulfill({ status: 404 }));
  await textured(page);
  await join(page, (await host()).url);
  await expect(page.getByText("textures did not load: reload the page")).toBeAttached();
});

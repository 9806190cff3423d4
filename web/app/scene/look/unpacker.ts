// A worker that fetches a pack and turns it into a few batches, so that the game's thread has only to upload them.

import { Arrays } from "./arrays";
import { split } from "./chunks";
import { Glb, item, type Material, type Part, type Primitive } from "./glb";
import { type Batch, FLAGS, FLOATS, type Pack, type Pass, SHORTS } from "./pack";

const GAMMA = 2.2;
/** The map is cut into at most twice this many chunks, and none is cut that has this few triangles. */
const CHUNKS = 32;
const MIN_TRIANGLES = 2048;
const MAX_TRIES = 20;
const RETRY_MS = 3000;

interface Source {
  primitive: Primitive;
  material: Material;
  /** Its texture's layer, its second's under its flags, its pose and its switch. */
  facts: number[];
}

function passOf({ alphaMode, extras }: Material): Pass {
  if (extras.blend === "sky") return "hole";
  return alphaMode === "BLEND" ? "blended" : alphaMode === "MASK" ? "masked" : "opaque";
}

function flagsOf({ extras }: Material): number {
  const blend = extras.blend === "water" ? FLAGS.water : extras.blend === "additive" ? FLAGS.additive : 0;
  return blend | (extras.pattern ? FLAGS.pattern : extras.second === null ? 0 : FLAGS.blended);
}

function merge(glb: Glb, sources: Source[]): Pick<Batch, "floats" | "shorts" | "indices"> {
  const total = (count: (source: Source) => number) =>
    sources.reduce((sum, source) => sum + count(source), 0);
  const count = total((it) => glb.numbers(it.primitive.attributes.POSITION).length / 3);
  const indices = new Uint32Array(
    total((it) => glb.numbers(it.primitive.indices).length * (it.material.doubleSided ? 2 : 1)),
  );
  const [floats, shorts] = [new Float32Array(FLOATS * count), new Uint16Array(SHORTS.count * count)];
  let [vertex, index] = [0, 0];
  for (const { primitive, material, facts } of sources) {
    const { POSITION, TEXCOORD_0, TEXCOORD_1, COLOR_0 } = primitive.attributes;
    const corners = glb.numbers(primitive.indices);
    for (const corner of corners) indices[index++] = vertex + corner;
    if (material.doubleSided) for (const corner of corners.toReversed()) indices[index++] = vertex + corner;

    const [places, uvs, lights] = [glb.numbers(POSITION), glb.numbers(TEXCOORD_0), glb.numbers(TEXCOORD_1)];
    const colours = COLOR_0 === undefined ? undefined : glb.numbers(COLOR_0);
    const tint = material.pbrMetallicRoughness.baseColorFactor;
    for (let at = 0; 3 * at < places.length; at++, vertex++) {
      const float = FLOATS * vertex;
      const short = SHORTS.count * vertex;
      // From Y up to Z up.
      floats[float] = places[3 * at] ?? 0;
      floats[float + 1] = -(places[3 * at + 2] ?? 0);
      floats[float + 2] = places[3 * at + 1] ?? 0;
      for (let axis = 0; axis < 2; axis++) {
        floats[float + 3 + axis] = uvs[2 * at + axis] ?? 0;
        shorts[short + axis] = lights[2 * at + axis] ?? 0;
      }
      for (let channel = 0; channel < 4; channel++) {
        const linear = ((tint[channel] ?? 1) * (colours?.[4 * at + channel] ?? 65535)) / 65535;
        shorts[short + SHORTS.colour + channel] = 65535 * (channel < 3 ? linear ** (1 / GAMMA) : linear);
      }
      shorts.set(facts, short + SHORTS.facts);
    }
  }
  return { floats, shorts, indices };
}

async function unpack(glb: Glb): Promise<Pack> {
  const { nodes, meshes, materials, scenes } = glb.json;
  const arrays = new Arrays(glb);
  const groups = new Map<
    string,
    Pick<Batch, "layer" | "pass" | "array"> & { moves: boolean; sources: Source[] }
  >();
  const add = ({ layer, switch: owner = 0, brush }: Part, primitive: Primitive) => {
    const material = item(materials, primitive.material);
    const texture = material.pbrMetallicRoughness.baseColorTexture?.index;
    const [array, [first = 0, second = 0]] = arrays.place([texture, material.extras.second ?? texture]);
    const kind = { layer, pass: passOf(material), array, moves: typeof brush === "number" };
    const group = groups.get(JSON.stringify(kind)) ?? { ...kind, sources: [] };
    group.sources.push({
      primitive,
      material,
      facts: [first, second | flagsOf(material), (brush ?? -1) + 1, owner],
    });
    groups.set(JSON.stringify(kind), group);
  };
  for (const { mesh, extras } of nodes)
    for (const primitive of item(meshes, mesh).primitives) add(extras, primitive);

  const merged = [...groups.values()].map(({ sources, ...kind }) => ({ ...kind, ...merge(glb, sources) }));
  const most = Math.max(MIN_TRIANGLES, merged.reduce((sum, it) => sum + it.indices.length / 3, 0) / CHUNKS);
  const batches = merged.map(({ moves, ...batch }) => ({
    ...batch,
    chunks:
      moves || batch.layer !== "world"
        ? [{ start: 0, count: batch.indices.length }]
        : split(batch.floats, batch.indices, most),
  }));
  const { fog, backdrop_fog: backdropFog } = item(scenes, 0).extras;
  return { batches, arrays: await arrays.decode(), fog, backdropFog };
}

/** The game outlasts a lost connection or a restart, and so must this. */
async function download(url: string): Promise<ArrayBuffer> {
  for (let tries = 1; ; tries++) {
    let isFinal = tries === MAX_TRIES;
    try {
      const response = await fetch(url, { priority: "low" });
      if (response.ok) return await response.arrayBuffer();
      isFinal ||= response.status !== 429 && response.status < 500;
      throw new Error(response.status < 500 ? await response.text() : `status ${response.status}`);
    } catch (error) {
      if (isFinal) throw error;
    }
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

addEventListener("message", ({ data: url }: MessageEvent<string>) => {
  download(url)
    .then((file) => unpack(new Glb(file)))
    .then((pack) => {
      const buffers = pack.batches.flatMap((it) => [it.floats.buffer, it.shorts.buffer, it.indices.buffer]);
      const bitmaps = pack.arrays.flatMap(({ pieces }) => pieces.map(({ bitmap }) => bitmap));
      postMessage(pack, { transfer: [...buffers, ...bitmaps] });
    })
    .catch((error: unknown) => postMessage(error instanceof Error ? error.message : String(error)));
});

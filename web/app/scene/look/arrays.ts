import { type Glb, item } from "./glb";
import type { Piece, TextureArray } from "./pack";

const MIN_SIDE = 64;
/** The least that WebGL 2 allows. */
const MAX_LAYERS = 256;
const PIECE_TEXELS = 1 << 20;
const AS_STORED = { premultiplyAlpha: "none", colorSpaceConversion: "none" } as const;

/** Sorts textures into arrays of squares, so that many materials take one draw call. `undefined` is plain white. */
export class Arrays {
  private readonly arrays: { side: number; images: (number | undefined)[] }[] = [];

  constructor(private readonly glb: Glb) {}

  /** Gives their one array, and the layer of each. */
  place(images: (number | undefined)[]): [number, number[]] {
    const sides = images.flatMap((it) =>
      it === undefined ? [] : item(this.glb.json.images, it).extras.size,
    );
    const side = 2 ** Math.ceil(Math.log2(Math.max(MIN_SIDE, ...sides)));
    const fits = (held: (number | undefined)[]) =>
      held.length + images.filter((image) => !held.includes(image)).length <= MAX_LAYERS;
    let index = this.arrays.findIndex((array) => array.side === side && fits(array.images));
    if (index < 0) index = this.arrays.push({ side, images: [] }) - 1;
    const held = item(this.arrays, index).images;
    return [
      1 + index,
      images.map((image) => (held.includes(image) ? held.indexOf(image) : held.push(image) - 1)),
    ];
  }

  /** With the lightmap first. One picture at a time, which leaves the game its cores. */
  async decode(): Promise<TextureArray[]> {
    const decoded = [await this.lightmap()];
    for (const { side, images } of this.arrays) {
      const pieces: Piece[] = [];
      for (const image of images) {
        const source =
          image === undefined ? new ImageData(new Uint8ClampedArray(4).fill(255), 1) : this.glb.image(image);
        const options = {
          ...AS_STORED,
          resizeWidth: side,
          resizeHeight: side,
          resizeQuality: "high",
        } as const;
        pieces.push({ layer: pieces.length, top: 0, bitmap: await createImageBitmap(source, options) });
      }
      decoded.push({ width: side, height: side, layers: images.length, pieces });
    }
    return decoded;
  }

  private async lightmap(): Promise<TextureArray> {
    const whole = await createImageBitmap(this.glb.image(0), AS_STORED);
    const { width, height } = whole;
    const pieces: Piece[] = [];
    for (let top = 0, rows = Math.ceil(PIECE_TEXELS / width); top < height; top += rows) {
      const bitmap = await createImageBitmap(whole, 0, top, width, Math.min(rows, height - top), AS_STORED);
      pieces.push({ layer: 0, top, bitmap });
    }
    whole.close();
    return { width, height, layers: 1, pieces };
  }
}

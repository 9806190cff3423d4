// What the unpacker hands to the page.

import type { Vec3 } from "../../core/messages";

/** Of a vertex: its position and place in its texture; its place in the lightmap, colour and facts. */
export const FLOATS = 5;
export const SHORTS = { count: 10, colour: 2, facts: 6 } as const;
/** In the bits of a vertex's second fact, over the layer of its second texture. `look.vert` has the same numbers. */
export const FLAGS = { blended: 1 << 8, pattern: 1 << 9, water: 1 << 10, additive: 1 << 11 } as const;

export type Layer = "sky" | "backdrop" | "world";
/** `hole` draws nothing, and hides what lies behind the sky. */
export type Pass = "hole" | "opaque" | "masked" | "blended";

export interface Fog {
  colour: Vec3;
  /** Start, end and greatest density. */
  range: Vec3;
}

/** A run of a batch's indices, and the ball around it. One that moves has none. */
export interface Chunk {
  start: number;
  count: number;
  ball?: { centre: Vec3; radius: number };
}

/** Triangles that are drawn with one program and one array of textures. */
export interface Batch {
  layer: Layer;
  pass: Pass;
  array: number;
  floats: Float32Array<ArrayBuffer>;
  shorts: Uint16Array<ArrayBuffer>;
  indices: Uint32Array<ArrayBuffer>;
  chunks: Chunk[];
}

/** Small enough to reach the graphics card without a hitch. */
export interface Piece {
  layer: number;
  top: number;
  bitmap: ImageBitmap;
}

export interface TextureArray {
  width: number;
  height: number;
  layers: number;
  pieces: Piece[];
}

export interface Pack {
  batches: Batch[];
  /** The first is the lightmap. */
  arrays: TextureArray[];
  fog: Fog | null;
  backdropFog: Fog | null;
}

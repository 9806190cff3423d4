// As much of binary glTF as the server's packs use. See docs/appearance.md.

import type { Fog, Layer } from "./pack";

const VERSION = 1;
const FLOAT = 5126;
const UNSIGNED_SHORT = 5123;

export interface Primitive {
  attributes: { POSITION: number; TEXCOORD_0: number; TEXCOORD_1: number; COLOR_0?: number };
  indices: number;
  material: number;
}

export interface Material {
  alphaMode: "OPAQUE" | "MASK" | "BLEND";
  doubleSided: boolean;
  pbrMetallicRoughness: { baseColorFactor: number[]; baseColorTexture?: { index: number } };
  extras: { blend: "additive" | "water" | "sky" | null; pattern: boolean; second: number | null };
}

export interface Part {
  layer: Layer;
  switch?: number;
  brush?: number | null;
}

interface Document {
  scenes: { extras: { version: number; fog: Fog | null; backdrop_fog: Fog | null } }[];
  nodes: { mesh: number; extras: Part }[];
  meshes: { primitives: Primitive[] }[];
  materials: Material[];
  images: { bufferView: number; mimeType: string; extras: { size: [number, number] } }[];
  accessors: { bufferView: number; componentType: number }[];
  bufferViews: { byteOffset: number; byteLength: number }[];
}

export function item<T>(list: readonly T[], index: number): T {
  const found = list[index];
  if (found === undefined) throw new Error("The pack is damaged.");
  return found;
}

export class Glb {
  readonly json: Document;
  private readonly dataStart: number;

  constructor(private readonly file: ArrayBuffer) {
    const length = new DataView(file).getUint32(12, true);
    this.json = JSON.parse(new TextDecoder().decode(new Uint8Array(file, 20, length))) as Document;
    this.dataStart = 28 + length;
    if (item(this.json.scenes, 0).extras.version !== VERSION)
      throw new Error("The pack is of another version.");
  }

  private bytes(view: number): Uint8Array<ArrayBuffer> {
    const { byteOffset, byteLength } = item(this.json.bufferViews, view);
    return new Uint8Array(this.file, this.dataStart + byteOffset, byteLength);
  }

  numbers(accessor: number): Float32Array | Uint16Array | Uint32Array {
    const { bufferView, componentType } = item(this.json.accessors, accessor);
    const { byteOffset, length } = this.bytes(bufferView);
    const Kind =
      componentType === FLOAT ? Float32Array : componentType === UNSIGNED_SHORT ? Uint16Array : Uint32Array;
    return new Kind(this.file, byteOffset, length / Kind.BYTES_PER_ELEMENT);
  }

  image(index: number): Blob {
    const { bufferView, mimeType } = item(this.json.images, index);
    return new Blob([this.bytes(bufferView)], { type: mimeType });
  }
}

/** The exports of `src/abi.rs`. */
export interface Abi {
  memory: WebAssembly.Memory;
  reserve(bytes: number): number;
  brush_poses(): number;
  readout(): number;
  advance(now: number): number;
  frame(now: number, showsOthers: number): number;
  look(right: number, down: number, sensitivity: number): void;
  call(jsonBytes: number): number;
}

export type Bytes = Uint8Array<ArrayBuffer>;

/** Sends one request, and gives the reply's value and its other parts. */
export function exchange(
  abi: Abi,
  request: string,
  bytes: Uint8Array = new Uint8Array(),
): [unknown, ...Bytes[]] {
  const json = new TextEncoder().encode(request);
  const start = abi.reserve(json.length + bytes.length) >>> 0;
  new Uint8Array(abi.memory.buffer).set(json, start);
  new Uint8Array(abi.memory.buffer).set(bytes, start + json.length);
  let at = abi.call(json.length) >>> 0;
  const memory = new DataView(abi.memory.buffer);
  const parts: Bytes[] = [];
  for (let size; (size = memory.getUint32(at, true)) !== 0xffffffff; at += 4 + size) {
    parts.push(new Uint8Array(memory.buffer, at + 4, size).slice());
  }
  return [JSON.parse(new TextDecoder().decode(parts[0])), ...parts.slice(1)];
}

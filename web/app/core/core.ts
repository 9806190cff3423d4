import { type Abi, type Bytes, exchange } from "./abi";
import type { AnswerTo, ArgumentOf, RequestName } from "./messages";

/** The Rust client core. */
export class Core {
  private poses = new Float32Array();

  private constructor(private readonly abi: Abi) {}

  static async load(): Promise<Core> {
    const { instance } = await WebAssembly.instantiateStreaming(fetch("core.wasm"));
    return new Core(instance.exports as unknown as Abi);
  }

  /** Twelve floats for each, in the core's own memory. They are good until the next request. */
  brushPoses(count: number): Float32Array {
    const start = this.abi.brush_poses() >>> 0;
    // A view is emptied when the memory grows.
    if (this.poses.byteOffset !== start || this.poses.length !== 12 * count)
      this.poses = new Float32Array(this.abi.memory.buffer, start, 12 * count);
    return this.poses;
  }

  ask<Name extends RequestName>(name: Name, argument: ArgumentOf<Name>, bytes?: Uint8Array) {
    const [value, ...parts] = exchange(this.abi, JSON.stringify({ [name]: argument }), bytes);
    const answer = (value ?? {}) as Partial<Record<Name, AnswerTo<Name>>> & { error?: string };
    if (answer.error !== undefined) throw new Error(`The core cannot read ${name}: ${answer.error}`);
    return [answer[name] ?? null, ...parts] as [AnswerTo<Name>, ...Bytes[]];
  }
}

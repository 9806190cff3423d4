import { type Abi, type Bytes, exchange } from "./abi";
import { Frame } from "./frame";
import { READOUT_LENGTH, Slot } from "./generated";
import type { AnswerTo, ArgumentOf, RequestName } from "./messages";

/** The Rust client core. */
export class Core {
  private poses = new Float32Array();
  private readonly shown = new Frame();
  private detailsVersion = 0;

  private constructor(private readonly abi: Abi) {}

  static async load(): Promise<Core> {
    const { instance } = await WebAssembly.instantiateStreaming(fetch("core.wasm"));
    return new Core(instance.exports as unknown as Abi);
  }

  /** Runs the ticks that are due. Gives whether there is anything to collect. */
  advance(now: number): boolean {
    return this.abi.advance(now) !== 0;
  }

  /** In mouse counts. */
  look(right: number, down: number, sensitivity: number): void {
    this.abi.look(right, down, sensitivity);
  }

  /** Always the same object, or `null` while there is nothing to draw. */
  frame(now: number, showsOthers: boolean): Frame | null {
    if (!this.abi.frame(now, showsOthers ? 1 : 0)) return null;
    const version = this.current().count(Slot.DetailsVersion);
    const details = version === this.detailsVersion ? null : this.ask("details", {})[0];
    this.detailsVersion = version;
    this.current().read(details);
    return this.shown;
  }

  /** A view is emptied when the memory grows, which any call may make it do. */
  private current(): Frame {
    if (this.shown.floats.length === 0)
      this.shown.floats = new Float32Array(this.abi.memory.buffer, this.abi.readout() >>> 0, READOUT_LENGTH);
    return this.shown;
  }

  /** Twelve floats for each, in the core's own memory. They are good until the next request. */
  brushPoses(count: number): Float32Array {
    const start = this.abi.brush_poses() >>> 0;
    if (this.poses.byteOffset !== start || this.poses.length !== 12 * count)
      this.poses = new Float32Array(this.abi.memory.buffer, start, 12 * count);
    return this.poses;
  }

  ask<Name extends RequestName>(name: Name, argument: ArgumentOf<Name>, bytes?: Uint8Array) {
    const [value, ...parts] = exchange(this.abi, JSON.stringify({ [name]: argument }), bytes);
    this.current();
    const answer = (value ?? {}) as Partial<Record<Name, AnswerTo<Name>>> & { error?: string };
    if (answer.error !== undefined) throw new Error(`The core cannot read ${name}: ${answer.error}`);
    return [answer[name] ?? null, ...parts] as [AnswerTo<Name>, ...Bytes[]];
  }
}

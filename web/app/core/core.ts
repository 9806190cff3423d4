import { type Abi, type Bytes, exchange } from "./abi";
import type { Requests } from "./messages";

/** The Rust client core. */
export class Core {
  private constructor(private readonly abi: Abi) {}

  static async load(): Promise<Core> {
    const { instance } = await WebAssembly.instantiateStreaming(fetch("core.wasm"));
    return new Core(instance.exports as unknown as Abi);
  }

  ask<Name extends keyof Requests>(name: Name, argument: Requests[Name][0], bytes?: Uint8Array) {
    const reply = exchange(this.abi, JSON.stringify({ [name]: argument }), bytes);
    const value = reply[0];
    if (value instanceof Object && "error" in value && typeof value.error === "string") {
      throw new Error(`The core cannot read ${name}: ${value.error}`);
    }
    return reply as [Requests[Name][1], ...Bytes[]];
  }
}

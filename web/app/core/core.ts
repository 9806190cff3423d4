import { type Abi, type Bytes, exchange } from "./abi";
import type { AnswerTo, ArgumentOf, RequestName } from "./messages";

/** The Rust client core. */
export class Core {
  private constructor(private readonly abi: Abi) {}

  static async load(): Promise<Core> {
    const { instance } = await WebAssembly.instantiateStreaming(fetch("core.wasm"));
    return new Core(instance.exports as unknown as Abi);
  }

  ask<Name extends RequestName>(name: Name, argument: ArgumentOf<Name>, bytes?: Uint8Array) {
    const [value, ...parts] = exchange(this.abi, JSON.stringify({ [name]: argument }), bytes);
    const answer = (value ?? {}) as Partial<Record<Name, AnswerTo<Name>>> & { error?: string };
    if (answer.error !== undefined) throw new Error(`The core cannot read ${name}: ${answer.error}`);
    return [answer[name] ?? null, ...parts] as [AnswerTo<Name>, ...Bytes[]];
  }
}

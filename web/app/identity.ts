import { fromHex } from "./format";
import { readStored, writeStored } from "./storage";
import { nameProblem } from "./text-limits";

// Without the prefix, a secret key could not be told from a public one.
const KEY = /^surfd-key-1:([0-9a-f]{64})$/im;

export interface Identity {
  /** In hex. */
  key: string;
  name?: string;
}

const encode = ({ key, name }: Identity) => `surfd-key-1:${key}\n${name ? `name:${name}\n` : ""}`;

export function parseIdentity(text: string): Identity | undefined {
  const lines = text.split(/[\r\n]+/).map((line) => line.trim());
  const key = KEY.exec(lines.join("\n"))?.[1]?.toLowerCase();
  const name =
    lines
      .find((line) => line.startsWith("name:"))
      ?.slice("name:".length)
      .trim() ?? "";
  return key === undefined ? undefined : { key, name: nameProblem(name) ? undefined : name };
}

/** The player's secret key in hex, made on the first visit. */
export function secretKey(): string {
  const kept = parseIdentity(readStored("key") ?? "");
  if (kept) return kept.key;
  const key = Array.from(crypto.getRandomValues(new Uint8Array(32)), (byte) =>
    byte.toString(16).padStart(2, "0"),
  ).join("");
  writeStored("key", encode({ key }).trim());
  return key;
}

export const secretKeyBytes = () => fromHex(secretKey());

export const exportIdentity = (name: string) => encode({ key: secretKey(), name });

/** The one that the last import replaced. */
export const previousIdentity = () => parseIdentity(readStored("key.previous") ?? "");

/** Keeps the present key, with `presentName`, as the previous one. */
export function replaceKey(key: string, presentName: string): void {
  if (key !== secretKey()) writeStored("key.previous", exportIdentity(presentName));
  writeStored("key", encode({ key }).trim());
}

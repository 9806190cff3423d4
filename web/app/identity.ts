import { readStored, writeStored } from "./storage";

const KEY = /^(?:surfd-key-1:)?([0-9a-f]{64})$/;

/** The player's secret key in hex, made on the first visit. */
export function secretKey(): string {
  const kept = KEY.exec(readStored("key") ?? "")?.[1];
  if (kept) return kept;
  const made = Array.from(crypto.getRandomValues(new Uint8Array(32)), (byte) =>
    byte.toString(16).padStart(2, "0"),
  ).join("");
  importKey(made);
  return made;
}

export function exportKey(): string {
  return `surfd-key-1:${secretKey()}\n`;
}

/** Gives whether the text was a key. */
export function importKey(text: string): boolean {
  const key = KEY.exec(text.trim().toLowerCase())?.[1];
  if (key) writeStored("key", `surfd-key-1:${key}`);
  return key !== undefined;
}

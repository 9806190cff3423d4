// The server's limits are in bytes of UTF-8, which a field's maxLength does not count.

export const MAX_NAME_BYTES = 64;
/** For a line of chat, a command and a password. */
export const MAX_LINE_BYTES = 256;

const INVISIBLE = /^[\s\p{Cc}\p{Cf}\p{M}\p{Default_Ignorable_Code_Point}\u2800\ufffc\u{1d159}]*$/u;

/** Why `text` cannot be sent whole, or "" if it can. */
export function lengthProblem(text: string, maxBytes: number): string {
  const encoder = new TextEncoder();
  const { read } = encoder.encodeInto(text, new Uint8Array(maxBytes));
  const excess = Array.from(text.slice(read)).length;
  return excess === 0 ? "" : `Too long by ${excess} ${excess === 1 ? "character" : "characters"}.`;
}

export function nameProblem(name: string): string {
  if (INVISIBLE.test(name)) return "A name needs a character that can be seen.";
  return lengthProblem(name, MAX_NAME_BYTES);
}

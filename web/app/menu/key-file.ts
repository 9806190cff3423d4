import { button, el, input, saveFile } from "../dom";
import {
  exportIdentity,
  type Identity,
  parseIdentity,
  previousIdentity,
  replaceKey,
  secretKey,
} from "../identity";
import { change, settings } from "../settings";

const MAX_FILE_BYTES = 1024;
const NOT_A_KEY = "That file holds no surfd key. Yours is unchanged.";
const PUBLIC_KEY =
  "That looks like a public key, as !key shows, and nobody can play with one. Import a file that Export key saved. Yours is unchanged.";

/** An editor may have saved it as UTF-16. ASCII then has a zero in every other byte. */
async function readText(file: File): Promise<string> {
  const bytes = new Uint8Array(await file.slice(0, MAX_FILE_BYTES).arrayBuffer());
  const encoding = bytes[3] === 0 ? "utf-16le" : bytes[2] === 0 ? "utf-16be" : "utf-8";
  return new TextDecoder(encoding).decode(bytes);
}

function adopt({ key, name }: Identity): void {
  const question = `Play with ${name ? `the key of ${name}` : "that key"} in place of this browser's?`;
  const previous = previousIdentity();
  const isLost = previous && previous.key !== key && key !== secretKey();
  const warning = ` Only one earlier key is kept, so that of ${previous?.name ?? "before"} will be forgotten.`;
  if (!confirm(isLost ? question + warning : question)) return;
  replaceKey(key, settings.name);
  if (name) change({ name });
  location.reload();
}

function save(): void {
  const label = `${settings.name}-${location.hostname}`.replace(/[^\p{L}\p{N}.]+/gu, "-");
  saveFile(`surfd-key-${label}.txt`, exportIdentity(settings.name));
}

/** Exporting and importing the player's key. */
export function keyFileControls(): HTMLElement[] {
  const problem = Object.assign(el("p", "behind"), { role: "status" });
  const picker = input({ type: "file", hidden: true });
  picker.onchange = async () => {
    const file = picker.files?.[0];
    if (!file) return;
    const text = await readText(file).catch(() => "");
    picker.value = "";
    const identity = parseIdentity(text);
    problem.textContent = identity ? "" : /\b[0-9a-f]{64}\b/i.test(text) ? PUBLIC_KEY : NOT_A_KEY;
    if (identity) adopt(identity);
  };
  const previous = previousIdentity();
  const actions = [
    button("Export key", save),
    button("Import key", () => picker.click()),
    ...(previous ? [button("Go back to the previous key", () => adopt(previous))] : []),
  ];
  const about = "Your times belong to a key that this browser keeps. Whoever has the file can play as you.";
  return [el("p", "muted", about), el("div", "row", ...actions, picker), problem];
}

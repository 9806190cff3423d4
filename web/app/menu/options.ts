import type { Lag } from "../core/messages";
import { button, el, input, saveFile } from "../dom";
import { exportKey, importKey } from "../identity";
import { change, RANGES, settings, type Switch } from "../settings";
import { checkbox, slider } from "./controls";

const MAX_KEY_FILE_BYTES = 1024;

const number = (label: string, name: keyof typeof RANGES, step: number) =>
  slider(label, settings[name], RANGES[name], step, (value) => change({ [name]: value }));
const flag = (label: string, name: Switch) => checkbox(label, settings[name], (on) => change({ [name]: on }));

function keyControls(): HTMLElement[] {
  const result = el(
    "p",
    "muted",
    "Your times belong to a key that this browser keeps. Whoever has the file can play as you.",
  );
  const file = input({ type: "file", hidden: true });
  file.onchange = async () => {
    const bytes = new Uint8Array((await file.files?.[0]?.slice(0, MAX_KEY_FILE_BYTES).arrayBuffer()) ?? []);
    // A key is ASCII, so this reads it in whatever encoding an editor saved it.
    const text = String.fromCharCode(...bytes.filter((byte) => byte > 0 && byte < 128));
    file.value = "";
    if (!confirm("Replace this browser's key? Export it first if it has times that you want to keep."))
      return;
    if (importKey(text)) location.reload();
    else result.textContent = "That file holds no surfd key. Yours is unchanged.";
  };
  const actions = [
    button("Export key", () => saveFile("surfd-key.txt", exportKey())),
    button("Import key", () => file.click()),
  ];
  return [result, el("div", "row", ...actions, file)];
}

export function optionsPage(): HTMLElement[] {
  return [
    el("h3", "", "Mouse and view"),
    number("Sensitivity", "sensitivity", 0.05),
    number("Field of view", "fov", 1),
    number("Resolution, %", "resolution", 5),
    el("div", "row", flag("Invert mouse", "invertMouse")),
    el("h3", "", "Show"),
    el(
      "div",
      "row",
      flag("Other players", "others"),
      flag("Zones", "zones"),
      flag("Keys pressed", "keys"),
      flag("Jump statistics", "jumpStats"),
    ),
    el("h3", "", "Your key"),
    ...keyControls(),
  ];
}

/** Added lag is not remembered, so that nobody is left with it by accident. */
export function netcodePage(lag: Lag, apply: () => void, saveScenario: () => void): HTMLElement[] {
  const added = (label: string, name: keyof Lag, max: number) =>
    slider(label, lag[name], [0, max], 1, (value) => {
      lag[name] = value;
      apply();
    });
  return [
    el("h3", "", "Make the connection worse"),
    el("p", "muted", "Your movement should feel just the same, and prediction error should stay at 0."),
    added("Added ping, ms", "ping_ms", 600),
    added("Jitter, ms", "jitter_ms", 100),
    added("Loss, %", "loss_percent", 50),
    el("h3", "", "Look inside"),
    el("div", "row", flag("Net graph", "netGraph"), flag("Debug view", "debug")),
    el("h3", "", "Report a movement bug"),
    el("p", "muted", "The file holds the map and your input, and surfd simulate plays it back exactly."),
    el("div", "row", button("Save the last 10 s", saveScenario)),
  ];
}

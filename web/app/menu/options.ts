import type { Lag } from "../core/messages";
import { button, el, field } from "../dom";
import { change, GHOSTS, RANGES, settings, type Switch } from "../settings";
import { checkbox, choice, slider } from "./controls";
import { keyFileControls } from "./key-file";

const number = (label: string, name: keyof typeof RANGES, step: number) =>
  slider(label, settings[name], RANGES[name], step, (value) => change({ [name]: value }));
const flag = (label: string, name: Switch) => checkbox(label, settings[name], (on) => change({ [name]: on }));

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
    el("h3", "", "Map"),
    el(
      "div",
      "row",
      flag("Textures and light", "textures"),
      flag("Mark ramps", "ramps"),
      flag("Mark triggers", "triggers"),
      flag("Mark invisible walls", "clips"),
    ),
    el("h3", "", "Practice and sound"),
    field(
      "Ghost",
      choice("Ghost", Object.entries(GHOSTS), settings.ghost, (ghost) => change({ ghost })),
    ),
    el("div", "row", flag("Strafe feedback", "strafes")),
    number("Volume, %", "volume", 5),
    el("h3", "", "Your key"),
    ...keyFileControls(),
  ];
}

/** Added lag is not remembered, so that nobody is left with it by accident. */
export function netcodePage(
  lag: Lag,
  apply: () => void,
  saveScenario: () => void,
  saveTrace: () => void,
): HTMLElement[] {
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
    el(
      "p",
      "muted",
      "While it is on, the net graph keeps ten minutes of your link's delays and losses, for surfd lag --trace.",
    ),
    el("div", "row", button("Save the link's trace", saveTrace)),
    el("h3", "", "Report a movement bug"),
    el("p", "muted", "The file holds the map and your input, and surfd simulate plays it back exactly."),
    el("div", "row", button("Save the last 10 s", saveScenario)),
  ];
}

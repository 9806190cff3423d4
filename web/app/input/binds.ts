import type { Control } from "../core/messages";

export const CONTROLS = {
  forward: "Forward",
  back: "Back",
  left: "Left",
  right: "Right",
  jump: "Jump",
  duck: "Duck",
  use: "Use",
  turn_left: "Turn left",
  turn_right: "Turn right",
} satisfies Record<Control, string>;

/** What the page itself does. */
export const SHORTCUTS = {
  chat: "Chat",
  command: "Type a command",
  scores: "Scoreboard",
  boards: "Leaderboards",
  others: "Hide players",
  netGraph: "Net graph",
  debug: "Debug view",
  scenario: "Save the last 10 s",
};
export type Shortcut = keyof typeof SHORTCUTS;

/** Any other command can be bound too. */
export const COMMANDS = {
  "!restart": "Restart",
  "!back": "Restart the stage",
  "!checkpoint": "Set a checkpoint",
  "!teleport": "Go to the checkpoint",
  "!undo": "Undo a teleport",
  "!saveloc": "Save a location",
  "!loadloc": "Load the location",
  "!pause": "Pause",
  "!noclip": "Noclip",
};

/** From a key's code, `Mouse0`, `WheelUp` or `WheelDown` to a control, a shortcut or a `!command`. */
export type Binds = Record<string, string>;

export const DEFAULT_BINDS: Readonly<Binds> = {
  KeyW: "forward",
  KeyS: "back",
  KeyA: "left",
  KeyD: "right",
  Space: "jump",
  WheelDown: "jump",
  WheelUp: "jump",
  ShiftLeft: "duck",
  KeyC: "duck",
  KeyE: "use",
  Mouse0: "turn_left",
  Mouse2: "turn_right",
  KeyR: "!restart",
  KeyT: "!back",
  KeyQ: "!checkpoint",
  KeyF: "!teleport",
  KeyZ: "!undo",
  KeyX: "!saveloc",
  KeyV: "!loadloc",
  KeyP: "!pause",
  KeyN: "!noclip",
  KeyY: "chat",
  Enter: "chat",
  Slash: "command",
  Tab: "scores",
  KeyL: "boards",
  KeyH: "others",
  KeyG: "netGraph",
  KeyB: "debug",
  F8: "scenario",
};

export const isControl = (action: string): action is Control => Object.hasOwn(CONTROLS, action);
export const isShortcut = (action: string): action is Shortcut => Object.hasOwn(SHORTCUTS, action);
export const wheelCode = (event: WheelEvent) =>
  (event.deltaY || event.deltaX) < 0 ? "WheelUp" : "WheelDown";

export function readBinds(kept: unknown): Binds | undefined {
  if (!(kept instanceof Object)) return undefined;
  return Object.fromEntries(
    Object.entries(kept).filter((bind): bind is [string, string] => typeof bind[1] === "string"),
  );
}

export function keysOf(binds: Binds, action: string): string[] {
  return Object.keys(binds).filter((code) => binds[code] === action);
}

export function keyName(code: string): string {
  const mouse = ["Left click", "Middle click", "Right click", "Mouse 4", "Mouse 5"][
    Number(/^Mouse(\d)$/.exec(code)?.[1])
  ];
  return mouse ?? code.replace(/^(Key|Digit)/, "").replace(/([a-z])([A-Z\d])/g, "$1 $2");
}

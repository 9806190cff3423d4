// What passes between the page and the core. `src/request.rs` explains each request.

export type Vec3 = [number, number, number];
export type Control =
  "forward" | "back" | "left" | "right" | "jump" | "duck" | "use" | "turn_left" | "turn_right";
type Nothing = Record<string, never>;

export interface Lag {
  ping_ms: number;
  jitter_ms: number;
  loss_percent: number;
}

/** Each request's argument, and its reply. */
export interface Requests {
  connect: [{ name: string; password: string; key: number[]; server: number[] }, null];
  control: [{ now: number }, null];
  datagram: [{ now: number }, null];
  map: [{ first: boolean; last: boolean }, boolean];
  closed: [Nothing, null];
  advance: [{ now: number }, UiEvent[] | null];
  frame: [{ now: number; others: boolean; debug: boolean }, Frame | null];
  scenery: [Nothing, null];
  wireframe: [Nothing, null];
  hold: [{ control: Control; down: boolean }, null];
  look: [{ right: number; down: number; sensitivity: number }, null];
  perform: [{ command: string }, null];
  say: [{ text: string }, null];
  lag: [Lag, null];
  ping: [{ ms: number }, null];
  measure: [Nothing, NetStats | null];
  scenario: [Nothing, null];
}

export interface Frame {
  eyes: Vec3;
  yaw: number;
  pitch: number;
  roll: number;
  speed: number;
  buttons: number;
  run: Run;
  underwater: boolean;
  hands: [Vec3, Vec3] | null;
  open: number[];
  others: Avatar[];
  silent: boolean;
}

export interface Run {
  seconds: number | null;
  paused: boolean;
  counts: boolean;
  track: number;
  stage: number;
  stages: number;
  teleports: number;
}

export interface Avatar {
  slot: number;
  feet: Vec3;
  height: number;
  yaw: number;
  bot: boolean;
  name: string | null;
}

export interface NetStats {
  received: number;
  lost: number;
  age_ms: number;
  error: number;
  loss_percent: number;
  max_error: number;
  compared: number;
  corrections: number;
  desyncs: number;
  fills: number;
}

export interface Jump {
  type: string;
  distance: number;
  pre: number;
  max: number;
  height: number;
  strafes: number;
  sync: number;
  block: number | null;
  edge: number | null;
  tier: string | null;
  void: string | null;
}

export interface Split {
  place: string;
  seconds: number;
  to_own_best: number | null;
  to_record: number | null;
}

export type Recovery = "ask" | "reconnect" | "reload";

export type UiEvent =
  | { kind: "welcomed"; slot: number }
  | { kind: "downloading"; map: string; received: number; size: number }
  | { kind: "loaded"; map: string; tracks: number[] }
  | { kind: "spawned"; mode: string }
  | { kind: "chat"; name: string; admin: boolean; text: string }
  | { kind: "notice"; text: string }
  | { kind: "hint"; text: string; bad: boolean }
  | { kind: "started" }
  | ({ kind: "split" } & Split)
  | { kind: "finished"; seconds: number; ranked: boolean }
  | { kind: "stored"; saved: boolean }
  | { kind: "jump"; jump: Jump }
  | { kind: "switch"; name: string }
  | { kind: "watching"; name: string | null }
  | { kind: "vote"; choices: [string, number][]; seconds_left: number }
  | { kind: "failed"; text: string; recovery: Recovery };

// Generated from web/src by `UPDATE_TYPES=1 cargo test --workspace --lib typescript`. Do not edit.

/**
 * The value in a reply, under the name of the request that gives it.
 */
export type Answer = { "map": boolean } | { "running": boolean } | { "collect": Array<UiEvent> } | { "details": Details } | { "name": string } | { "visit": string } | { "scenery": number } | { "measure": NetStats } | { "practice": string } | { "public_key": string } | { "hash": string } | { "error": string };

/**
 * Something that is held.
 */
export type Control = "forward" | "back" | "left" | "right" | "jump" | "duck" | "use" | "turn_left" | "turn_right";

/**
 * The parts of a frame that are no numbers. They seldom change, and the page asks for them only then.
 */
export type Details = {
/**
 * Why the run does not count, or nothing.
 */
void: string,
/**
 * The owners of the solids that do not block this player now.
 */
open: Array<number>, zone_editor: ZonePanel | null, };

/**
 * What the page shows of [`JumpStats`].
 */
export type Jump = { kind: string, distance: number, pre: number, max: number, height: number, strafes: number, sync: number, block: number | null, edge: number | null, tier: string | null, void: string | null, };

export type Lag = {
/**
 * There and back.
 */
ping_ms: number,
/**
 * The most that a packet is early or late, each way.
 */
jitter_ms: number,
/**
 * Each way.
 */
loss_percent: number, };

export type NetStats = { received: number, lost: number, age_ms: number, error: number, loss_percent: number, max_error: number, compared: number, corrections: number, desyncs: number, fills: number, };

/**
 * Each that reads a file gives why it cannot, if so.
 */
export type PracticeRequest = { "ghost": number | null } | { "view": { path_bytes: number, seconds: number, mode: string, } } | { "viewer": ViewerControl } | { "lesson": Subject | null };

export type Recovery = "ask" | "reconnect" | "wait" | "reload";

/**
 * Times are milliseconds from any fixed moment.
 */
export type Request = { "connect": { name: string, password: string, key: Array<number>, server: Array<number>, } } | { "control": { now: number, } } | { "datagram": { now: number, } } | { "map": { first: boolean, last: boolean, } } | { "closed": Record<symbol, never> } | { "running": Record<symbol, never> } | { "collect": { now: number, } } | { "details": Record<symbol, never> } | { "name": { now: number, slot: number, } } | { "lines": { now: number, debug: boolean, } } | { "visit": Record<symbol, never> } | { "scenery": Record<symbol, never> } | { "clips": Record<symbol, never> } | { "wireframe": Record<symbol, never> } | { "hold": { control: Control, down: boolean, } } | { "perform": { command: string, } } | { "say": { text: string, } } | { "edit_zone": { now: number, edit: ZoneEdit, } } | { "practice": PracticeRequest } | { "public_key": Array<number> } | { "lag": Lag } | { "ping": { ms: number, } } | { "measure": Record<symbol, never> } | { "scenario": Record<symbol, never> };

export type Subject = "surf" | "kz";

export type UiEvent = { "kind": "welcomed", slot: number, } | { "kind": "downloading", map: string, received: number, size: number, } | { "kind": "loaded", map: string, hash: string, tracks: Array<number>, } | { "kind": "spawned", mode: string, style: string,
/**
 * A run from an earlier connection goes on.
 */
resumed: boolean,
/**
 * The map has a course.
 */
timed: boolean, start_button: boolean,
/**
 * A run may use checkpoints and still count.
 */
checkpoints: boolean, } | { "kind": "chat", name: string, admin: boolean, text: string, } | { "kind": "notice", text: string, } | { "kind": "hint", text: string, bad: boolean, } | { "kind": "run_left" } | { "kind": "split", place: string, seconds: number, to_own_best: number | null, to_record: number | null,
/**
 * Of the run on screen.
 */
current: boolean, } | { "kind": "finished", seconds: number, ranked: boolean, } | { "kind": "stored", saved: boolean, } | { "kind": "jump", jump: Jump, } | { "kind": "switch", name: string, } | { "kind": "watching", name: string | null, } | { "kind": "replay", id: number, } | { "kind": "vote", choices: Array<[string, number]>, seconds_left: number, } | { "kind": "room", name: string, } | { "kind": "failed", text: string, recovery: Recovery, };

export type ViewerControl = "pause" | "faster" | "slower" | "free_camera" | { "seek": number } | { "skip": number } | { "step": number };

export type ZoneEdit = "toggle" | "mark" | "undo" | "grow" | "shrink" | "next_kind" | "next_number" | "next_course" | "next_snap" | "save" | "delete";

/**
 * What the editor's panel shows.
 */
export type ZonePanel = { zone_kind: string,
/**
 * 0 for a kind that has none.
 */
number: number, track: number,
/**
 * `null` while it snaps to triggers.
 */
grid: number | null,
/**
 * 2 once there is a box.
 */
corners: number, size: [number, number, number] | null,
/**
 * What saves the box.
 */
command: string | null,
/**
 * The map has a zone of this name.
 */
exists: boolean, };

export const Slot = { EyesX: 0, EyesY: 1, EyesZ: 2, Yaw: 3, Pitch: 4, Roll: 5, Speed: 6, Buttons: 7, Underwater: 8, Silent: 9, DetailsVersion: 10, Seconds: 11, Paused: 12, Track: 13, Stage: 14, Stages: 15, Teleports: 16, Avatars: 17, Hands: 18, LinePoints: 19, AirSpeed: 20, Steps: 21, Jumps: 22, Landings: 23, Boardings: 24, Boosts: 25, Impact: 26, Gain: 27, Sync: 28, RunGain: 29, RunSync: 30, BoardLost: 31, BoardSpeed: 32, BoardDegrees: 33, RunLost: 34, Behind: 35, Faster: 36, Tick: 37, Progress: 38, Rate: 39, Playing: 40, FreeCamera: 41, Simulated: 42, LessonStep: 43, LessonProgress: 44, LessonMistake: 45, } as const;
export const LINE_POINTS = 96;
export const LINE_START = 46;
export const HANDS_START = 814;
export const AVATARS_START = 830;
export const READOUT_LENGTH = 2878;

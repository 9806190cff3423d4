// Generated from web/src by `UPDATE_TYPES=1 cargo test --workspace --lib typescript`. Do not edit.

/**
 * The value in a reply, under the name of the request that gives it.
 */
export type Answer = { "map": boolean } | { "running": boolean } | { "advance": Array<UiEvent> } | { "frame": Frame } | { "scenery": number } | { "measure": NetStats } | { "hash": string } | { "error": string };

export type Avatar = { slot: number, feet: [number, number, number], height: number, yaw: number, bot: boolean,
/**
 * Only of the nearest who are in sight.
 */
name: string | null, };

/**
 * Something that is held.
 */
export type Control = "forward" | "back" | "left" | "right" | "jump" | "duck" | "use" | "turn_left" | "turn_right";

/**
 * Angles are degrees, with pitch positive downward.
 */
export type Frame = { eyes: [number, number, number], yaw: number, pitch: number, roll: number,
/**
 * Level speed.
 */
speed: number, buttons: number, run: Run, underwater: boolean, hands: [[number, number, number], [number, number, number]] | null,
/**
 * The owners of the solids that do not block this player now.
 */
open: Array<number>, others: Array<Avatar>,
/**
 * The server has not been heard for a while.
 */
silent: boolean, zone_editor: ZonePanel | null, };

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

export type Recovery = "ask" | "reconnect" | "wait" | "reload";

/**
 * Times are milliseconds from any fixed moment.
 */
export type Request = { "connect": { name: string, password: string, key: Array<number>, server: Array<number>, } } | { "control": { now: number, } } | { "datagram": { now: number, } } | { "map": { first: boolean, last: boolean, } } | { "closed": Record<symbol, never> } | { "running": Record<symbol, never> } | { "advance": { now: number, } } | { "frame": { now: number, others: boolean, debug: boolean, } } | { "scenery": Record<symbol, never> } | { "wireframe": Record<symbol, never> } | { "hold": { control: Control, down: boolean, } } | { "look": { right: number, down: number, sensitivity: number, } } | { "perform": { command: string, } } | { "say": { text: string, } } | { "edit_zone": { now: number, edit: ZoneEdit, } } | { "lag": Lag } | { "ping": { ms: number, } } | { "measure": Record<symbol, never> } | { "scenario": Record<symbol, never> };

export type Run = { seconds: number | null, paused: boolean, counts: boolean,
/**
 * Why it does not count.
 */
void: string | null, track: number, stage: number,
/**
 * 0 where unknown.
 */
stages: number, teleports: number, };

export type UiEvent = { "kind": "welcomed", slot: number, } | { "kind": "downloading", map: string, received: number, size: number, } | { "kind": "loaded", map: string, tracks: Array<number>, } | { "kind": "spawned", mode: string,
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
current: boolean, } | { "kind": "finished", seconds: number, ranked: boolean, } | { "kind": "stored", saved: boolean, } | { "kind": "jump", jump: Jump, } | { "kind": "switch", name: string, } | { "kind": "watching", name: string | null, } | { "kind": "vote", choices: Array<[string, number]>, seconds_left: number, } | { "kind": "failed", text: string, recovery: Recovery, };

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

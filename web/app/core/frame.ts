import { type Details, Slot } from "./generated";
import type { Vec3 } from "./messages";

/** Of the run on screen, all but its time. A change makes a new one. */
export interface Run {
  running: boolean;
  paused: boolean;
  /** Why it does not count, or nothing. */
  void: string;
  track: number;
  stage: number;
  /** 0 where unknown. */
  stages: number;
  teleports: number;
}

/** What to draw. There is one, filled in place from the core's readout, so that a frame allocates nothing. */
export class Frame {
  /** In the core's own memory. `src/readout.rs` has the layout. */
  floats = new Float32Array();
  readonly eyes: Vec3 = [NaN, NaN, NaN];
  /** In degrees, with pitch positive downward. */
  yaw = NaN;
  pitch = NaN;
  roll = NaN;
  underwater = false;
  /** The owners of the solids that do not block this player now. */
  open: number[] = [];
  zoneEditor: Details["zone_editor"] = null;
  run: Run = { running: false, paused: false, void: "", track: 0, stage: 1, stages: 0, teleports: 0 };

  /** NaN where the slot has nothing to say. */
  at(index: number): number {
    return this.floats[index] ?? NaN;
  }

  has(slot: number): boolean {
    return !Number.isNaN(this.floats[slot]);
  }

  is(slot: number): boolean {
    return this.floats[slot] === 1;
  }

  /** As a whole number. */
  count(slot: number): number {
    return (this.floats[slot] ?? 0) | 0;
  }

  read(details: Details | null): void {
    for (let axis = 0; axis < 3; axis++) this.eyes[axis] = this.at(Slot.EyesX + axis);
    this.yaw = this.at(Slot.Yaw);
    this.pitch = this.at(Slot.Pitch);
    this.roll = this.at(Slot.Roll);
    this.underwater = this.is(Slot.Underwater);
    if (details) [this.open, this.zoneEditor] = [details.open, details.zone_editor];
    const { run } = this;
    const running = this.has(Slot.Seconds);
    const paused = this.is(Slot.Paused);
    const track = this.count(Slot.Track);
    const stage = this.count(Slot.Stage);
    const stages = this.count(Slot.Stages);
    const teleports = this.count(Slot.Teleports);
    const isElsewhere = track !== run.track || stage !== run.stage || stages !== run.stages;
    if (
      details ||
      isElsewhere ||
      running !== run.running ||
      paused !== run.paused ||
      teleports !== run.teleports
    )
      this.run = { running, paused, void: details?.void ?? run.void, track, stage, stages, teleports };
  }
}

const SLOW_FRAME_MS = 100;
const SLOW_FRAMES = 8;
const SMALLEST = 0.25;

/** Shrinks the picture on a machine that draws it too slowly to play, as one with no graphics card does. */
export class DynamicResolution {
  private last = 0;
  private slowFrames = 0;
  private wanted = 1;
  private scale = 1;

  /** Gives the scale for this frame. A new `wanted` gets a fresh chance. */
  next(now: number, wanted: number): number {
    if (wanted !== this.wanted) this.scale = this.wanted = wanted;
    this.slowFrames = now - this.last > SLOW_FRAME_MS ? this.slowFrames + 1 : 0;
    this.last = now;
    if (this.slowFrames === SLOW_FRAMES)
      [this.scale, this.slowFrames] = [Math.max(SMALLEST, this.scale / 2), 0];
    return this.scale;
  }
}

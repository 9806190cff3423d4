import type { Frame } from "../core/frame";
import { Slot } from "../core/generated";
import type { Split, UiEvent } from "../core/messages";
import { settings } from "../settings";
import { renderAll, Speaker } from "./speaker";
import type { VoiceName } from "./voices";

/** In the order of their slots, from that of the steps. */
const COUNTED: VoiceName[] = ["step", "jump", "landing", "boarding", "boost"];
/** In units a second: a landing this hard is as loud as any. */
const HARDEST = 700;
const WIND_EVERY_MS = 100;

/** Decides what is heard, and when. */
export class Sound {
  private speaker?: Speaker;
  private readonly counts = new Int32Array(COUNTED.length);
  private airSpeed = NaN;
  private isRanked = false;

  constructor() {
    if (!("AudioContext" in window)) return;
    let made: ReturnType<typeof renderAll> | undefined;
    const buffers = () => (made ??= renderAll());
    // While the player reads the form, so that it holds up neither the page nor the game.
    setTimeout(buffers, 100);
    const wake = () => {
      if (settings.volume > 0 && navigator.userActivation.isActive)
        (this.speaker ??= new Speaker(buffers())).resume();
    };
    for (const gesture of ["click", "keydown"]) addEventListener(gesture, wake, { capture: true });
    setInterval(() => {
      // A hidden tab has no frames to end the wind.
      this.speaker?.set(settings.volume / 100, document.hidden ? 0 : this.airSpeed || 0);
    }, WIND_EVERY_MS);
  }

  play(name: VoiceName, gain?: number, rate?: number): void {
    if (settings.volume > 0) this.speaker?.play(name, gain, rate);
  }

  onEvent(event: UiEvent): void {
    if (event.kind === "welcomed") this.counts.fill(0);
    if (event.kind === "split") this.split(event);
    if (event.kind !== "finished") return;
    this.isRanked = event.ranked;
    this.play("finish");
  }

  private split({ place, to_own_best, to_record, current }: Split): void {
    const beats = (gap: number | null) => gap === null || gap < 0;
    if (place !== "finish") {
      if (current) this.play(beats(to_own_best ?? to_record) ? "ahead" : "behind");
      return;
    }
    if (this.isRanked && beats(to_own_best)) this.play(beats(to_record) ? "record" : "best");
    this.isRanked = false;
  }

  update(frame: Frame | null): void {
    this.airSpeed = frame ? frame.at(Slot.AirSpeed) : NaN;
    if (!frame) return;
    for (let index = 0; index < COUNTED.length; index++) {
      const count = frame.count(Slot.Steps + index);
      const name = COUNTED[index];
      if (count === this.counts[index] || !name) continue;
      this.counts[index] = count;
      const isImpact = name === "landing" || name === "boarding";
      const gain = isImpact ? Math.min(0.25 + Math.abs(frame.at(Slot.Impact)) / HARDEST, 1) : 1;
      // No two alike.
      this.play(name, gain, 0.92 + 0.16 * Math.random());
    }
  }
}

import type { Frame, Run } from "../core/messages";
import { el, setText } from "../dom";
import { clock, trackName } from "../format";
import { settings } from "../settings";

/** In the order of the buttons' bits. */
const KEYS = { forward: "W", back: "S", left: "A", right: "D", jump: "Jump", duck: "Duck" };
/** Milliseconds over which a gain or a loss of speed is judged. */
const TREND = 100;

function describe({ track, stage, stages, teleports, paused, counts, seconds }: Run): string {
  const parts = [
    track > 0 && trackName(track),
    stages > 1 && `Stage ${stage} of ${stages}`,
    teleports > 0 && `${teleports} TP`,
    paused && "Paused",
    seconds !== null && !counts && "Does not count",
  ];
  return parts.filter(Boolean).join(" · ");
}

/** A reason is addressed to the runner, and its second sentence is advice for them. */
const aboutAnother = (reason: string) => reason.replace(/^You /, "They ").replace(/\. .*/, ".");

/** Speed, time and keys. */
export class Gauges {
  private readonly speed = el("div", "speed");
  private readonly time = el("div", "time");
  private readonly detail = el("div", "detail");
  private readonly reason = el("div", "reason");
  private readonly keys = Object.entries(KEYS).map(([name, label]) => el("span", name, label));
  private readonly keypad = el("div", "keys", ...this.keys);
  readonly element = el(
    "div",
    "gauges",
    this.speed,
    el("div", "timer", this.time, this.detail, this.reason),
    this.keypad,
  );
  private earlier = { at: 0, speed: 0 };

  /** `idleText` shows while there is no run. */
  update(now: number, { speed, run, buttons }: Frame, idleText: string, isWatching: boolean): void {
    setText(this.speed, speed.toFixed(0));
    if (now > this.earlier.at + TREND) {
      const gain = speed - this.earlier.speed;
      this.speed.dataset.trend = gain > 0.5 ? "up" : gain < -0.5 ? "down" : "";
      this.earlier = { at: now, speed };
    }
    setText(this.time, clock(run.seconds ?? 0, 2));
    this.time.dataset.run = run.seconds === null ? "idle" : run.counts ? "counts" : "void";
    setText(this.detail, describe(run));
    const reason = isWatching && run.void ? aboutAnother(run.void) : run.void;
    setText(this.reason, run.seconds === null && !isWatching ? idleText : (reason ?? ""));
    this.keypad.hidden = !settings.keys;
    this.keys.forEach((key, bit) => key.classList.toggle("down", (buttons & (1 << bit)) !== 0));
  }
}

import type { Frame, Run } from "../core/frame";
import { Slot } from "../core/generated";
import { el, setShown } from "../dom";
import { trackName } from "../format";
import { settings } from "../settings";
import { Digits } from "./digits";
import { Label } from "./label";

/** In the order of the buttons' bits. */
const KEYS = { forward: "W", back: "S", left: "A", right: "D", jump: "Jump", duck: "Duck" };
/** Milliseconds over which a gain or a loss of speed is judged. */
const TREND = 100;

function describe({ track, stage, stages, teleports, paused, running, void: reason }: Run): string {
  const parts = [
    track > 0 && trackName(track),
    stages > 1 && `Stage ${stage} of ${stages}`,
    teleports > 0 && `${teleports} TP`,
    paused && "Paused",
    running && reason && "Does not count",
  ];
  return parts.filter(Boolean).join(" · ");
}

/** A reason is addressed to the runner, and its second sentence is advice for them. */
const aboutAnother = (reason: string) => reason.replace(/^You /, "They ").replace(/\. .*/, ".");

/** Speed, time and keys. */
export class Gauges {
  private readonly speed = new Digits("speed");
  private readonly trend = new Label(this.speed.element);
  private readonly time = new Digits("", { decimals: 2, clock: true });
  private readonly standing = new Label(el("div", "time", this.time.element));
  private readonly detail = new Label(el("div", "detail"));
  private readonly reason = new Label(el("div", "reason"));
  private readonly keys = Object.entries(KEYS).map(([name, label]) => new Label(el("span", name, label)));
  private readonly keypad = el("div", "keys", ...this.keys.map((key) => key.element));
  readonly timer = el("div", "timer", this.standing.element, this.detail.element, this.reason.element);
  readonly element = el("div", "gauges", this.speed.element, this.timer, this.keypad);
  private readonly earlier = { at: -Infinity, speed: NaN };
  private run?: Run;
  private ownReason = "";
  private othersReason = "";

  /** `idleText` shows while there is no run. */
  update(now: number, frame: Frame, idleText: string, isWatching: boolean): void {
    const { run } = frame;
    const speed = frame.at(Slot.Speed);
    this.speed.set(speed);
    if (now > this.earlier.at + TREND) {
      const gain = speed - this.earlier.speed;
      this.trend.setState(gain > 0.5 ? "up" : gain < -0.5 ? "down" : "");
      this.earlier.at = now;
      this.earlier.speed = speed;
    }
    this.time.set(run.running ? frame.at(Slot.Seconds) : 0);
    if (run !== this.run) {
      [this.run, this.ownReason, this.othersReason] = [run, run.void, aboutAnother(run.void)];
      this.standing.setState(!run.running ? "idle" : run.void ? "void" : "counts");
      this.detail.setText(describe(run));
    }
    this.reason.setText(isWatching ? this.othersReason : run.running ? this.ownReason : idleText);
    setShown(this.keypad, settings.keys);
    const buttons = frame.count(Slot.Buttons);
    for (let bit = 0; bit < this.keys.length; bit++)
      this.keys[bit]?.setState(buttons & (1 << bit) ? "down" : "");
  }
}

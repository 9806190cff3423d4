import type { NetStats } from "../core/messages";
import { el } from "../dom";
import { LinkTrace } from "./link-trace";

const [COLUMNS, COLUMN_WIDTH, HEIGHT] = [120, 2, 56];

/** A column for each sample: its oldest snapshot, with red for loss and yellow for prediction error. */
export class NetGraph {
  private readonly canvas = Object.assign(el("canvas"), { width: COLUMNS * COLUMN_WIDTH, height: HEIGHT });
  private readonly figures = el("dl");
  readonly element = el("div", "net-graph panel", this.canvas, this.figures);
  readonly trace = new LinkTrace();
  private readonly samples: NetStats[] = [];
  private lastReading = 0;
  private secondsTraced = 0;

  add(stats: NetStats, ping: number | undefined): void {
    // Readings that a stalled page takes in a burst still get a moment each.
    const [now, last] = [performance.now() / 1000, this.lastReading];
    this.lastReading = now;
    // Snapshots' ages lack the round trip unless it is being fetched.
    if (!this.element.hidden && ping !== undefined) {
      this.trace.add(this.secondsTraced, stats);
      this.secondsTraced += Math.max(now - last, 0.002);
    }
    if (this.samples.push(stats) > COLUMNS) this.samples.shift();
    if (this.element.hidden) return;
    const figures = {
      Ping: ping === undefined ? "…" : `${ping} ms`,
      Loss: `${stats.loss_percent.toFixed(1)}%`,
      "Snapshot age": `${stats.age_ms.toFixed(0)} ms`,
      "Prediction error": `${Number(stats.error.toPrecision(3))} (max ${Number(stats.max_error.toPrecision(3))})`,
      Corrections: `${stats.corrections} of ${stats.compared}`,
      Desyncs: `${stats.desyncs}`,
    };
    this.figures.replaceChildren(
      ...Object.entries(figures).flatMap(([name, value]) => [el("dt", "", name), el("dd", "", value)]),
    );
    this.draw();
  }

  private draw(): void {
    const pen = this.canvas.getContext("2d");
    if (!pen) return;
    pen.clearRect(0, 0, this.canvas.width, HEIGHT);
    const top = 1.4 * Math.max(40, ...this.samples.map((stats) => stats.age_ms));
    this.samples.forEach(({ age_ms, lost, error }, index) => {
      const bar = (colour: string, y: number, height: number) => {
        pen.fillStyle = colour;
        pen.fillRect((COLUMNS - this.samples.length + index) * COLUMN_WIDTH, y, COLUMN_WIDTH, height);
      };
      bar("#22d3eeb0", HEIGHT, (-HEIGHT * age_ms) / top);
      if (error > 0) bar("#ffd84a", 0, HEIGHT);
      if (lost > 0) bar("#ff6b81", 0, 6 * lost);
    });
  }
}

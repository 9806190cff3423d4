import type { Reading } from "../core/messages";
import { el } from "../dom";

const [COLUMNS, COLUMN_WIDTH, HEIGHT] = [120, 2, 56];

/** A column for each reading: its oldest snapshot, with red for loss and yellow for prediction error. */
export class NetGraph {
  private readonly canvas = Object.assign(el("canvas"), { width: COLUMNS * COLUMN_WIDTH, height: HEIGHT });
  private readonly figures = el("dl");
  readonly element = el("div", "net-graph panel", this.canvas, this.figures);
  private readings: Reading[] = [];

  add(reading: Reading, ping: number | undefined): void {
    this.readings = [...this.readings.slice(1 - COLUMNS), reading];
    if (this.element.hidden) return;
    const figures = {
      Ping: ping === undefined ? "…" : `${ping} ms`,
      Loss: `${reading.loss_percent.toFixed(1)}%`,
      "Snapshot age": `${reading.age_ms.toFixed(0)} ms`,
      "Prediction error": `${Number(reading.error.toPrecision(3))} (max ${Number(reading.max_error.toPrecision(3))})`,
      Corrections: `${reading.corrections} of ${reading.compared}`,
      Desyncs: `${reading.desyncs}`,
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
    const top = 1.4 * Math.max(40, ...this.readings.map((reading) => reading.age_ms));
    this.readings.forEach(({ age_ms, lost, error }, index) => {
      const bar = (colour: string, y: number, height: number) => {
        pen.fillStyle = colour;
        pen.fillRect((COLUMNS - this.readings.length + index) * COLUMN_WIDTH, y, COLUMN_WIDTH, height);
      };
      bar("#22d3eeb0", HEIGHT, (-HEIGHT * age_ms) / top);
      if (error > 0) bar("#ffd84a", 0, HEIGHT);
      if (lost > 0) bar("#ff6b81", 0, 6 * lost);
    });
  }
}

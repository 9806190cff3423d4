import type { NetStats } from "../core/messages";

/** Ten minutes of readings. */
const MAX_ROWS = 6000;
/** No connection survives a longer silence, in seconds. */
const MAX_SILENCE = 10;

type Row = [seconds: number, pingMs: number | undefined, lossPercent: number];

/** What the link did to the server's snapshots, in the form that `--trace` plays. */
export class LinkTrace {
  private readonly rows: Row[] = [];
  /** When the readings began that have had no snapshot so far. Only the next one tells an outage from a spike. */
  private silent: number[] = [];

  add(seconds: number, { received, lost, age_ms }: NetStats): void {
    if (received === 0) {
      if (this.silent.push(seconds) > MAX_ROWS) this.silent.shift();
      return;
    }
    const start = this.silent[0] ?? seconds;
    const silent = seconds - start < MAX_SILENCE && this.rows.length > 0 ? this.silent : [];
    const usual = this.rows.at(-1)?.[1] ?? 0;
    // A snapshot's age is the delay one way.
    const delayed = (at: number): Row => [at, Math.max(usual, 2 * (age_ms - 1000 * (at - start))), 0];
    if (silent.length === 0) this.rows.push([seconds, 2 * age_ms, (100 * lost) / (received + lost)]);
    else if (lost === 0) this.rows.push(...[...silent, seconds].map(delayed));
    else this.rows.push([start, undefined, 100], [seconds, 2 * age_ms, 0]);
    this.rows.splice(0, this.rows.length - MAX_ROWS);
    this.silent = [];
  }

  csv(): string {
    const start = this.rows[0]?.[0] ?? 0;
    const lines = this.rows.map(
      ([at, ping, loss]) => `${(at - start).toFixed(3)},${ping?.toFixed(1) ?? ""},${loss.toFixed(1)}\n`,
    );
    return `seconds,ping_ms,loss_percent\n${lines.join("")}`;
  }
}

import { el } from "../dom";

const NUMERALS = ["0", "1", "2", "3", "4", "5", "6", "7", "8", "9"];
const MAX_UNITS = 999_999_999;
const CELLS = 14;

export interface Notation {
  decimals?: number;
  /** With a plus, too. */
  signed?: boolean;
  /** As minutes and seconds. */
  clock?: boolean;
}

/** A number that may change on every frame. Each character has a node, so that showing it makes no string. */
export class Digits {
  /** From the right. */
  private readonly cells = Array.from({ length: CELLS }, () => new Text());
  private readonly glyphs = this.cells.map(() => "");
  readonly element: HTMLElement;
  private readonly decimals: number;
  private readonly scale: number;
  private readonly signed: boolean;
  private readonly clock: boolean;
  private filled = 0;

  constructor(className: string, { decimals = 0, signed = false, clock = false }: Notation = {}) {
    this.element = el("span", className, ...this.cells.toReversed());
    [this.decimals, this.scale, this.signed, this.clock] = [decimals, 10 ** decimals, signed, clock];
  }

  /** NaN shows as a dash. */
  set(value: number): void {
    this.filled = 0;
    if (Number.isNaN(value)) this.put("–");
    else this.write(Math.min(Math.round(Math.abs(value) * this.scale), MAX_UNITS) | 0, value < 0);
    while (this.filled < CELLS) this.put("");
  }

  private write(units: number, isNegative: boolean): void {
    let rest = units;
    for (let place = 0; place < this.decimals; place++) rest = this.digit(rest, 10);
    if (this.decimals > 0) this.put(".");
    if (this.clock) {
      rest = this.digit(this.digit(rest, 10), 6);
      this.put(":");
    }
    do rest = this.digit(rest, 10);
    while (rest > 0);
    if (isNegative && units > 0) this.put("−");
    else if (this.signed) this.put("+");
  }

  /** Writes the last digit, and gives the others. */
  private digit(number: number, base: number): number {
    this.put(NUMERALS[number % base] ?? "");
    return (number / base) | 0;
  }

  private put(glyph: string): void {
    const at = this.filled++;
    const cell = this.cells[at];
    if (cell && this.glyphs[at] !== glyph) cell.data = this.glyphs[at] = glyph;
  }
}

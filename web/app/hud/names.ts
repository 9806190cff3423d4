import { Vector3 } from "three";
import type { Frame } from "../core/frame";
import { AVATARS_START, Slot } from "../core/generated";
import { el } from "../dom";
import type { View } from "../scene/view";
import { Label } from "./label";

/** In pixels, across and down. */
const ROOM_X = 48;
const ROOM_Y = 14;
/** Each pixel's text is made once. */
const across: (string | undefined)[] = new Array<undefined>(4096);
const down: (string | undefined)[] = new Array<undefined>(4096);

class Name extends Label {
  x = -1;
  y = -1;

  moveTo(x: number, y: number): void {
    const { style } = this.element;
    if (x !== this.x) style.translate = across[x] ??= `${x}px`;
    if (y !== this.y) style.transform = down[y] ??= `translate(-50%, calc(${y}px - 100%))`;
    this.x = x;
    this.y = y;
  }
}

/** The names over other players' heads. */
export class Names {
  readonly element = el("div", "names");
  private readonly labels: Name[] = [];
  private readonly bySlot = new Map<number, { hash: number; name: string }>();
  private readonly spot = new Vector3();

  constructor(private readonly nameOf: (slot: number) => string) {}

  update(frame: Frame, view: View): void {
    let shown = 0;
    for (let index = 0; index < frame.count(Slot.Avatars); index++) {
      const row = AVATARS_START + 8 * index;
      const hash = frame.count(row + 7);
      if (hash === 0) continue;
      this.spot.fromArray(frame.floats, row).z += frame.at(row + 4) + 6;
      if (!view.project(this.spot)) continue;
      const x = this.spot.x | 0;
      const y = this.spot.y | 0;
      if (this.isTaken(x, y, shown)) continue;
      const label = (this.labels[shown++] ??= new Name(this.element.appendChild(el("span"))));
      label.setText(this.name(frame.count(row + 5), hash));
      label.moveTo(x, y);
    }
    for (let index = shown; index < this.labels.length; index++) this.labels[index]?.setText("");
  }

  private name(slot: number, hash: number): string {
    let known = this.bySlot.get(slot);
    if (known?.hash !== hash) this.bySlot.set(slot, (known = { hash, name: this.nameOf(slot) }));
    return known.name;
  }

  /** The nearer of two names that would overlap comes first. */
  private isTaken(x: number, y: number, shown: number): boolean {
    for (let index = 0; index < shown; index++) {
      const label = this.labels[index];
      if (label && Math.abs(label.x - x) < ROOM_X && Math.abs(label.y - y) < ROOM_Y) return true;
    }
    return false;
  }
}

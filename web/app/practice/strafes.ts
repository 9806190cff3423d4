import type { Frame } from "../core/frame";
import { Slot } from "../core/generated";
import { el, setShown } from "../dom";
import { Digits } from "../hud/digits";
import { settings } from "../settings";

/** How well the player strafes and boards, in the last flight and in the whole run. */
export class Strafes {
  private readonly figures: { slot: number; digits: Digits }[] = [];
  readonly element = el(
    "div",
    "strafes panel",
    ...[el("small", "", "Strafes"), el("small", "", "Last"), el("small", "", "Run")],
    ...[el("span", "", "Gain"), this.figure(Slot.Gain, "%"), this.figure(Slot.RunGain, "%")],
    ...[el("span", "", "Sync"), this.figure(Slot.Sync, "%"), this.figure(Slot.RunSync, "%")],
    ...[el("span", "", "Lost on ramps"), this.figure(Slot.BoardLost), this.figure(Slot.RunLost)],
    el(
      "p",
      "",
      "Boarded at ",
      this.figure(Slot.BoardSpeed),
      ", ",
      this.figure(Slot.BoardDegrees, "°"),
      " into the ramp",
    ),
  );

  private figure(slot: number, unit = ""): HTMLElement {
    const digits = new Digits("");
    this.figures.push({ slot, digits });
    return el("b", "", digits.element, unit);
  }

  update(frame: Frame): void {
    if (!setShown(this.element, settings.strafes)) return;
    for (let index = 0; index < this.figures.length; index++) {
      const figure = this.figures[index];
      figure?.digits.set(frame.at(figure.slot));
    }
  }
}

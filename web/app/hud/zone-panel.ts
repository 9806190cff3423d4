import type { ZoneEdit, ZonePanel as Shown } from "../core/messages";
import { el } from "../dom";

/** While the editor is open, these keys are its own. */
export const ZONE_KEYS = new Map<string, ZoneEdit>([
  ["Mouse0", "mark"],
  ["Mouse2", "undo"],
  ["WheelUp", "grow"],
  ["WheelDown", "shrink"],
  ["Digit1", "next_kind"],
  ["Digit2", "next_number"],
  ["Digit3", "next_course"],
  ["Digit4", "next_snap"],
  ["Digit5", "save"],
  ["Digit8", "delete"],
  ["Digit9", "toggle"],
]);

function advice({ corners, grid }: Shown): string {
  if (corners === 2) return "The wheel moves the side that you look at. Right click starts again.";
  if (grid === null) return "Click a trigger to take its box.";
  return corners === 0 ? "Click one corner." : "Click the opposite corner.";
}

/** The zone editor's choices and keys. */
export class ZonePanel {
  readonly element = Object.assign(el("div", "zone-editor panel"), { hidden: true });
  private last: Shown | null = null;

  get isOpen(): boolean {
    return !this.element.hidden;
  }

  update(shown: Shown | null): void {
    if (shown !== this.last) this.show((this.last = shown));
  }

  private show(shown: Shown | null): void {
    this.element.hidden = shown === null;
    if (!shown) return;
    const row = (key: number, label: string, value = "", works = true) =>
      el("p", works ? "" : "muted", el("kbd", "", `${key}`), el("span", "", label), el("b", "", value));
    const number = shown.number > 0 ? `${shown.number}` : "";
    this.element.replaceChildren(
      el("div", "", advice(shown)),
      row(1, "Kind", shown.zone_kind),
      row(2, "Number", number, number !== ""),
      row(3, "Course", shown.track === 0 ? "main" : `bonus ${shown.track}`),
      row(4, "Snap to", shown.grid === null ? "triggers" : `grid of ${shown.grid}`),
      row(5, "Save", shown.size?.join(" × "), shown.command !== null),
      row(8, `Delete the map's ${shown.zone_kind} ${number}`, "", shown.exists),
      row(9, "Close"),
      el("p", "muted", shown.command ?? ""),
    );
  }
}

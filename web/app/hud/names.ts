import type { Avatar } from "../core/messages";
import { el, setText } from "../dom";
import type { View } from "../scene/view";

/** In pixels, across and down. */
const ROOM = [48, 14] as const;

/** The names over other players' heads. */
export class Names {
  readonly element = el("div", "names");
  private readonly labels: HTMLElement[] = [];

  update(others: Avatar[], view: View): void {
    const taken: [number, number][] = [];
    for (const { name, feet, height } of others) {
      const spot = name === null ? undefined : view.project([feet[0], feet[1], feet[2] + height + 6]);
      // The nearer of two names that would overlap comes first.
      if (!spot || taken.some(([x, y]) => Math.abs(x - spot[0]) < ROOM[0] && Math.abs(y - spot[1]) < ROOM[1]))
        continue;
      const label = (this.labels[taken.push(spot) - 1] ??= this.element.appendChild(el("span")));
      setText(label, name ?? "");
      label.style.transform = `translate(${spot[0]}px, ${spot[1]}px) translate(-50%, -100%)`;
    }
    this.labels.forEach((label, index) => (label.hidden = index >= taken.length));
  }
}

import type { Figure } from "../core/messages";
import { el, setText } from "../dom";
import type { View } from "../scene/view";

/** The names over other players' heads. */
export class Names {
  readonly element = el("div", "names");
  private readonly labels: HTMLElement[] = [];

  update(others: Figure[], view: View): void {
    let used = 0;
    for (const { name, feet, height } of others) {
      const spot = name === null ? undefined : view.project([feet[0], feet[1], feet[2] + height + 6]);
      if (!spot) continue;
      const label = (this.labels[used++] ??= this.element.appendChild(el("span")));
      setText(label, name ?? "");
      label.style.transform = `translate(${spot[0]}px, ${spot[1]}px) translate(-50%, -100%)`;
    }
    this.labels.forEach((label, index) => (label.hidden = index >= used));
  }
}

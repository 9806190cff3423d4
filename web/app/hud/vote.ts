import { el } from "../dom";

/** The vote for the next map. */
export class Vote {
  private readonly title = el("small");
  private readonly list = el("div");
  readonly element = Object.assign(el("div", "vote panel", this.title, this.list), { hidden: true });
  private endsAt = 0;
  private secondsShown = -1;

  show(choices: [string, number][], secondsLeft: number): void {
    this.endsAt = performance.now() + secondsLeft * 1000;
    this.element.hidden = choices.length === 0;
    const row = ([map, votes]: [string, number], index: number) =>
      el("p", "", el("kbd", "", `${index + 1}`), el("span", "", map), el("b", "", `${votes}`));
    this.list.replaceChildren(...choices.map(row));
  }

  offers(choice: number): boolean {
    return choice <= this.list.childElementCount;
  }

  update(now: number): void {
    const seconds = Math.max(0, Math.ceil((this.endsAt - now) / 1000));
    if (seconds !== this.secondsShown) this.title.textContent = `Next map · ${seconds} s`;
    this.secondsShown = seconds;
  }
}

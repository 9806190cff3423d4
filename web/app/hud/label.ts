/** An element whose text and state are set on every frame. It remembers them, since asking it makes a string. */
export class Label {
  private text = "";
  private state = "";

  constructor(readonly element: HTMLElement) {}

  setText(text: string): void {
    if (text !== this.text) this.element.textContent = this.text = text;
  }

  /** For the style sheet, as `data-state`. */
  setState(state: string): void {
    if (state !== this.state) this.element.dataset.state = this.state = state;
  }
}

import { type Child, el, input } from "../dom";

const LINES_KEPT = 200;

export class Chat {
  private readonly log = el("div", "log");
  private readonly line = input({
    maxLength: 256,
    placeholder: "Say something, or !help",
    ariaLabel: "Chat",
  });
  readonly element = el("div", "chat", this.log, this.line);
  private last = "";

  constructor(say: (text: string) => void) {
    this.line.onblur = () => this.element.classList.remove("open");
    this.line.onkeydown = (event) => {
      if (event.isComposing) return;
      if (event.key === "ArrowUp") this.line.value = this.last;
      if (event.key === "PageUp" || event.key === "PageDown")
        this.log.scrollBy(0, event.key === "PageUp" ? -160 : 160);
      if (event.key === "Enter" && this.line.value.trim()) say((this.last = this.line.value));
      if (event.key === "Enter" || event.key === "Escape") this.line.blur();
    };
  }

  open(text: string): void {
    this.element.classList.add("open");
    this.line.value = text;
    this.line.focus();
    this.log.scrollTop = this.log.scrollHeight;
  }

  message(name: string, isAdmin: boolean, text: string): void {
    this.add(
      "",
      ...(isAdmin ? [el("span", "tag", "admin")] : []),
      el("bdi", "name", name),
      " ",
      el("bdi", "", text),
    );
  }

  notice(text: string): void {
    this.add("notice", text);
  }

  private add(className: string, ...children: Child[]): void {
    this.log.append(el("p", className, ...children));
    if (this.log.childElementCount > LINES_KEPT) this.log.firstElementChild?.remove();
    this.log.scrollTop = this.log.scrollHeight;
  }
}

import { type Child, el, input } from "../dom";
import { lengthProblem, MAX_LINE_BYTES } from "../text-limits";

const LINES_KEPT = 200;

export class Chat {
  private readonly log = el("div", "log");
  private readonly problem = Object.assign(el("div", "refusal"), { role: "status" });
  private readonly line = input({ placeholder: "Say something, or !help", ariaLabel: "Chat" });
  readonly element = el("div", "chat", this.log, this.problem, this.line);
  private last = "";

  /** `say` gives whether the line could be sent. */
  constructor(private readonly say: (text: string) => boolean) {
    this.line.onblur = () => this.element.classList.remove("open");
    this.line.oninput = () => this.check();
    this.line.onkeydown = (event) => {
      if (event.isComposing) return;
      if (event.key === "ArrowUp") this.setLine(this.last);
      if (event.key === "PageUp" || event.key === "PageDown")
        this.log.scrollBy(0, event.key === "PageUp" ? -160 : 160);
      if (event.key === "Tab") event.preventDefault();
      if (event.key === "Enter") this.send();
      if (event.key === "Escape") this.discard();
    };
  }

  /** A line that was interrupted is still there. */
  open(prefix: string): void {
    this.element.classList.add("open");
    if (prefix && !this.line.value.startsWith(prefix)) this.setLine(prefix);
    this.check();
    this.line.focus();
  }

  close(): void {
    this.line.blur();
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

  notice(...content: Child[]): void {
    this.add("notice", ...content);
  }

  private setLine(text: string): void {
    this.line.value = text;
    this.check();
  }

  private check(): boolean {
    this.problem.textContent = lengthProblem(this.line.value.trim(), MAX_LINE_BYTES);
    return this.problem.textContent === "";
  }

  private send(): void {
    if (!this.check()) return;
    const text = this.line.value.trim();
    if (text && !this.say(text)) {
      this.problem.textContent = "Not sent: there is no connection just now.";
      return;
    }
    this.last = text || this.last;
    this.discard();
  }

  discard(): void {
    this.setLine("");
    this.close();
  }

  private add(className: string, ...children: Child[]): void {
    // The log is laid out from the bottom, so that the newest line shows however much room it has.
    const lines = this.log.firstElementChild ?? this.log.appendChild(el("div"));
    lines.append(el("p", className, ...children));
    if (lines.childElementCount > LINES_KEPT) lines.firstElementChild?.remove();
    this.log.scrollTop = 0;
  }
}

import type { Recovery } from "../core/messages";
import { button, type Child, el, field, input } from "../dom";
import { sentence } from "../format";
import { summary } from "../hud/scoreboard";
import { keyName, keysOf } from "../input/binds";
import { getStatus } from "../net/api";
import { change, settings } from "../settings";

export const logo = () => el("h1", "logo", "surf", el("span", "", "d"));

export function tips(): HTMLElement {
  const keys = (...actions: string[]) =>
    actions
      .flatMap((action) => keysOf(settings.binds, action).slice(0, 1))
      .map((code) => el("kbd", "", keyName(code)));
  const tip = (label: string, ...actions: string[]) => el("span", "", ...keys(...actions), ` ${label}`);
  return el(
    "div",
    "tips",
    el("p", "", "On a ramp, let go of forward. Hold the key toward the ramp, and steer with the mouse."),
    el(
      "div",
      "",
      tip("move", "forward", "left", "back", "right"),
      tip("jump", "jump"),
      tip("duck", "duck"),
      tip("restart", "!restart"),
      tip("chat", "chat"),
      tip("scores", "scores"),
      el("span", "", el("kbd", "", "Esc"), " menu"),
    ),
  );
}

/** The screen for whoever is not playing: joining, waiting, or being told why not. */
export class JoinScreen {
  private readonly card = el("div", "card panel");
  readonly element = el("div", "screen join-screen", this.card);
  private readonly password = input({ type: "password", maxLength: 256, autocomplete: "current-password" });

  private show(...children: Child[]): void {
    this.element.hidden = false;
    this.card.replaceChildren(logo(), ...children);
  }

  waiting(text: string, share?: number): void {
    const bar = el("progress");
    if (share !== undefined) bar.value = share;
    this.show(el("p", "", text), bar);
  }

  showError(text: string, recovery?: Recovery): void {
    const reload =
      recovery === "reload" ? [button("Reload the page", () => location.reload(), "primary")] : [];
    this.show(Object.assign(el("p", "problem", sentence(text)), { role: "alert" }), ...reload);
  }

  async showForm(join: (password: string) => void, problem?: string): Promise<void> {
    const status = await getStatus().catch(() => undefined);
    const name = input({
      value: settings.name,
      maxLength: 32,
      placeholder: "Your name",
      required: true,
      pattern: ".*\\S.*",
    });
    const form = el("form", "", field("Name", name));
    if (status?.password) form.append(field("Password", this.password));
    form.append(el("button", "primary", problem ? "Try again" : "Play"));
    form.onsubmit = (event) => {
      event.preventDefault();
      change({ name: name.value.trim() });
      join(this.password.value);
    };
    if (problem) this.showError(problem);
    else this.show();
    if (status) this.card.append(el("h2", "", status.name), el("p", "muted", summary(status)));
    this.card.append(form, tips());
    name.focus();
  }
}

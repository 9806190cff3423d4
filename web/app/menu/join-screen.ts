import type { Recovery } from "../core/messages";
import { button, type Child, el, field, input, setText } from "../dom";
import { sentence } from "../format";
import { summary } from "../hud/scoreboard";
import { keyName, keysOf } from "../input/binds";
import { getRooms, getStatus } from "../net/api";
import { currentRoom, setRoom } from "../net/room";
import { change, settings } from "../settings";
import { lengthProblem, MAX_LINE_BYTES, MAX_NAME_BYTES, nameProblem } from "../text-limits";
import { Lobby } from "./lobby";

const REFRESH_MS = 5000;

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
  private readonly password = input({ type: "password", autocomplete: "current-password" });

  private show(...children: Child[]): void {
    this.element.hidden = false;
    this.card.replaceChildren(logo(), ...children);
  }

  hide(): void {
    this.element.hidden = true;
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
    const name = input({ value: settings.name, placeholder: "Your name" });
    const password = Object.assign(field("Password", this.password), { hidden: true });
    const refusal = Object.assign(el("p", "behind"), { role: "status" });
    const submit = el("button", "primary", problem ? "Try again" : "Play");
    const form = el("form", "", field("Name", name), password, refusal, submit);
    const passwordProblem = () => lengthProblem(this.password.value, MAX_LINE_BYTES);
    form.oninput = () =>
      setText(refusal, lengthProblem(name.value.trim(), MAX_NAME_BYTES) || passwordProblem());
    form.onsubmit = (event) => {
      event.preventDefault();
      setText(refusal, nameProblem(name.value.trim()) || passwordProblem());
      if (refusal.textContent) return;
      change({ name: name.value.trim() });
      join(this.password.value);
    };
    const [title, about] = [el("h2"), el("p", "muted")];
    const lobby = new Lobby((room) => {
      setRoom(room);
      void refresh();
    });
    const refresh = async () => {
      const room = currentRoom();
      const [status, rooms] = await Promise.all([
        getStatus().catch(() => undefined),
        getRooms().catch(() => []),
      ]);
      if (room !== currentRoom()) return;
      if (!status && room !== null && rooms.length > 0 && !rooms.some(({ name }) => name === room)) {
        setRoom(null);
        setText(refusal, `The room ${room} is not open.`);
        await refresh();
        return;
      }
      setText(about, status ? summary(status) : "The server does not answer.");
      if (!status) return;
      setText(title, status.name);
      lobby.update(rooms, status.room);
      password.hidden = !status.password;
    };
    await refresh();
    if (problem) this.showError(problem);
    else this.show();
    const site = Object.assign(el("a", "", "Maps, boards and records"), { href: "site/" });
    this.card.append(title, about, lobby.element, form, tips(), el("p", "", site));
    const timer = setInterval(() => {
      if (!form.isConnected) clearInterval(timer);
      else if (!document.hidden) void refresh();
    }, REFRESH_MS);
    // A player who has been thrown out is still pressing keys, which are not meant for the form.
    if (!problem) name.focus();
  }
}

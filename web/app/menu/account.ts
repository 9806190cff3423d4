import type { UiEvent } from "../core/messages";
import { button, el, field, input } from "../dom";
import { getStatus } from "../net/api";
import { readStored, writeStored } from "../storage";

const CODE = /^[a-z0-9 -]{8,12}$/i;
/** Of the server's answers to `!link`. */
const ABOUT_LINKS = /link|code/i;

/** Linking this browser's key with another's, or with a Steam account. */
export class Account {
  private readonly answer = Object.assign(el("p"), { role: "status" });
  private isAsking = false;

  /** `say` gives whether the line was sent. */
  constructor(private readonly say: (text: string) => boolean) {
    addEventListener("storage", () => this.takeUpSignIn());
  }

  onEvent(event: UiEvent): void {
    if (event.kind === "spawned") this.takeUpSignIn();
    if (event.kind === "notice" && this.isAsking && ABOUT_LINKS.test(event.text)) {
      this.answer.textContent = event.text;
      this.isAsking = false;
    }
  }

  page(): HTMLElement[] {
    const code = input({ placeholder: "ABCD-2345", maxLength: 12, autocomplete: "off", spellcheck: false });
    const link = () => {
      if (CODE.test(code.value.trim())) this.ask(`!link ${code.value.trim()}`);
      else this.answer.textContent = "A code has eight letters and digits.";
    };
    const steam = el("div");
    getStatus().then(
      (status) => steam.append(...(status.steam_sign_in ? steamControls() : [])),
      () => undefined,
    );
    this.answer.textContent = "";
    return [
      el("p", "muted", "To play in two browsers as one player, get a code in one and enter it in the other."),
      el(
        "p",
        "muted",
        "Never give a code away or enter someone else's: you would share times, bans and rights.",
      ),
      el(
        "div",
        "row",
        button("Get a code", () => this.ask("!link")),
      ),
      field("Code", el("div", "row", code, button("Link", link))),
      steam,
      this.answer,
    ];
  }

  /** The page that Steam returns to leaves a code here. */
  private takeUpSignIn(): void {
    const code = readStored("link") ?? "";
    if (CODE.test(code) && this.ask(`!link ${code}`)) writeStored("link", "");
  }

  private ask(line: string): boolean {
    this.isAsking = this.say(line);
    return this.isAsking;
  }
}

function steamControls(): HTMLElement[] {
  return [
    el(
      "p",
      "muted",
      "Signing in claims your times from this server's earlier timer, and brings them back if you lose your key.",
    ),
    el(
      "div",
      "row",
      button("Sign in with Steam", () => void open("steam", "_blank", "noopener")),
    ),
  ];
}

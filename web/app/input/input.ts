import type { Core } from "../core/core";
import { settings } from "../settings";
import { isControl, isShortcut, type Shortcut, wheelCode } from "./binds";

export interface Handlers {
  shortcut(name: Shortcut, isDown: boolean): void;
  /** Gives whether a vote took the digit. */
  vote(choice: number): boolean;
  jumped(): void;
  /** The pointer has been captured, or freed. */
  captured(): void;
}

/** Passes on the keys and the mouse while the pointer is captured. */
export class Input {
  /** The keys that are down, each with what it was bound to then. */
  private readonly held = new Map<string, string>();

  constructor(
    private readonly core: Core,
    private readonly surface: HTMLElement,
    private readonly handlers: Handlers,
  ) {
    addEventListener("keydown", (event) => {
      if (!this.isPlaying(event)) return;
      const digit = /^Digit([1-9])$/.exec(event.code);
      if (!event.repeat && !(digit && handlers.vote(Number(digit[1])))) this.press(event.code);
      if (event.code in settings.binds) event.preventDefault();
    });
    addEventListener("keyup", (event) => this.release(event.code));
    addEventListener("mousedown", (event) => {
      if (this.isPlaying(event)) this.press(`Mouse${event.button}`);
    });
    addEventListener("mouseup", (event) => {
      this.release(`Mouse${event.button}`);
      // The side buttons would leave the page.
      if (this.isCaptured) event.preventDefault();
    });
    surface.addEventListener("contextmenu", (event) => event.preventDefault());
    addEventListener("wheel", (event) => this.scroll(event), { passive: false });
    // Ordinary moves wait for the next frame, which would give the ticks between frames no turn.
    addEventListener("onpointerrawupdate" in window ? "pointerrawupdate" : "mousemove", (event) =>
      this.look(event as MouseEvent),
    );
    addEventListener("blur", () => this.releaseAll());
    document.addEventListener("pointerlockchange", () => {
      this.releaseAll();
      handlers.captured();
    });
  }

  get isCaptured(): boolean {
    return document.pointerLockElement === this.surface;
  }

  /** Browsers refuse without a click, and for a moment after Escape. Not every system has raw input. */
  async capture(): Promise<void> {
    try {
      await this.surface.requestPointerLock({ unadjustedMovement: true });
    } catch {
      await Promise.resolve(this.surface.requestPointerLock()).catch(() => undefined);
    }
  }

  private releaseAll(): void {
    for (const code of this.held.keys()) this.release(code);
  }

  private isPlaying(event: Event): boolean {
    return this.isCaptured && !(event.target instanceof HTMLInputElement);
  }

  private look(event: MouseEvent): void {
    if (!this.isCaptured) return;
    const down = settings.invertMouse ? -event.movementY : event.movementY;
    this.core.ask("look", { right: event.movementX, down, sensitivity: settings.sensitivity });
  }

  private scroll(event: WheelEvent): void {
    if (!this.isPlaying(event)) return;
    event.preventDefault();
    this.press(wheelCode(event));
    this.release(wheelCode(event));
  }

  private press(code: string): void {
    const action = settings.binds[code];
    if (action === undefined || this.held.has(code)) return;
    this.held.set(code, action);
    this.perform(action, true);
    if (action === "jump") this.handlers.jumped();
  }

  private release(code: string): void {
    const action = this.held.get(code);
    this.held.delete(code);
    if (action !== undefined) this.perform(action, false);
  }

  private perform(action: string, down: boolean): void {
    if (isControl(action)) this.core.ask("hold", { control: action, down });
    else if (isShortcut(action)) this.handlers.shortcut(action, down);
    else if (down) this.core.ask("perform", { command: action.slice(1) });
  }
}

import type { Core } from "../core/core";
import { settings } from "../settings";
import { isControl, isShortcut, type Shortcut, wheelCode } from "./binds";
import { confineKeyRepeats } from "./key-repeats";
import { onMouseMotion } from "./mouse-motion";

export interface Handlers {
  shortcut(name: Shortcut, isDown: boolean): void;
  /** Gives whether a panel took the key, so that its bind is left alone. */
  offer(code: string): boolean;
  jumped(): void;
  /** The pointer has been captured, or freed. */
  captured(): void;
  /** Escape was pressed while the pointer was free. Gives whether to go back to the game. */
  escaped(): boolean;
}

/** Passes on the keys and the mouse while the pointer is captured. */
export class Input {
  /** The keys that are down, each with what it was bound to then. */
  private readonly held = new Map<string, string>();
  private capturesOnRelease = false;

  constructor(
    private readonly core: Core,
    private readonly surface: HTMLElement,
    private readonly handlers: Handlers,
  ) {
    confineKeyRepeats();
    addEventListener("keydown", (event) => {
      if (event.key === "Escape" && !event.repeat && !event.isComposing) this.escape(event);
      if (!this.isPlaying(event)) return;
      if (!event.repeat) this.press(event.code);
      if (event.code in settings.binds) event.preventDefault();
    });
    addEventListener("keyup", (event) => {
      this.release(event.code);
      if (event.key !== "Escape" || !this.capturesOnRelease) return;
      this.capturesOnRelease = false;
      void this.capture();
    });
    surface.addEventListener("click", () => {
      if (!this.isCaptured) void this.capture();
    });
    addEventListener("mousedown", (event) => {
      if (this.isPlaying(event)) this.press(`Mouse${event.button}`);
      // It would take the keyboard from the chat, and the rest of the line would act as binds.
      else if (this.isCaptured) event.preventDefault();
    });
    addEventListener("mouseup", (event) => {
      this.release(`Mouse${event.button}`);
      // The side buttons would leave the page.
      if (this.isCaptured) event.preventDefault();
    });
    surface.addEventListener("contextmenu", (event) => event.preventDefault());
    addEventListener("wheel", (event) => this.scroll(event), { passive: false });
    onMouseMotion((right, down) => this.look(right, down));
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

  private escape(event: KeyboardEvent): void {
    // A browser may take the key's release, too, as a wish to be free.
    if (!this.isCaptured) this.capturesOnRelease = this.handlers.escaped();
    else if (this.isPlaying(event)) document.exitPointerLock();
  }

  private isPlaying(event: Event): boolean {
    // The Enter that sends a line has closed the chat by now, and the mouse's events never aim at it.
    const isTyping = [event.target, document.activeElement].some((it) => it instanceof HTMLInputElement);
    return this.isCaptured && !isTyping;
  }

  private look(right: number, down: number): void {
    const { invertMouse, sensitivity } = settings;
    if (this.isCaptured) this.core.look(right, invertMouse ? -down : down, sensitivity);
  }

  private scroll(event: WheelEvent): void {
    if (!this.isPlaying(event)) return;
    event.preventDefault();
    this.press(wheelCode(event));
    this.release(wheelCode(event));
  }

  private press(code: string): void {
    if (this.handlers.offer(code)) return;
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

import { button, el } from "../dom";
import { logo } from "./join-screen";

export type Pages = Record<string, () => HTMLElement[]>;

/** In full screen, Chromium hands over keys that would close the tab. */
async function toggleFullScreen(): Promise<void> {
  if (document.fullscreenElement) return document.exitFullscreen();
  await document.documentElement.requestFullscreen();
  await (navigator as { keyboard?: { lock(codes: string[]): Promise<void> } }).keyboard?.lock([
    "KeyW",
    "KeyT",
    "KeyN",
    "Tab",
  ]);
}

/** What shows while the pointer is free. Play goes on behind it. */
export class Menu {
  private readonly page = el("div", "page");
  private readonly tabs: HTMLElement[];
  readonly element = Object.assign(el("div", "screen menu"), { hidden: true });
  /** The page that it opens at. */
  current: string;

  constructor(
    private readonly pages: Pages,
    resume: () => void,
  ) {
    this.current = Object.keys(pages)[0] ?? "";
    this.tabs = Object.keys(pages).map((name) => button(name, () => this.open(name), "tab"));
    const fullScreen = button(
      "Full screen",
      () => void toggleFullScreen().catch(() => undefined),
      "tab last",
    );
    this.element.append(
      el(
        "div",
        "panel",
        el("nav", "", logo(), button("Resume", resume, "primary"), ...this.tabs, fullScreen),
        this.page,
      ),
    );
    this.element.onclick = (event) => {
      if (event.target === this.element) resume();
    };
  }

  get isOpen(): boolean {
    return !this.element.hidden;
  }

  open(name = this.current): void {
    this.current = name;
    this.element.hidden = false;
    for (const tab of this.tabs) tab.classList.toggle("current", tab.textContent === name);
    this.page.replaceChildren(...(this.pages[name]?.() ?? []));
  }

  close(): void {
    // So that a field gives up what was typed in it, and keys go to the game.
    if (document.activeElement instanceof HTMLElement && this.element.contains(document.activeElement))
      document.activeElement.blur();
    this.element.hidden = true;
  }
}

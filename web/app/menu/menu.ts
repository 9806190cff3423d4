import { button, el } from "../dom";
import { logo } from "./join-screen";

export type Pages = Record<string, () => HTMLElement[] | Promise<HTMLElement[]>>;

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
    this.tabs = Object.keys(pages).map((name) => button(name, () => void this.open(name), "tab"));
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

  async open(name = this.current): Promise<void> {
    this.current = name;
    this.element.hidden = false;
    for (const tab of this.tabs) tab.classList.toggle("current", tab.textContent === name);
    const content = await Promise.resolve(this.pages[name]?.()).catch(() => undefined);
    if (this.current === name)
      this.page.replaceChildren(...(content ?? [el("p", "muted", "The server does not answer.")]));
  }
}

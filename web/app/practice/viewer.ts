import type { Core } from "../core/core";
import type { Frame } from "../core/frame";
import { Slot } from "../core/generated";
import type { ViewerControl } from "../core/messages";
import { button, el, setShown } from "../dom";
import { Digits } from "../hud/digits";
import { Label } from "../hud/label";
import { getRun, getRunFile, type StoredRun } from "../net/api";
import { SpeedGraph } from "./speed-graph";

/** Each with its button's text, its name, and its key's code and name. While the viewer is open, the keys are its own. */
const CONTROLS: [ViewerControl, string, string, string, string][] = [
  ["pause", "", "Play or pause", "KeyK", "K"],
  [{ skip: -5 }, "−5 s", "Back 5 seconds", "ArrowLeft", "←"],
  [{ skip: 5 }, "+5 s", "On 5 seconds", "ArrowRight", "→"],
  [{ step: -1 }, "−1", "Back a tick", "Comma", ","],
  [{ step: 1 }, "+1", "On a tick", "Period", "."],
  ["slower", "Slower", "Slower", "ArrowDown", "↓"],
  ["faster", "Faster", "Faster", "ArrowUp", "↑"],
  ["free_camera", "Free camera", "Free camera", "KeyF", "F"],
];

export interface ViewerHost {
  leave(): void;
  hint(text: string, isBad?: boolean): void;
  /** Whether the keyboard belongs to the chat or the menu just now. */
  isBusy(): boolean;
}

/** The replay viewer's controls. */
export class Viewer {
  private readonly graph = new SpeedGraph((seek) => this.control({ seek }));
  private readonly rate = new Digits("", { decimals: 2 });
  private readonly tick = new Digits("");
  private readonly note = new Label(el("span", "muted"));
  private readonly playing = new Label(el("span", "playing"));
  private readonly camera = new Label(el("span", "camera", "Free camera"));
  private readonly exit = button("Leave", () => this.host.leave());
  readonly element = Object.assign(el("div", "viewer panel"), { hidden: true });
  private id = 0;
  private loads = 0;
  private isVisit = false;

  constructor(
    private readonly core: Core,
    private readonly host: ViewerHost,
  ) {
    const buttons = CONTROLS.map(([control, text, ariaLabel, , key]) => {
      const made = Object.assign(
        button("", () => this.control(control)),
        { ariaLabel, title: ariaLabel },
      );
      const face =
        control === "pause" ? this.playing.element : control === "free_camera" ? this.camera.element : text;
      made.append(face, el("kbd", "", key));
      return made;
    });
    const figures = el("span", "figures", this.rate.element, "× · tick ", this.tick.element);
    const link = button("Copy link", () => void this.copyLink());
    this.element.append(
      this.graph.element,
      el("div", "controls", ...buttons, figures, this.note.element, link, this.exit),
    );
    addEventListener("keydown", (event) => this.press(event), { capture: true });
  }

  get isOpen(): boolean {
    return !this.element.hidden;
  }

  /** Forgets a run that is still on its way. */
  cancel(): void {
    this.loads++;
  }

  /** Plays a run on the map that is shown, or throws why it cannot. `visited` is the run, where no game is joined. */
  async open(id: number, visited?: StoredRun): Promise<void> {
    const load = ++this.loads;
    const [{ seconds, mode }, path, replay = new Uint8Array()] = await Promise.all([
      visited ?? getRun(id),
      getRunFile(id, "/path"),
      getRunFile(id, ""),
    ]);
    if (load !== this.loads) return;
    if (!path) throw new Error(`run ${id} has no replay`);
    const files = new Uint8Array(path.length + replay.length);
    files.set(path);
    files.set(replay, path.length);
    const [problem, speeds] = this.core.ask(
      "practice",
      { view: { path_bytes: path.length, seconds, mode } },
      files,
    );
    if (!speeds) throw new Error(`run ${id} cannot be read: ${problem ?? "there is no map"}`);
    [this.id, this.isVisit] = [id, visited !== undefined];
    this.exit.textContent = visited ? "Join the game" : "Leave";
    this.graph.draw(new Float32Array(speeds.buffer));
  }

  private control(viewer: ViewerControl): void {
    this.core.ask("practice", { viewer });
  }

  private press(event: KeyboardEvent): void {
    if (!this.isOpen || this.host.isBusy() || event.altKey || event.metaKey || event.ctrlKey) return;
    // In a game, jumping goes back to it.
    const code = this.isVisit && event.code === "Space" ? "KeyK" : event.code;
    const [control] = CONTROLS.find((row) => row[3] === code) ?? [];
    if (!control) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    if (!event.repeat || typeof control !== "string") this.control(control);
  }

  private async copyLink(): Promise<void> {
    const { href } = new URL(`?replay=${this.id}`, location.href);
    try {
      await navigator.clipboard.writeText(href);
      this.host.hint("Link copied");
    } catch {
      this.host.hint(href);
    }
  }

  update(frame: Frame | null): void {
    if (!setShown(this.element, frame?.has(Slot.Progress) ?? false) || !frame) return;
    this.graph.point(frame.at(Slot.Progress));
    this.rate.set(frame.at(Slot.Rate));
    this.tick.set(frame.count(Slot.Tick));
    this.playing.setText(frame.is(Slot.Playing) ? "Pause" : "Play");
    this.camera.setState(frame.is(Slot.FreeCamera) ? "good" : "");
    this.note.setText(frame.count(Slot.Simulated) < 0 ? "Positions only" : "");
  }
}

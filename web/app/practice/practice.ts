import type { Core } from "../core/core";
import type { Frame } from "../core/frame";
import type { UiEvent } from "../core/messages";
import type { Hud } from "../hud/hud";
import { Sound } from "../sound/sound";
import { Ghost } from "./ghost";
import { Lesson } from "./lesson";
import { Strafes } from "./strafes";
import { Viewer, type ViewerHost } from "./viewer";

/** Joins the aids to practice, and the sound. */
export class Practice {
  readonly viewer: Viewer;
  private readonly sound = new Sound();
  private readonly strafes = new Strafes();
  private readonly ghost: Ghost;
  private readonly lesson: Lesson;
  private map = "";

  constructor(
    core: Core,
    private readonly hud: Hud,
    host: Omit<ViewerHost, "hint">,
  ) {
    const hint = (text: string, isBad?: boolean) => hud.flashes.hint(text, isBad);
    this.viewer = new Viewer(core, { ...host, hint });
    this.ghost = new Ghost(core, hint);
    this.lesson = new Lesson(core, () => this.sound.play("ahead"));
    hud.addPractice(this.lesson.element, this.ghost.element, this.strafes.element, this.viewer.element);
  }

  onEvent(event: UiEvent): void {
    this.sound.onEvent(event);
    switch (event.kind) {
      case "welcomed":
        this.lesson.forget();
        this.viewer.cancel();
        break;
      case "loaded":
        this.map = event.map;
        this.viewer.cancel();
        break;
      case "spawned":
        this.ghost.enter(this.map, event.mode, event.style);
        this.lesson.enter(this.map);
        this.viewer.cancel();
        break;
      case "stored":
        if (event.saved) void this.ghost.refresh();
        break;
      case "run_left":
        this.ghost.refreshIfStale();
        break;
      case "watching":
        this.viewer.cancel();
        break;
      case "replay":
        // The server plays it meanwhile, and goes on if this fails.
        this.viewer.open(event.id).catch((error: unknown) => {
          this.hud.flashes.hint(`No controls for this replay: ${(error as Error).message}`, true);
        });
        break;
      case "switch":
        if (event.name === "ghost") this.ghost.cycle();
        if (event.name === "lesson") this.hud.flashes.hint(this.lesson.toggle());
        break;
    }
  }

  update(frame: Frame | null): void {
    this.sound.update(frame);
    this.viewer.update(frame);
    if (!frame) return;
    this.ghost.update(frame, !this.hud.isWatching);
    this.strafes.update(frame);
    this.lesson.update(frame);
  }
}

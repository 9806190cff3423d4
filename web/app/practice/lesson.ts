import type { Core } from "../core/core";
import type { Frame } from "../core/frame";
import { Slot } from "../core/generated";
import type { Subject } from "../core/messages";
import { type Child, el, setShown } from "../dom";
import { keyFor } from "../hud/course-tips";
import { settings } from "../settings";
import { readStored, writeStored } from "../storage";

const SUBJECTS = new Map<string, Subject>([
  ["surf_intro", "surf"],
  ["kz_intro", "kz"],
]);

/** In the order in which `src/practice/lesson.rs` judges them, and then a last word. Braces hold an action. */
const STEPS: Record<Subject, string[]> = {
  surf: [
    "Look with the mouse, and walk toward the ramp with {forward}.",
    "Drop onto the ramp's left face. Let go of {forward} and hold {right}, toward the ramp. Look along it.",
    "Ride this ramp to its end. The next is on your left, so change keys in the air, and hold {left}.",
    "Ride on to the violet pane. Stay high on each ramp, and leave by its far end. If you fall, just try again.",
    "These ramps bend. Keep holding the key toward the ramp, and turn the mouse smoothly with it.",
    "That is surfing. Finish the course to get a ghost to race, and type {!strafes} to see where speed is lost.",
  ],
  kz: [
    "Look with the mouse, and walk with {forward}. The timer starts as you leave the green box.",
    "Walk into the ladder, look up, and hold {forward} to climb.",
    "Stand on a floor and set a checkpoint with {!checkpoint}. Step away, and go back to it with {!teleport}.",
    "Run and jump with {jump}. In the air, let go of {forward}, hold {left} and turn the mouse smoothly left. That gains speed.",
    "Go on to the gaps. Run, jump at the very edge, strafe, and hold {duck} before you land.",
    "That is kz. Finish the course to get a ghost to race. A run with no teleports is a pro run.",
  ],
};
const MISTAKE = "Let go of {forward}: it takes you off the ramp.";
const LAST_WORD_MS = 15_000;
const BAR_STEPS = 50;

function withKeys(text: string): Child[] {
  return text.split(/[{}]/).map((part, at) => (at % 2 ? el("kbd", "", keyFor(part)) : part));
}

/** A few steps for someone new, once on each of the two first maps. */
export class Lesson {
  private readonly title = el("small");
  private readonly text = el("p");
  private readonly mistake = el("p", "behind");
  private readonly bar = Object.assign(el("progress"), { max: BAR_STEPS });
  private readonly skip = el("p", "muted", ...withKeys("Type {!lesson} to skip."));
  readonly element = el("div", "lesson panel", this.title, this.text, this.bar, this.mistake, this.skip);
  private subject?: Subject;
  private isOn = false;
  private step = -1;
  private filled = 0;
  private binds = settings.binds;
  private closing?: number;

  /** `passed` is told of each step that is done. */
  constructor(
    private readonly core: Core,
    private readonly passed: () => void,
  ) {
    this.element.hidden = true;
  }

  /** A new connection's core knows of no lesson. */
  forget(): void {
    this.subject = undefined;
    this.set(false);
  }

  enter(map: string): void {
    if (SUBJECTS.get(map) === this.subject) return;
    this.subject = SUBJECTS.get(map);
    this.set(this.subject !== undefined && readStored(`lesson.${this.subject}`) === null);
  }

  /** Gives what to tell the player. */
  toggle(): string {
    if (!this.subject) return "The lessons are on surf_intro and kz_intro";
    this.markAsTaken();
    this.set(!this.isOn);
    return this.isOn ? "The lesson begins" : "Lesson closed. !lesson begins it again";
  }

  private markAsTaken(): void {
    if (this.subject) writeStored(`lesson.${this.subject}`, "taken");
  }

  private set(isOn: boolean): void {
    clearTimeout(this.closing);
    [this.isOn, this.step] = [isOn, -1];
    this.core.ask("practice", { lesson: isOn ? (this.subject ?? null) : null });
  }

  update(frame: Frame): void {
    if (!setShown(this.element, frame.has(Slot.LessonStep))) return;
    const step = frame.count(Slot.LessonStep);
    if (step !== this.step || this.binds !== settings.binds) this.show(step);
    const filled = (frame.at(Slot.LessonProgress) * BAR_STEPS) | 0;
    if (filled !== this.filled) this.bar.value = this.filled = filled;
    setShown(this.mistake, this.subject === "surf" && frame.is(Slot.LessonMistake));
  }

  private show(step: number): void {
    const steps = this.subject ? STEPS[this.subject] : [];
    const isOver = step === steps.length - 1;
    if (step > Math.max(this.step, 0)) this.passed();
    if (isOver && step !== this.step) {
      this.markAsTaken();
      this.closing = window.setTimeout(() => this.set(false), LAST_WORD_MS);
    }
    [this.step, this.binds] = [step, settings.binds];
    this.title.textContent = isOver ? "Lesson done" : `Lesson · ${step + 1} of ${steps.length - 1}`;
    this.text.replaceChildren(...withKeys(steps[step] ?? ""));
    this.mistake.replaceChildren(...withKeys(MISTAKE));
    this.bar.hidden = this.skip.hidden = isOver;
  }
}

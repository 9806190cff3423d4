import type { Frame } from "../core/frame";
import { Slot } from "../core/generated";
import type { Spawned, UiEvent } from "../core/messages";
import { el, setShown } from "../dom";
import { categoryName, clock, trackName } from "../format";
import type { StoredRun } from "../net/api";
import type { View } from "../scene/view";
import { settings } from "../settings";
import { Chat } from "./chat";
import { courseTips, idleText, keyFor } from "./course-tips";
import { Flashes } from "./flashes";
import { Gauges } from "./gauges";
import { Label } from "./label";
import { Names } from "./names";
import { NetGraph } from "./net-graph";
import { Scoreboard } from "./scoreboard";
import { Vote } from "./vote";
import { ZonePanel } from "./zone-panel";

/** All that lies over the world during play. */
export class Hud {
  readonly chat: Chat;
  readonly flashes = new Flashes();
  readonly vote = new Vote();
  readonly zonePanel = new ZonePanel();
  readonly netGraph = new NetGraph();
  readonly scoreboard = new Scoreboard();
  readonly scores = Object.assign(el("div", "scores panel", ...this.scoreboard.elements), { hidden: true });
  readonly element = el("div", "hud idle");
  private readonly gauges = new Gauges();
  private readonly names: Names;
  private readonly place = el("div", "place");
  private readonly banner = new Label(el("div", "banner"));
  private readonly legend = el(
    "div",
    "legend panel",
    ...["Collision triangles", "Previous valid plane", "Nudge", "False plane", "Ledge ray"].map((text) =>
      el("p", "", text),
    ),
  );
  private map = "";
  private spawned?: Spawned;
  private tipsGiven = "";
  private watching: string | null = null;
  /** What names a key, and the binds that it was made for. */
  private texts?: { binds: object; idle: string; watching: string };

  constructor(say: (text: string) => boolean, nameOf: (slot: number) => string) {
    this.chat = new Chat(say);
    this.names = new Names(nameOf);
    const { headline, hints, jumps, splits } = this.flashes;
    this.element.append(
      this.names.element,
      el("div", "crosshair"),
      el("div", "column", this.place, splits, this.vote.element, this.chat.element),
      el("div", "column middle", this.banner.element, headline, hints, this.gauges.element),
      el("div", "column last", this.zonePanel.element, this.netGraph.element, this.legend, jumps),
      this.scores,
    );
  }

  addPractice(lesson: HTMLElement, ghost: HTMLElement, strafes: HTMLElement, viewer: HTMLElement): void {
    this.place.after(lesson);
    this.gauges.timer.before(ghost);
    this.zonePanel.element.after(strafes);
    this.element.append(viewer);
  }

  /** For a run that is watched without joining. */
  showVisit({ map, mode, style, track, stage, player, seconds }: StoredRun): void {
    this.place.replaceChildren(
      el("b", "", map),
      el("span", "tag", categoryName(mode, style)),
      track > 0 ? trackName(track) : "",
      stage ? ` Stage ${stage}` : "",
    );
    this.watching = `${player} · ${clock(seconds)}`;
    document.title = `${this.watching} · ${map}`;
  }

  get isWatching(): boolean {
    return this.watching !== null;
  }

  onEvent(event: UiEvent): void {
    this.texts = undefined;
    switch (event.kind) {
      case "welcomed":
        this.watching = null;
        this.vote.show([], 0);
        break;
      case "loaded":
        this.map = event.map;
        break;
      case "spawned":
        this.onSpawn(event);
        break;
      case "watching":
        this.watching = event.name;
        this.flashes.clear();
        break;
      case "run_left":
        this.flashes.clearSplits();
        break;
      case "chat":
        this.chat.message(event.name, event.admin, event.text);
        break;
      case "notice":
        this.chat.notice(event.text);
        break;
      case "hint":
        this.flashes.hint(event.text, event.bad);
        break;
      case "split":
        this.flashes.split(event);
        break;
      case "finished":
        this.flashes.finish(event.seconds, event.ranked);
        break;
      case "stored":
        this.flashes.hint(event.saved ? "Time saved" : "The server could not save this time", !event.saved);
        break;
      case "jump":
        if (settings.jumpStats) this.flashes.jump(event.jump);
        break;
      case "vote":
        this.vote.show(event.choices, event.seconds_left);
        break;
    }
  }

  private onSpawn(spawned: Spawned): void {
    this.spawned = spawned;
    this.place.replaceChildren(
      el("b", "", this.map),
      el("span", "tag", categoryName(spawned.mode, spawned.style)),
    );
    this.flashes.clear();
    const course = `${this.map} ${spawned.mode}`;
    if (course !== this.tipsGiven) for (const tip of courseTips(spawned)) this.chat.notice(...tip);
    this.tipsGiven = course;
  }

  /** `isAway` is for a pointer that is free with no menu to use it on. */
  update(now: number, frame: Frame | null, view: View, isAway: boolean): void {
    // Not `hidden`, which would take the keyboard from an open chat.
    this.element.classList.toggle("idle", !frame);
    if (!frame) return;
    this.element.classList.toggle("underwater", frame.underwater);
    setShown(this.netGraph.element, settings.netGraph);
    setShown(this.legend, settings.debug);
    const texts = this.texts?.binds === settings.binds ? this.texts : (this.texts = this.makeTexts());
    const banner = isAway ? "Click to play, or press Esc for the menu" : texts.watching;
    this.banner.setText(frame.is(Slot.Silent) ? "No word from the server…" : banner);
    if (this.isWatching) this.flashes.followWatched(frame.at(Slot.Seconds));
    this.gauges.update(now, frame, texts.idle, this.isWatching);
    this.names.update(frame, view);
    this.vote.update(now);
    this.zonePanel.update(frame.zoneEditor);
  }

  private makeTexts() {
    const { spawned, watching } = this;
    const inGame = watching === null ? "" : `Watching ${watching} · ${keyFor("jump")} to return`;
    return {
      binds: settings.binds,
      idle: spawned ? idleText(spawned) : "",
      watching: spawned ? inGame : (watching ?? ""),
    };
  }
}

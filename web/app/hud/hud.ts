import type { Frame, UiEvent } from "../core/messages";
import { el, setText } from "../dom";
import type { View } from "../scene/view";
import { settings } from "../settings";
import { Chat } from "./chat";
import { Flashes } from "./flashes";
import { Gauges } from "./gauges";
import { Names } from "./names";
import { NetGraph } from "./net-graph";
import { Vote } from "./vote";

/** All that lies over the world during play. */
export class Hud {
  readonly chat: Chat;
  readonly flashes = new Flashes();
  readonly vote = new Vote();
  readonly netGraph = new NetGraph();
  readonly scores = Object.assign(el("div", "scores panel"), { hidden: true });
  readonly element = el("div", "hud");
  private readonly gauges = new Gauges();
  private readonly names = new Names();
  private readonly place = el("div", "place");
  private readonly banner = el("div", "banner");
  private readonly legend = el(
    "div",
    "legend panel",
    ...["Collision triangles", "Previous valid plane", "Nudge", "False plane", "Ledge ray"].map((text) =>
      el("p", "", text),
    ),
  );
  private map = "";
  private watching: string | null = null;

  constructor(say: (text: string) => void) {
    this.chat = new Chat(say);
    const corner = el("div", "corner", this.netGraph.element, this.legend);
    this.element.append(
      this.names.element,
      el("div", "crosshair"),
      this.gauges.element,
      this.place,
      this.banner,
    );
    this.element.append(...this.flashes.elements, this.vote.element, corner, this.chat.element, this.scores);
  }

  get isWatching(): boolean {
    return this.watching !== null;
  }

  onEvent(event: UiEvent): void {
    switch (event.kind) {
      case "welcomed":
        this.watching = null;
        this.vote.show([], 0);
        break;
      case "loaded":
        this.map = event.map;
        break;
      case "spawned":
        this.place.replaceChildren(el("b", "", this.map), el("span", "tag", event.mode));
        this.flashes.clearSplits();
        break;
      case "watching":
        this.watching = event.name;
        this.flashes.clearSplits();
        break;
      case "started":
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

  update(now: number, frame: Frame | null, view: View): void {
    this.element.hidden = !frame;
    if (!frame) return;
    this.element.classList.toggle("underwater", frame.underwater);
    this.netGraph.element.hidden = !settings.netGraph;
    this.legend.hidden = !settings.debug;
    const watching = this.watching === null ? "" : `Watching ${this.watching} · jump to return`;
    setText(this.banner, frame.silent ? "No word from the server…" : watching);
    this.gauges.update(now, frame);
    this.names.update(frame.others, view);
    this.vote.update(now);
  }
}

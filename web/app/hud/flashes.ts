import type { Jump, Split } from "../core/messages";
import { type Child, el } from "../dom";
import { clock, signed } from "../format";

const SPLITS_SHOWN = 8;

function gap(label: string, seconds: number | null): HTMLElement {
  return seconds === null
    ? el("span")
    : el("span", seconds <= 0 ? "ahead" : "behind", `${label} ${signed(seconds)}`);
}

function figure(label: string, value: string): HTMLElement {
  return el("span", "", el("b", "", value), ` ${label}`);
}

/** What shows for a few seconds: hints, splits, finishes and jumps. */
export class Flashes {
  readonly headline = el("div", "headline");
  readonly hints = el("div", "hint");
  readonly jumps = el("div", "jump-stats");
  readonly splits = el("div", "splits");

  private finishedIn?: number;
  private watchedSeconds = NaN;
  private endsWithFinish = false;

  private show(place: HTMLElement, className: string, ...children: Child[]): void {
    place.replaceChildren(el("div", `flash ${className}`, ...children));
  }

  hint(text: string, isBad = false): void {
    this.show(this.hints, isBad ? "behind" : "", text);
  }

  clearSplits(): void {
    this.splits.replaceChildren();
    // A finish is worth seeing after an instant restart, too.
    if (!this.endsWithFinish) this.headline.replaceChildren();
    this.endsWithFinish = false;
  }

  clear(): void {
    for (const place of [this.headline, this.hints, this.jumps, this.splits]) place.replaceChildren();
    [this.watchedSeconds, this.endsWithFinish] = [NaN, false];
  }

  /** Takes a watched run's time or NaN, each frame. Only that tells when its player starts over. */
  followWatched(seconds: number): void {
    const before = this.watchedSeconds;
    this.watchedSeconds = seconds;
    const isOver = Number.isNaN(seconds)
      ? !Number.isNaN(before) && !this.endsWithFinish
      : !(seconds >= before);
    if (isOver) this.clearSplits();
  }

  split({ place, seconds, to_own_best, to_record, current }: Split): void {
    const gaps = () => [gap("PB", to_own_best), gap("SR", to_record)];
    // A finish is followed by its own split.
    if (seconds === this.finishedIn) this.headline.firstElementChild?.append(el("p", "", ...gaps()));
    else if (current)
      this.show(
        this.headline,
        "",
        el("small", "", place),
        el("strong", "", clock(seconds)),
        el("p", "", ...gaps()),
      );
    if (!current) return;
    this.endsWithFinish = place === "finish";
    this.splits.append(el("div", "", el("span", "", place), el("b", "", clock(seconds)), ...gaps()));
    if (this.splits.childElementCount > SPLITS_SHOWN) this.splits.firstElementChild?.remove();
  }

  finish(seconds: number, isRanked: boolean): void {
    [this.finishedIn, this.endsWithFinish] = [seconds, true];
    const title = isRanked ? "Finished" : "Finished, unranked";
    this.show(
      this.headline,
      isRanked ? "finish" : "",
      el("small", "", title),
      el("strong", "", clock(seconds)),
    );
  }

  jump(jump: Jump): void {
    const title = [jump.kind, jump.void ?? jump.tier].filter(Boolean).join(" · ").replaceAll("_", " ");
    const figures = [
      figure("pre", jump.pre.toFixed(0)),
      figure("max", jump.max.toFixed(0)),
      figure("strafes", `${jump.strafes}`),
      figure("sync", `${jump.sync.toFixed(0)}%`),
      figure("height", jump.height.toFixed(1)),
      ...(jump.block === null ? [] : [figure("block", `${jump.block}`)]),
      ...(jump.edge === null ? [] : [figure("edge", jump.edge.toFixed(1))]),
    ];
    const distance = el("strong", jump.tier && !jump.void ? "ahead" : "", jump.distance.toFixed(2));
    this.show(this.jumps, "panel", el("small", "", title), distance, el("p", "", ...figures));
  }
}

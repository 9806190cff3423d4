import type { Core } from "../core/core";
import type { Frame } from "../core/frame";
import { Slot } from "../core/generated";
import { el, setShown } from "../dom";
import { clock } from "../format";
import { Digits } from "../hud/digits";
import { Label } from "../hud/label";
import { secretKeyBytes } from "../identity";
import { type Best, getBests, getRunFile } from "../net/api";
import { change, GHOSTS, settings } from "../settings";

/** Someone else may have set a record meanwhile, and a look-up may have failed. */
const STALE_MS = 30_000;
/** An imported time may have no path, and the next on the board then serves. */
const CANDIDATES = 20;

/** Chooses the run to race, and shows how the player stands against it. */
export class Ghost {
  private readonly behind = new Digits("", { decimals: 2, signed: true });
  private readonly faster = new Digits("", { signed: true });
  private readonly gap = new Label(el("b", "", this.behind.element));
  private readonly pace = new Label(el("span", "", this.faster.element, " u/s"));
  private readonly title = el("bdi", "muted");
  readonly element = el("div", "ghost", this.gap.element, this.pace.element, this.title);
  private board?: { map: string; mode: string; style: string };
  private track = 0;
  private choice = settings.ghost;
  private id?: number;
  private lookups = 0;
  private lookedAt = 0;

  constructor(
    private readonly core: Core,
    private readonly hint: (text: string, isBad?: boolean) => void,
  ) {
    this.element.hidden = true;
  }

  enter(map: string, mode: string, style: string): void {
    this.board = { map, mode, style };
    this.drop();
    void this.refresh();
  }

  /** Goes on to the next choice. */
  cycle(): void {
    const choices = Object.keys(GHOSTS);
    change({ ghost: (this.choice = choices[(choices.indexOf(settings.ghost) + 1) % choices.length] ?? "") });
    void this.refresh(true);
  }

  refreshIfStale(): void {
    if (performance.now() > this.lookedAt + STALE_MS) void this.refresh();
  }

  async refresh(isAsked = false): Promise<void> {
    const lookup = ++this.lookups;
    this.lookedAt = performance.now();
    try {
      const best = await this.find();
      const path = best && best.id !== this.id ? await getRunFile(best.id, "/path") : undefined;
      if (lookup !== this.lookups) return;
      if (!best) this.drop();
      else if (best.id !== this.id) this.race(best, path);
      this.title.textContent = best && this.choice === "record" ? best.player : "your best";
      const none = this.choice === "off" ? "No ghost" : `No ghost yet: there is no ${this.choice} to race`;
      if (isAsked) this.hint(best ? `Racing ${best.player}, ${clock(best.seconds)}` : none);
    } catch (error) {
      if (lookup !== this.lookups || !isAsked) return;
      this.drop();
      this.hint(`No ghost: ${(error as Error).message}`, true);
    }
  }

  private async find(): Promise<Best | undefined> {
    if (!this.board || this.choice === "off") return undefined;
    const board = { ...this.board, track: `${this.track}`, limit: `${CANDIDATES}` };
    const first = async (filter: Record<string, string>) =>
      (await getBests(new URLSearchParams({ ...board, ...filter }))).find((best) => best.has_path);
    if (this.choice === "record") return (await first({})) ?? first({ bots: "1" });
    return first({ key: this.core.ask("public_key", secretKeyBytes())[0] ?? "" });
  }

  private race({ id, seconds }: Best, path?: Uint8Array): void {
    this.drop();
    if (!path) throw new Error("that run has no replay");
    const [problem] = this.core.ask("practice", { ghost: seconds }, path);
    if (problem !== null) throw new Error(problem);
    this.id = id;
  }

  private drop(): void {
    this.id = undefined;
    this.core.ask("practice", { ghost: null });
  }

  /** `isOwnRun` is false while the player watches another. */
  update(frame: Frame, isOwnRun: boolean): void {
    if (this.choice !== settings.ghost || (isOwnRun && this.track !== frame.run.track))
      this.retarget(frame, isOwnRun);
    if (!setShown(this.element, frame.has(Slot.Behind))) return;
    this.behind.set(frame.at(Slot.Behind));
    this.faster.set(frame.at(Slot.Faster));
    this.gap.setState(frame.at(Slot.Behind) < 0.005 ? "good" : "bad");
    this.pace.setState(frame.at(Slot.Faster) > -0.5 ? "good" : "bad");
  }

  private retarget({ run }: Frame, isOwnRun: boolean): void {
    [this.choice, this.track] = [settings.ghost, isOwnRun ? run.track : this.track];
    this.drop();
    void this.refresh();
  }
}

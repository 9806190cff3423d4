import type { Core } from "./core/core";
import type { Lag, UiEvent, Recovery } from "./core/messages";
import { el, saveFile } from "./dom";
import { Hud } from "./hud/hud";
import { Scoreboard } from "./hud/scoreboard";
import { ZONE_KEYS } from "./hud/zone-panel";
import type { Shortcut } from "./input/binds";
import { Input } from "./input/input";
import { Account } from "./menu/account";
import { Boards } from "./menu/boards";
import { type JoinScreen, tips } from "./menu/join-screen";
import { keysPage } from "./menu/keys";
import { Menu, type Pages } from "./menu/menu";
import { netcodePage, optionsPage } from "./menu/options";
import { getStatus } from "./net/api";
import { Connection, type Listener } from "./net/connection";
import { Practice } from "./practice/practice";
import { linkedReplay, visit } from "./practice/visit";
import { View } from "./scene/view";
import { settings, type Switch, toggle } from "./settings";

/** The chat commands that switch part of the display. */
const SWITCHES = new Map<string, [Switch, string]>([
  ["hide", ["others", "Other players"]],
  ["showzones", ["zones", "Zones"]],
  ["jumpstats", ["jumpStats", "Jump statistics"]],
  ["strafes", ["strafes", "Strafe feedback"]],
]);

/** Joins the parts of the page. */
export class Game implements Listener {
  private readonly view: View;
  private readonly hud: Hud;
  private readonly practice: Practice;
  private readonly input: Input;
  private readonly menu: Menu;
  private readonly connection: Connection;
  private readonly lag: Lag = { ping_ms: 0, jitter_ms: 0, loss_percent: 0 };
  private readonly players = new Scoreboard((id) => this.watch(`spec #${id}`));
  private readonly boards = new Boards((id) => this.watch(`replay #${id}`));
  private readonly account = new Account((text) => this.connection.say(text));
  private readonly outdated = Object.assign(el("p", "behind", "The server does not answer."), {
    hidden: true,
  });
  private readonly course = { map: "", tracks: [] as number[], mode: "", style: "" };
  private isPolling = false;
  private slot?: number;
  private ping?: number;

  constructor(
    private readonly core: Core,
    private readonly joinScreen: JoinScreen,
  ) {
    this.view = new View(core, (text) => this.hud.chat.notice(text));
    this.hud = new Hud(
      (text) => this.connection.say(text),
      (slot) => core.ask("name", { now: performance.now(), slot })[0] ?? "",
    );
    this.practice = new Practice(core, this.hud, {
      leave: () => (linkedReplay === null ? this.watch("unspec") : location.assign(location.pathname)),
      isBusy: () => this.menu.isOpen || document.activeElement instanceof HTMLInputElement,
    });
    this.connection = new Connection(core, this);
    this.menu = new Menu(this.pages(), () => void this.input.capture());
    this.input = new Input(core, this.view.canvas, {
      shortcut: (name, isDown) => this.shortcut(name, isDown),
      offer: (code) => this.vote(code) || this.editZone(code),
      jumped: () => {
        if (this.hud.isWatching) this.perform("unspec");
      },
      captured: () => {
        // The replay viewer has its own use for a free pointer.
        if (this.input.isCaptured || !this.practice.viewer.isOpen) this.showMenuIfFree();
      },
      escaped: () => this.toggleMenu(),
    });
  }

  async start(): Promise<void> {
    document.body.prepend(this.view.canvas, this.hud.element);
    document.body.append(this.menu.element);
    requestAnimationFrame(this.draw);
    setInterval(() => this.measure(), 100);
    setInterval(() => void this.refreshStatus(), 1000);
    addEventListener("beforeunload", (event) => {
      // Most likely Ctrl+W, from ducking forward.
      if (this.input.isCaptured) event.preventDefault();
    });
    await (linkedReplay === null ? this.joinScreen.showForm(this.join) : this.showReplay(linkedReplay));
  }

  private async showReplay(id: string): Promise<void> {
    try {
      const { run, hasMap, events } = await visit(this.core, id);
      for (const event of events) this.onEvent(event);
      await this.practice.viewer.open(run.id, run);
      this.hud.showVisit(run);
      if (!hasMap)
        this.hud.chat.notice(`This server does not have ${run.map}, so the run is shown without it.`);
      this.joinScreen.hide();
    } catch (error) {
      this.joinScreen.showError(`This replay cannot be shown: ${(error as Error).message}`);
    }
  }

  private readonly join = (password: string) => {
    void this.input.capture();
    this.connection.join(password);
  };

  private readonly draw = () => {
    this.connection.advance();
    const now = performance.now();
    const frame = this.view.draw(now);
    this.practice.update(frame);
    const isAway = !this.input.isCaptured && !this.menu.isOpen && !this.practice.viewer.isOpen;
    this.hud.update(now, frame, this.view, isAway);
    requestAnimationFrame(this.draw);
  };

  onEvent(event: UiEvent): void {
    this.hud.onEvent(event);
    this.practice.onEvent(event);
    this.account.onEvent(event);
    if (event.kind === "welcomed") [this.slot, this.ping] = [event.slot, undefined];
    if (event.kind === "stored") this.boards.expire();
    if (event.kind === "downloading") {
      const megabytes = (event.size / 1e6).toFixed(event.size < 1e6 ? 2 : 1);
      this.joinScreen.waiting(`Downloading ${event.map} (${megabytes} MB)…`, event.received / event.size);
    } else if (event.kind === "loaded") {
      Object.assign(this.course, { map: event.map, tracks: event.tracks });
      this.view.loadMap(event.map, event.hash);
    } else if (event.kind === "spawned") {
      Object.assign(this.course, { mode: event.mode, style: event.style });
      this.joinScreen.hide();
      this.showMenuIfFree();
    } else if (event.kind === "switch" && event.name === "drawzones") {
      this.core.ask("edit_zone", { now: performance.now(), edit: "toggle" });
    } else if (event.kind === "switch") {
      const [name, label] = SWITCHES.get(event.name) ?? [];
      if (!name || !label) return;
      toggle(name);
      this.hud.flashes.hint(`${label} ${settings[name] ? "shown" : "hidden"}`);
    }
  }

  connecting(text: string): void {
    this.joinScreen.waiting(text);
    this.menu.close();
  }

  returned(text: string): void {
    this.hud.chat.notice(text);
    this.hud.flashes.hint(text);
  }

  stopped(text: string, recovery: Recovery): void {
    document.exitPointerLock();
    this.joinScreen.showError(text, recovery);
    this.hud.chat.close();
    this.menu.close();
    if (recovery !== "reload") void this.joinScreen.showForm(this.join, text);
  }

  private showMenuIfFree(): void {
    if (this.input.isCaptured) {
      this.menu.close();
    } else if (this.joinScreen.element.hidden && !this.menu.isOpen) {
      // Esc frees the pointer without a key event. A player who only changed windows keeps their line.
      if (document.hasFocus()) this.hud.chat.discard();
      else this.hud.chat.close();
      this.menu.open();
    }
  }

  /** Gives whether it closed. */
  private toggleMenu(): boolean {
    const wasOpen = this.menu.isOpen;
    if (wasOpen) this.menu.close();
    else this.showMenuIfFree();
    return wasOpen;
  }

  /** Gives whether the key is a choice of the vote. */
  private vote(code: string): boolean {
    const choice = Number(/^Digit([1-9])$/.exec(code)?.[1]);
    if (this.hud.vote.offers(choice)) this.perform(`vote ${choice}`);
    return this.hud.vote.offers(choice);
  }

  /** Gives whether the key is the zone editor's. */
  private editZone(code: string): boolean {
    const edit = this.hud.zonePanel.isOpen ? ZONE_KEYS.get(code) : undefined;
    if (edit) this.core.ask("edit_zone", { now: performance.now(), edit });
    return edit !== undefined;
  }

  private watch(command: string): void {
    this.perform(command);
    void this.input.capture();
  }

  private perform(command: string): void {
    this.core.ask("perform", { command });
  }

  private pages(): Pages {
    if (linkedReplay !== null) return { Settings: optionsPage, Keys: keysPage };
    const live = (elements: HTMLElement[]) => {
      void this.refreshStatus();
      return [this.outdated, ...elements];
    };
    return {
      Players: () => live([...this.players.elements, tips()]),
      Leaderboards: () => {
        this.boards.expire();
        return live(this.boards.elements);
      },
      Settings: optionsPage,
      Keys: keysPage,
      Account: () => this.account.page(),
      Netcode: () =>
        netcodePage(
          this.lag,
          () => this.core.ask("lag", this.lag),
          () => this.saveScenario(),
          () => saveFile("surfd-link.csv", this.hud.netGraph.trace.csv()),
        ),
    };
  }

  private shortcut(name: Shortcut, isDown: boolean): void {
    if (name === "scores") {
      this.hud.scores.hidden = !isDown;
      if (isDown) void this.refreshStatus();
    } else if (!isDown) {
      return;
    } else if (name === "chat" || name === "command") {
      this.hud.chat.open(name === "command" ? "!" : "");
    } else if (name === "boards") {
      if (linkedReplay === null) this.menu.open("Leaderboards");
      document.exitPointerLock();
    } else if (name === "scenario") {
      this.saveScenario();
    } else {
      toggle(name);
    }
  }

  private saveScenario(): void {
    const [, file] = this.core.ask("scenario", {});
    if (!file) return;
    saveFile(`surfd-${new Date().toISOString().slice(0, 19).replaceAll(":", "")}.json`, file);
    this.hud.flashes.hint("Saved the last ten seconds, for surfd simulate");
  }

  private measure(): void {
    const [stats] = this.core.ask("measure", {});
    if (stats) this.hud.netGraph.add(stats, this.ping);
  }

  /** Only while something shows it. */
  private async refreshStatus(): Promise<void> {
    const shows = (page: string) => this.menu.isOpen && this.menu.current === page;
    const isWanted =
      !this.hud.scores.hidden || settings.netGraph || shows("Players") || shows("Leaderboards");
    if (!isWanted || this.isPolling || document.hidden || !this.joinScreen.element.hidden) return;
    // One at a time, or an older answer could come last.
    this.isPolling = true;
    const status = await getStatus().catch(() => undefined);
    this.isPolling = false;
    this.outdated.hidden = status !== undefined;
    if (!status) return;
    if (!this.hud.scores.hidden) this.hud.scoreboard.update(status, this.slot);
    if (shows("Players")) this.players.update(status, this.slot);
    if (shows("Leaderboards"))
      this.boards.update({ ...this.course, modes: status.modes, styles: status.styles });
    this.ping = status.player_list.find((player) => player.slot === this.slot)?.ping_ms;
    this.core.ask("ping", { ms: this.ping ?? 0 });
  }
}

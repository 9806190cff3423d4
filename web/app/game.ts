import type { Core } from "./core/core";
import type { Lag, UiEvent, Recovery } from "./core/messages";
import { saveFile } from "./dom";
import { Hud } from "./hud/hud";
import { scoreboard } from "./hud/scoreboard";
import type { Shortcut } from "./input/binds";
import { Input } from "./input/input";
import { boardsPage } from "./menu/boards";
import { type JoinScreen, tips } from "./menu/join-screen";
import { keysPage } from "./menu/keys";
import { Menu, type Pages } from "./menu/menu";
import { netcodePage, optionsPage } from "./menu/options";
import { getStatus } from "./net/api";
import { Connection, type Listener } from "./net/connection";
import { View } from "./scene/view";
import { settings, type Switch, toggle } from "./settings";

/** The chat commands that switch part of the display. */
const SWITCHES = new Map<string, [Switch, string]>([
  ["hide", ["others", "Other players"]],
  ["showzones", ["zones", "Zones"]],
  ["jumpstats", ["jumpStats", "Jump statistics"]],
]);

/** Joins the parts of the page. */
export class Game implements Listener {
  private readonly view: View;
  private readonly hud: Hud;
  private readonly input: Input;
  private readonly menu: Menu;
  private readonly connection: Connection;
  private readonly lag: Lag = { ping_ms: 0, jitter_ms: 0, loss_percent: 0 };
  private tracks: number[] = [];
  private slot?: number;
  private ping?: number;

  constructor(
    private readonly core: Core,
    private readonly joinScreen: JoinScreen,
  ) {
    this.view = new View(core);
    this.hud = new Hud((text) => core.ask("say", { text }));
    this.connection = new Connection(core, this);
    this.menu = new Menu(this.pages(), () => void this.input.capture());
    this.input = new Input(core, this.view.canvas, {
      shortcut: (name, isDown) => this.shortcut(name, isDown),
      vote: (choice) => {
        if (this.hud.vote.offers(choice)) this.perform(`vote ${choice}`);
        return this.hud.vote.offers(choice);
      },
      jumped: () => {
        if (this.hud.isWatching) this.perform("unspec");
      },
      captured: () => this.showMenuIfFree(),
    });
  }

  async start(): Promise<void> {
    document.body.prepend(this.view.canvas, this.hud.element, this.menu.element);
    requestAnimationFrame(this.draw);
    setInterval(() => this.measure(), 100);
    setInterval(() => void this.refreshStatus(), 1000);
    addEventListener("beforeunload", (event) => {
      // Most likely Ctrl+W, from ducking forward.
      if (this.input.isCaptured) event.preventDefault();
    });
    await this.joinScreen.showForm(this.join);
  }

  private readonly join = (password: string) => {
    void this.input.capture();
    this.connection.join(password);
  };

  private readonly draw = () => {
    this.connection.advance();
    const now = performance.now();
    this.hud.update(now, this.view.draw(now), this.view);
    requestAnimationFrame(this.draw);
  };

  onEvent(event: UiEvent): void {
    this.hud.onEvent(event);
    if (event.kind === "welcomed") this.slot = event.slot;
    if (event.kind === "downloading") {
      const megabytes = (event.size / 1e6).toFixed(event.size < 1e6 ? 2 : 1);
      this.waiting(`Downloading ${event.map} (${megabytes} MB)…`, event.received / event.size);
    } else if (event.kind === "loaded") {
      this.tracks = event.tracks;
      this.view.loadMap();
    } else if (event.kind === "spawned") {
      this.joinScreen.element.hidden = true;
      this.showMenuIfFree();
    } else if (event.kind === "switch") {
      const [name, label] = SWITCHES.get(event.name) ?? [];
      if (!name || !label) return;
      toggle(name);
      this.hud.flashes.hint(`${label} ${settings[name] ? "shown" : "hidden"}`);
    }
  }

  waiting(text: string, share?: number): void {
    this.joinScreen.waiting(text, share);
    this.showMenuIfFree();
  }

  stopped(text: string, recovery: Recovery): void {
    document.exitPointerLock();
    this.joinScreen.showError(text, recovery);
    this.showMenuIfFree();
    if (recovery !== "reload") void this.joinScreen.showForm(this.join, text);
  }

  private showMenuIfFree(): void {
    if (this.joinScreen.element.hidden && !this.input.isCaptured) void this.menu.open();
    else this.menu.element.hidden = true;
  }

  private perform(command: string): void {
    this.core.ask("perform", { command });
  }

  private pages(): Pages {
    const watch = (command: string) => {
      this.perform(command);
      void this.input.capture();
    };
    return {
      Players: async () => [
        ...scoreboard(await getStatus(), this.slot, (slot) => watch(`spec #${slot}`)),
        tips(),
      ],
      Leaderboards: async () => boardsPage(await getStatus(), this.tracks, (id) => watch(`replay #${id}`)),
      Settings: optionsPage,
      Keys: keysPage,
      Netcode: () =>
        netcodePage(
          this.lag,
          () => this.core.ask("lag", this.lag),
          () => this.saveScenario(),
        ),
    };
  }

  private shortcut(name: Shortcut, isDown: boolean): void {
    if (name === "scores") {
      this.hud.scores.hidden = !isDown;
      void this.refreshStatus();
    } else if (!isDown) {
      return;
    } else if (name === "chat" || name === "command") {
      this.hud.chat.open(name === "command" ? "!" : "");
    } else if (name === "boards") {
      this.menu.current = "Leaderboards";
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
    if (document.hidden || !this.joinScreen.element.hidden || (this.hud.scores.hidden && !settings.netGraph))
      return;
    const status = await getStatus().catch(() => undefined);
    if (!status) return;
    this.hud.scores.replaceChildren(...scoreboard(status, this.slot));
    this.ping = status.player_list.find((player) => player.slot === this.slot)?.ping_ms;
    this.core.ask("ping", { ms: this.ping ?? 0 });
  }
}

import type { Core } from "../core/core";
import type { UiEvent, Recovery } from "../core/messages";
import { fromHex } from "../format";
import { secretKeyBytes } from "../identity";
import { settings } from "../settings";
import { getStatus, NotFound } from "./api";
import { gameAddress, Link } from "./link";
import { setRoom } from "./room";

/** Seconds before each attempt to reconnect. The last is repeated. */
const WAITS = [0.5, 1, 2, 3];
/** Of a server whose page answers. One that is away is waited for without end. */
const MAX_FAILURES = 8;

export interface Listener {
  onEvent(events: UiEvent): void;
  /** There is no connection, and one is being tried. */
  connecting(text: string): void;
  /** No further attempt will be made. */
  stopped(text: string, recovery: Recovery): void;
  /** What became of the server and of the run, on the player's return. */
  returned(text: string): void;
}

/** From the end of a connection that was played on to the next spawn. */
interface Outage {
  attempts: number;
  failures: number;
  hadRun: boolean;
  /** The server said so. */
  hasStopped: boolean;
}

/** Keeps the core connected and running. */
export class Connection {
  private link?: Link;
  private password = "";
  private isWelcome = false;
  /** The `instance` of the server that was last played on, and of the one being tried. */
  private playedOn?: string;
  private connectedTo = "";
  private room = "";
  private outage?: Outage;
  /** A first connection is not tried again unasked. */
  private retries = false;

  constructor(
    private readonly core: Core,
    private readonly listener: Listener,
  ) {
    new Worker(new URL("../core/ticker.ts", import.meta.url)).onmessage = () => this.advance();
    addEventListener("pagehide", () => this.link?.close());
  }

  join(password: string): void {
    [this.password, this.retries] = [password, false];
    this.drop();
    this.listener.connecting("Connecting…");
    void this.connect();
  }

  /** Gives whether there was a server to send it to. */
  say(text: string): boolean {
    if (this.isWelcome) this.core.ask("say", { text });
    return this.isWelcome;
  }

  advance(): void {
    const now = performance.now();
    if (this.link && this.core.advance(now)) this.collect(this.link, now);
  }

  private collect(link: Link, now: number): void {
    const [events, control, ...datagrams] = this.core.ask("collect", { now });
    link.send(control, datagrams);
    for (const event of events ?? []) {
      if (event.kind === "failed") this.fail(event.text, event.recovery);
      else this.listener.onEvent(event);
      if (event.kind === "room" && event.name !== this.room) {
        this.goTo(event.name);
        return;
      }
      if (event.kind === "welcomed") this.isWelcome = true;
      if (event.kind === "spawned") this.spawned(event.resumed);
    }
  }

  /** With the same key, so as the same player. */
  private goTo(room: string): void {
    setRoom(room);
    [this.outage, this.playedOn] = [undefined, undefined];
    this.join(this.password);
  }

  private spawned(hasResumed: boolean): void {
    const { outage, playedOn } = this;
    [this.outage, this.playedOn, this.retries] = [undefined, this.connectedTo, true];
    if (!outage || hasResumed) return;
    // A server that crashed said nothing.
    const hasRestarted = outage.hasStopped || (playedOn !== undefined && this.connectedTo !== playedOn);
    const news = hasRestarted ? "The server restarted" : "You are connected again";
    this.listener.returned(outage.hadRun ? `${news}, and your run is gone.` : `${news}.`);
  }

  private async connect(): Promise<void> {
    // Afresh each time, since the certificates rotate and the port may change.
    const status = await getStatus().catch((error: unknown) =>
      error instanceof NotFound ? error : undefined,
    );
    if (status instanceof NotFound) {
      setRoom(null);
      this.fail("That room has closed.", "ask");
      return;
    }
    if (!status) {
      this.fail("The server does not answer.", "reconnect", false);
      return;
    }
    [this.connectedTo, this.room] = [status.instance, status.room];
    const link = await Link.open(this.core, status).catch(() => undefined);
    if (!link) {
      const advice = "A firewall may be blocking that UDP port, or this computer's date may be wrong.";
      this.fail(`Cannot reach the game at ${gameAddress(status)}. ${advice}`, "reconnect");
      return;
    }
    const [key, server] = [secretKeyBytes(), fromHex(status.fingerprint)];
    this.core.ask("connect", { name: settings.name, password: this.password, key, server });
    this.link = link;
    await link.ended;
    if (this.link !== link) return;
    this.core.ask("closed", {});
    this.advance();
    if (this.link === link) this.fail("The connection was lost.", "reconnect");
  }

  private drop(): void {
    this.link?.close();
    [this.link, this.isWelcome] = [undefined, false];
  }

  private fail(text: string, recovery: Recovery, hasAnswered = true): void {
    this.drop();
    const hadRun = this.core.ask("running", {})[0] === true;
    const outage = (this.outage ??= { attempts: 0, failures: 0, hadRun, hasStopped: false });
    if (recovery === "wait") outage.hasStopped = this.retries = true;
    else if (hasAnswered) outage.failures++;
    if (
      this.retries &&
      (recovery === "wait" || (recovery === "reconnect" && outage.failures <= MAX_FAILURES))
    ) {
      const cause = outage.hasStopped ? "The server has stopped" : "The connection was lost";
      this.listener.connecting(`${cause}. Reconnecting…`);
      setTimeout(() => void this.connect(), 1000 * (WAITS[outage.attempts++] ?? Math.max(...WAITS)));
      return;
    }
    this.outage = hadRun || outage.hadRun ? { ...outage, attempts: 0, failures: 0 } : undefined;
    this.listener.stopped(text, recovery);
  }
}

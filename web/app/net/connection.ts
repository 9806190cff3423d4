import type { Core } from "../core/core";
import type { UiEvent, Recovery } from "../core/messages";
import { fromHex } from "../format";
import { secretKey } from "../identity";
import { settings } from "../settings";
import { getStatus } from "./api";
import { gameAddress, Link } from "./link";

/** Seconds before each attempt to reconnect. Together they outlast a server's restart. */
const WAITS = [0.5, 1, 2, 4, 8, 15, 30, 30];

export interface Listener {
  onEvent(events: UiEvent): void;
  waiting(text: string): void;
  /** No further attempt will be made. */
  stopped(text: string, recovery: Recovery): void;
}

/** Keeps the core connected and running. */
export class Connection {
  private link?: Link;
  private password = "";
  /** Since the last spawn. A first connection is not tried again unasked. */
  private attempts = WAITS.length;

  constructor(
    private readonly core: Core,
    private readonly listener: Listener,
  ) {
    new Worker(new URL("../core/ticker.ts", import.meta.url)).onmessage = () => this.advance();
    addEventListener("pagehide", () => this.link?.close());
  }

  join(password: string): void {
    [this.password, this.attempts] = [password, WAITS.length];
    this.drop();
    this.listener.waiting("Connecting…");
    void this.connect();
  }

  advance(): void {
    if (!this.link) return;
    const [events, control, ...datagrams] = this.core.ask("advance", { now: performance.now() });
    this.link.send(control, datagrams);
    for (const event of events ?? []) {
      if (event.kind === "spawned") this.attempts = 0;
      if (event.kind === "failed") this.fail(event.text, event.recovery);
      else this.listener.onEvent(event);
    }
  }

  private async connect(): Promise<void> {
    // Afresh each time, since the certificates rotate.
    const status = await getStatus().catch(() => undefined);
    if (!status) {
      this.fail("The server does not answer.", "reconnect");
      return;
    }
    const link = await Link.open(this.core, status).catch(() => undefined);
    if (!link) {
      const advice = "A firewall may be blocking that UDP port, or this computer's date may be wrong.";
      this.fail(`Cannot reach the game at ${gameAddress(status)}. ${advice}`, "reconnect");
      return;
    }
    const [key, server] = [fromHex(secretKey()), fromHex(status.fingerprint)];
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
    this.link = undefined;
  }

  private fail(text: string, recovery: Recovery): void {
    this.drop();
    const wait = recovery === "reconnect" ? WAITS[this.attempts++] : undefined;
    if (wait === undefined) {
      this.listener.stopped(text, recovery);
      return;
    }
    this.listener.waiting("The connection was lost. Reconnecting…");
    setTimeout(() => void this.connect(), wait * 1000);
  }
}

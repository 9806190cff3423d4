import { button, el, setText, table } from "../dom";
import { categoryName, clock, markedTime } from "../format";
import type { Player, Status } from "../net/api";

export function summary({ map, mode, players, max_players, tick_rate, seconds_left }: Status): string {
  const left = seconds_left === null ? [] : [`${clock(seconds_left, 0)} left`];
  return [map, mode, `${Math.round(tick_rate)} tick`, `${players} of ${max_players} players`, ...left].join(
    " · ",
  );
}

/** One player's row, which lasts as long as they do, so that a click is not lost to an update. */
class Row {
  private readonly name = el("td");
  private readonly figures = [el("td"), el("td"), el("td")];
  private readonly watch: HTMLButtonElement;
  readonly element: HTMLElement;

  constructor(watch: () => void) {
    this.watch = button("Watch", watch);
    this.element = el("tr", "", this.name, ...this.figures, el("td", "", this.watch));
  }

  update(player: Player, isOwn: boolean, canWatch: boolean): void {
    const { name, bot, spectating, mode, style, best_seconds, best_mark, ping_ms } = player;
    const tags = [bot && "bot", spectating && "watching"].filter((tag) => tag !== false);
    this.name.replaceChildren(
      el("span", isOwn ? "own" : "", el("bdi", "", name), ...tags.map((tag) => el("span", "tag", tag))),
    );
    const texts = [
      categoryName(mode, style),
      best_seconds === null ? "–" : markedTime(best_seconds, best_mark),
      `${ping_ms} ms`,
    ];
    this.figures.forEach((cell, at) => setText(cell, texts[at] ?? ""));
    this.watch.hidden = !canWatch || isOwn;
    this.watch.disabled = spectating;
  }

  showAsGone(): void {
    this.name.replaceChildren(el("span", "muted", "Has left"));
    this.figures.forEach((cell) => setText(cell, ""));
    this.watch.disabled = true;
  }
}

/** The players, fastest first. */
export class Scoreboard {
  private readonly title = el("h2");
  private readonly summary = el("p", "muted");
  private readonly table = table(["Player", "Mode", "Best", "Ping", ""], []);
  readonly elements = [this.title, this.summary, this.table];
  private readonly rows = new Map<string, Row>();

  /** With `watch`, each other player gets a button. */
  constructor(private readonly watch?: (id: string) => void) {}

  update(status: Status, ownSlot: number | undefined): void {
    setText(this.title, status.name);
    setText(this.summary, summary(status));
    const best = (player: Player) => player.best_seconds ?? Number.MAX_VALUE;
    const players = status.player_list.toSorted((a, b) => best(a) - best(b) || Number(a.bot) - Number(b.bot));
    const body = this.table.tBodies[0] ?? this.table.createTBody();
    // Rows keep their places under the pointer, or a click could land on another player.
    const isPointedAt = body.matches(":hover");
    const present = new Set(players.map((player) => player.id));
    for (const [id, row] of this.rows) {
      if (present.has(id)) continue;
      row.showAsGone();
      if (isPointedAt) continue;
      row.element.remove();
      this.rows.delete(id);
    }
    players.forEach((player, at) => {
      const row = this.rows.get(player.id) ?? new Row(() => this.watch?.(player.id));
      this.rows.set(player.id, row);
      row.update(player, player.slot === ownSlot, this.watch !== undefined);
      if (!row.element.parentNode) body.append(row.element);
      if (!isPointedAt && body.rows[at] !== row.element)
        body.insertBefore(row.element, body.rows[at] ?? null);
    });
  }
}

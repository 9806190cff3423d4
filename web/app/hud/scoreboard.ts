import { button, el, table } from "../dom";
import { clock, markedTime } from "../format";
import type { Player, Status } from "../net/api";

export function summary({ map, mode, players, max_players, tick_rate, seconds_left }: Status): string {
  const left = seconds_left === null ? [] : [`${clock(seconds_left, 0)} left`];
  return [map, mode, `${Math.round(tick_rate)} tick`, `${players} of ${max_players} players`, ...left].join(
    " · ",
  );
}

/** Fastest first. With `watch`, each other player gets a button. */
export function scoreboard(
  status: Status,
  ownSlot: number | undefined,
  watch?: (slot: number) => void,
): HTMLElement[] {
  const best = (player: Player) => player.best_seconds ?? Number.MAX_VALUE;
  const row = ({ slot, name, bot, spectating, mode, best_seconds, best_mark, ping_ms }: Player) => {
    const tags = [bot && "bot", spectating && "watching"].filter((tag) => tag !== false);
    return [
      el(
        "span",
        slot === ownSlot ? "own" : "",
        el("bdi", "", name),
        ...tags.map((tag) => el("span", "tag", tag)),
      ),
      mode,
      best_seconds === null ? "–" : markedTime(best_seconds, best_mark),
      `${ping_ms} ms`,
      watch && slot !== ownSlot && !spectating ? button("Watch", () => watch(slot)) : "",
    ];
  };
  const players = status.player_list.toSorted((a, b) => best(a) - best(b) || Number(a.bot) - Number(b.bot));
  return [
    el("h2", "", status.name),
    el("p", "muted", summary(status)),
    table(["Player", "Mode", "Best", "Ping", ""], players.map(row)),
  ];
}

import { button, el, table } from "../dom";
import { markedTime, signed, trackName } from "../format";
import { getBests, getRanks, type Status } from "../net/api";
import { checkbox, choice } from "./controls";

const PAGE = 50;
const POINTS = "points";

/** The present map's boards, and the ranking by points. */
export function boardsPage(status: Status, tracks: number[], replay: (id: number) => void): HTMLElement[] {
  const picked = { track: `${tracks[0] ?? 0}`, mode: status.mode, pro: false, bots: false, offset: 0 };
  const rows = el("div", "board");
  let latest: URLSearchParams | undefined;

  const read = async (query: URLSearchParams) => {
    if (picked.track === POINTS) {
      const ranks = await getRanks(query);
      return table(
        ["#", "Player", "Points", "Records", "Boards"],
        ranks.map((it) => [it.rank, it.player, it.points, it.records, it.boards].map(String)),
      );
    }
    query.set("track", picked.track);
    const bests = await getBests(query);
    const record = bests.find((best) => best.rank === 1)?.seconds;
    return table(
      ["#", "Player", "Time", "Gap", "Teleports", ""],
      bests.map(({ id, rank, player, seconds, teleports, mark }) => [
        `${rank}`,
        el("bdi", "", player),
        markedTime(seconds, mark),
        record && rank > 1 ? signed(seconds - record) : "",
        `${teleports}`,
        button("Replay", () => replay(id)),
      ]),
    );
  };
  const pick = async (changes: Partial<typeof picked>) => {
    const { mode, pro, bots, offset } = Object.assign(picked, { offset: 0 }, changes);
    const query = (latest = new URLSearchParams({
      mode,
      pro: String(pro),
      bots: String(bots),
      offset: `${offset}`,
      limit: `${PAGE}`,
    }));
    const board = await read(query).catch(() => undefined);
    if (query !== latest) return;
    const count = board?.tBodies[0]?.rows.length ?? 0;
    const empty = el(
      "p",
      "muted empty",
      board ? "No times here yet." : "The records cannot be read just now.",
    );
    const turn = (label: string, by: number) => button(label, () => void pick({ offset: offset + by }));
    const turns = [
      ...(offset > 0 ? [turn("Previous", -PAGE)] : []),
      ...(count === PAGE ? [turn("Next", PAGE)] : []),
    ];
    rows.replaceChildren(board && count > 0 ? board : empty, el("div", "row", ...turns));
  };
  void pick({});

  const boards = tracks.map((track): [string, string] => [`${track}`, trackName(track)]);
  const filters = el(
    "div",
    "row",
    choice(
      "Board",
      [...boards, [POINTS, "Points on all maps"]],
      picked.track,
      (track) => void pick({ track }),
    ),
    choice(
      "Mode",
      status.modes.map((mode) => [mode, mode]),
      picked.mode,
      (mode) => void pick({ mode }),
    ),
    checkbox("No teleports", false, (pro) => void pick({ pro })),
    checkbox("Bots", false, (bots) => void pick({ bots })),
  );
  return [el("h2", "", status.map), filters, rows];
}

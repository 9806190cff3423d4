import { button, type Child, el, setText, table } from "../dom";
import { markedTime, signed, trackName } from "../format";
import { getBests, getRanks } from "../net/api";
import { checkbox, choice } from "./controls";

const PAGE = 50;
const POINTS = "points";
/** Between readings of a board that is being looked at. */
const REFRESH_MS = 5000;

/** What is being played. */
export interface Course {
  map: string;
  tracks: number[];
  /** The player's own. */
  mode: string;
  modes: string[];
  /** The player's own. */
  style: string;
  styles: string[];
}

/** The present map's boards, and the ranking by points. Its filters last as long as the page. */
export class Boards {
  private readonly title = el("h2");
  private readonly filters = el("div", "row");
  private readonly rows = el("div", "board");
  readonly elements = [this.title, this.filters, this.rows];
  /** Until others are chosen, it is the first track and the player's mode and style. */
  private readonly picked = { track: "", mode: "", style: "", pro: false, bots: false, offset: 0 };
  private course?: Course;
  private latest?: URLSearchParams;
  private readAt = -Infinity;

  constructor(private readonly replay: (id: number) => void) {}

  /** Has the next update read the board again. */
  expire(): void {
    this.readAt = -Infinity;
  }

  update(course: Course): void {
    if (JSON.stringify(course) !== JSON.stringify(this.course)) {
      this.course = course;
      this.showFilters(course);
      this.rows.replaceChildren();
      this.pick({});
    } else if (performance.now() > this.readAt + REFRESH_MS) {
      // Rows must not move under the pointer, but those of an earlier visit must go.
      if (this.readAt === -Infinity || !this.rows.querySelector("tbody:hover")) void this.load(course);
    }
  }

  private board({ tracks, mode, modes, style, styles }: Course): Record<"track" | "mode" | "style", string> {
    const { picked } = this;
    const isOffered = [POINTS, ...tracks.map(String)].includes(picked.track);
    return {
      track: isOffered ? picked.track : `${tracks[0] ?? POINTS}`,
      mode: modes.includes(picked.mode) ? picked.mode : mode,
      style: styles.includes(picked.style) ? picked.style : style,
    };
  }

  private showFilters(course: Course): void {
    const { track, mode, style } = this.board(course);
    const boards = course.tracks.map((track): [string, string] => [`${track}`, trackName(track)]);
    const modes = course.modes.map((mode): [string, string] => [mode, mode]);
    const styles = course.styles.map((style): [string, string] => [style, style]);
    setText(this.title, course.map);
    this.filters.replaceChildren(
      choice("Board", [...boards, [POINTS, "Points on all maps"]], track, (track) => this.pick({ track })),
      choice("Mode", modes, mode, (mode) => this.pick({ mode })),
      choice("Style", styles, style, (style) => this.pick({ style })),
      checkbox("No teleports", this.picked.pro, (pro) => this.pick({ pro })),
      checkbox("Bots", this.picked.bots, (bots) => this.pick({ bots })),
    );
  }

  private pick(changes: Partial<typeof this.picked>): void {
    Object.assign(this.picked, { offset: 0 }, changes);
    if (this.course) void this.load(this.course);
  }

  private async load(course: Course): Promise<void> {
    const { track, mode, style } = this.board(course);
    const { pro, bots, offset } = this.picked;
    // One row more than a page tells whether there is another.
    const filters = { map: course.map, mode, style, pro, bots, offset, limit: PAGE + 1 };
    const query = new URLSearchParams(Object.entries(filters).map(([name, value]) => [name, String(value)]));
    [this.latest, this.readAt] = [query, performance.now()];
    const board = await (track === POINTS ? ranks(query) : this.times(query, track)).catch(() => undefined);
    if (query !== this.latest) return;
    const [headings, rows] = board ?? [[], []];
    const empty = el(
      "p",
      "muted empty",
      board ? "No times here yet." : "The records cannot be read just now.",
    );
    const turn = (label: string, by: number) => button(label, () => this.pick({ offset: offset + by }));
    const turns = [
      ...(offset > 0 ? [turn("Previous", -PAGE)] : []),
      ...(rows.length > PAGE ? [turn("Next", PAGE)] : []),
    ];
    const content = [
      rows.length > 0 ? table(headings, rows.slice(0, PAGE)) : empty,
      el("div", "row", ...turns),
    ];
    // The same rows stay, with the focus and any click that has begun.
    if (!content.every((part, at) => part.isEqualNode(this.rows.children[at] ?? null)))
      this.rows.replaceChildren(...content);
  }

  private async times(query: URLSearchParams, track: string): Promise<[string[], Child[][]]> {
    query.set("track", track);
    const top = new URLSearchParams({ ...Object.fromEntries(query), offset: "0", limit: "1" });
    const bests = await getBests(query);
    const [record] = query.get("offset") === "0" ? bests : await getBests(top);
    const rows = bests.map(({ id, rank, player, seconds, teleports, mark }) => [
      `${rank}`,
      el("bdi", "", player),
      markedTime(seconds, mark),
      record && rank > 1 ? signed(seconds - record.seconds) : "",
      `${teleports}`,
      Object.assign(
        button("Replay", () => this.replay(id)),
        { title: `!replay #${id}` },
      ),
    ]);
    return [["#", "Player", "Time", "Gap", "Teleports", ""], rows];
  }
}

async function ranks(query: URLSearchParams): Promise<[string[], Child[][]]> {
  const rows = (await getRanks(query)).map(({ rank, player, points, records, boards }) => [
    `${rank}`,
    el("bdi", "", player),
    ...[points, records, boards].map(String),
  ]);
  return [["#", "Player", "Points", "Records", "Boards"], rows];
}

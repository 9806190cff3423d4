import { button, el, setText } from "../dom";
import type { Room } from "../net/api";

/** One room's button, which lasts as long as the room does, so that a click is not lost to an update. */
class Row {
  private readonly count = el("span", "count");
  private readonly playing = el("span");
  private readonly people = el("span", "muted");
  readonly element: HTMLButtonElement;

  constructor(name: string, choose: () => void) {
    this.element = button("", choose);
    this.element.append(el("b", "", name), this.count, this.playing, this.people);
  }

  update({ name, title, map, mode, players, max_players, people, password }: Room, isChosen: boolean): void {
    // Another server's room is named `ROOM@SERVER`, which says little.
    const parts = [map, mode, ...(name.includes("@") ? [title] : []), ...(password ? ["password"] : [])];
    setText(this.count, `${players} of ${max_players}`);
    setText(this.playing, parts.join(" · "));
    setText(this.people, people.join(", "));
    this.element.ariaPressed = String(isChosen);
  }
}

/** Who is playing what. It shows only where there is a choice. */
export class Lobby {
  readonly element = Object.assign(el("div", "lobby"), { role: "group", ariaLabel: "Rooms", hidden: true });
  private readonly rows = new Map<string, Row>();

  constructor(private readonly choose: (name: string) => void) {}

  update(rooms: Room[], chosen: string): void {
    this.element.hidden = rooms.length < 2;
    for (const [name, row] of this.rows) {
      if (rooms.some((room) => room.name === name)) continue;
      row.element.remove();
      this.rows.delete(name);
    }
    for (const room of rooms) {
      const row = this.rows.get(room.name) ?? new Row(room.name, () => this.choose(room.name));
      if (!this.rows.has(room.name)) this.element.append(row.element);
      this.rows.set(room.name, row);
      row.update(room, room.name === chosen);
    }
  }
}

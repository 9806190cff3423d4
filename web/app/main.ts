import { Core } from "./core/core";
import { Game } from "./game";
import { Door } from "./menu/door";
import { obstacle } from "./support";

const door = new Door();
document.body.append(door.element);

function giveUp(cause: unknown): void {
  door.refuse(`The game has stopped: ${String(cause)}`, "reload");
}

const reason = obstacle();
if (reason) {
  door.refuse(reason);
} else {
  door.waiting("Loading…");
  addEventListener("error", (event) => giveUp(event.message), { once: true });
  Core.load()
    .then((core) => new Game(core, door).start())
    .catch(giveUp);
}

import { Core } from "./core/core";
import { Game } from "./game";
import { JoinScreen } from "./menu/join-screen";
import { linkedReplay } from "./practice/visit";
import { obstacle } from "./support";

const joinScreen = new JoinScreen();
document.body.append(joinScreen.element);

function giveUp(cause: unknown): void {
  joinScreen.showError(`The game has stopped: ${String(cause)}`, "reload");
}

const reason = obstacle(linkedReplay === null);
if (reason) {
  joinScreen.showError(reason);
} else {
  joinScreen.waiting("Loading…");
  addEventListener("error", (event) => giveUp(event.message), { once: true });
  Core.load()
    .then((core) => new Game(core, joinScreen).start())
    .catch(giveUp);
}

import type { Spawned } from "../core/messages";
import { type Child, el } from "../dom";
import { keyName, keysOf } from "../input/binds";
import { settings } from "../settings";

/** The key of an action, or failing that what can be typed or bound. */
export function keyFor(action: string): string {
  const [code] = keysOf(settings.binds, action);
  if (code !== undefined) return keyName(code);
  return action.startsWith("!") ? action : `the ${action} key (bind one under Keys)`;
}

/** What the timer box says while there is no run. */
export function idleText({ timed, start_button }: Spawned): string {
  if (!timed) return "No zones, so no timer";
  return start_button ? `Press ${keyFor("use")} on the start button` : "";
}

/** Lines for the chat, on what this map and mode need that a newcomer would not guess. */
export function courseTips({ timed, start_button, checkpoints }: Spawned): Child[][] {
  const key = (action: string) => el("kbd", "", keyFor(action));
  const button = [
    "Press ",
    key("use"),
    " on the start button to start the timer, and on the end button to stop it.",
  ];
  const teleports = [
    ...[key("!checkpoint"), " sets a checkpoint, ", key("!teleport"), " goes back to it and ", key("!undo")],
    " undoes that. The run still counts, but not as a pro run.",
  ];
  const zones = ["An admin can give this map a timer with ", el("kbd", "", "!drawzones"), "."];
  return [...(timed ? [] : [zones]), ...(start_button ? [button] : []), ...(checkpoints ? [teleports] : [])];
}

import { button, type Child, el, input } from "../dom";
import {
  type Binds,
  COMMANDS,
  CONTROLS,
  DEFAULT_BINDS,
  keyName,
  keysOf,
  SHORTCUTS,
  wheelCode,
} from "../input/binds";
import { change, settings } from "../settings";
import { lengthProblem, MAX_LINE_BYTES } from "../text-limits";

const LABELS: Record<string, string> = { ...CONTROLS, ...COMMANDS, ...SHORTCUTS };
const labelOf = (action: string) => LABELS[action] ?? action;

/**
 * The next key, mouse button or turn of the wheel, for as long as `asker` is on screen. Escape gives nothing, and
 * so does a left click on another control, which then does what it always does.
 */
function nextKey(asker: HTMLElement): Promise<string | undefined> {
  return new Promise((resolve) => {
    const listening = new AbortController();
    const options = { capture: true, passive: false, signal: listening.signal };
    const end = (code?: string) => {
      listening.abort();
      resolve(code);
    };
    const take = (event: Event, code?: string) => {
      if (!asker.checkVisibility()) {
        end();
        return;
      }
      event.preventDefault();
      event.stopPropagation();
      // After the click or the context menu that follows a button's release.
      if (code !== undefined) setTimeout(() => end(code === "Escape" || code === "" ? undefined : code));
    };
    const press = ({ button, target }: MouseEvent) => {
      const isBlank =
        target instanceof Element && target.closest(".page") && !target.closest("button, input");
      if (button === 0 && target !== asker && !isBlank) end();
    };
    addEventListener("keydown", (event) => take(event, event.code), options);
    addEventListener("mousedown", press, options);
    addEventListener("mouseup", (event) => take(event, `Mouse${event.button}`), options);
    addEventListener("wheel", (event) => take(event, wheelCode(event)), options);
    for (const name of ["click", "contextmenu"]) addEventListener(name, (event) => take(event), options);
  });
}

export function keysPage(): HTMLElement[] {
  const list = el("div", "binds");
  const status = Object.assign(el("p", "bind-status"), { role: "status" });
  const tell = (...content: Child[]) => status.replaceChildren(...content);
  /** With `news`, it offers to take the change back. */
  const rebind = (binds: Binds, news?: string) => {
    const before = settings.binds;
    change({ binds });
    fill();
    tell(...(news ? [`${news} `, button("Undo", () => rebind(before))] : []));
  };
  const bind = (code: string, action: string) => {
    const [old, binds] = [settings.binds[code], { ...settings.binds, [code]: action }];
    const left = old !== undefined && keysOf(binds, old).length === 0 ? ", which now has no key" : "";
    const isTaken = old !== undefined && old !== action;
    rebind(binds, isTaken ? `${keyName(code)} was taken from ${labelOf(old)}${left}.` : undefined);
  };
  const ask = (asker: HTMLElement, action: string) => {
    const label = asker.textContent;
    asker.textContent = "Press a key…";
    asker.blur();
    void nextKey(asker).then((code) => {
      asker.textContent = label;
      if (code) bind(code, action);
    });
  };
  const remover = (code: string) =>
    button(
      keyName(code),
      () => rebind(Object.fromEntries(Object.entries(settings.binds).filter(([other]) => other !== code))),
      "key",
    );
  const fill = () => {
    const row = (action: string) => {
      const add = button("+", () => ask(add, action));
      return el(
        "div",
        "",
        el("span", "", labelOf(action)),
        ...keysOf(settings.binds, action).map(remover),
        add,
      );
    };
    const actions = new Set([...Object.keys(LABELS), ...Object.values(settings.binds)]);
    list.replaceChildren(...Array.from(actions, row));
  };
  fill();
  const command = input({ placeholder: "Any command, such as !bonus 1" });
  const bindCommand = button("Bind", () => {
    const action = `!${command.value.trim().replace(/^[!/.]/, "")}`;
    const problem = action === "!" ? "Type a command first." : lengthProblem(action, MAX_LINE_BYTES);
    if (problem) tell(problem);
    else ask(bindCommand, action);
  });
  const reset = button("Reset all", () => rebind({ ...DEFAULT_BINDS }, "All keys are as they came."));
  const help =
    "Click + to add a key, a mouse button or the wheel, and a key to remove it. Ctrl+W closes the tab, except in full screen.";
  return [el("p", "muted", help), list, el("div", "row", command, bindCommand, reset), status];
}

import { button, el, input } from "../dom";
import { COMMANDS, CONTROLS, DEFAULT_BINDS, keyName, keysOf, SHORTCUTS, wheelCode } from "../input/binds";
import { change, settings } from "../settings";

/** The next key, mouse button or turn of the wheel. Escape gives nothing. */
function nextKey(): Promise<string | undefined> {
  return new Promise((resolve) => {
    const listening = new AbortController();
    const options = { capture: true, passive: false, signal: listening.signal };
    const take = (event: Event, code: string) => {
      event.preventDefault();
      event.stopPropagation();
      // After the click or the context menu that follows a button's release.
      setTimeout(() => {
        listening.abort();
        resolve(code === "Escape" ? undefined : code);
      });
    };
    addEventListener("keydown", (event) => take(event, event.code), options);
    addEventListener("mouseup", (event) => take(event, `Mouse${event.button}`), options);
    addEventListener("wheel", (event) => take(event, wheelCode(event)), options);
    for (const name of ["click", "contextmenu"])
      addEventListener(name, (event) => take(event, "Escape"), options);
  });
}

export function keysPage(): HTMLElement[] {
  const list = el("div", "binds");
  const rebind = (binds: typeof settings.binds) => {
    change({ binds });
    fill();
  };
  const adder = (label: string, action: () => string) => {
    const add = button(label, () => {
      add.textContent = "Press a key…";
      add.blur();
      void nextKey().then((code) => {
        add.textContent = label;
        if (code && action() !== "!") rebind({ ...settings.binds, [code]: action() });
      });
    });
    return add;
  };
  const remover = (code: string) =>
    button(
      keyName(code),
      () => rebind(Object.fromEntries(Object.entries(settings.binds).filter(([other]) => other !== code))),
      "key",
    );
  const fill = () => {
    const labels: Record<string, string> = { ...CONTROLS, ...COMMANDS, ...SHORTCUTS };
    for (const action of Object.values(settings.binds)) labels[action] ??= action;
    const row = ([action, label]: [string, string]) =>
      el(
        "div",
        "",
        el("span", "", label),
        ...keysOf(settings.binds, action).map(remover),
        adder("+", () => action),
      );
    list.replaceChildren(...Object.entries(labels).map(row));
  };
  fill();
  const command = input({ placeholder: "Any command, such as !bonus 1", maxLength: 64 });
  return [
    el(
      "p",
      "muted",
      "Click + to add a key, a mouse button or the wheel, and a key to remove it. Ctrl+W closes the tab, except in full screen.",
    ),
    list,
    el(
      "div",
      "row",
      command,
      adder("Bind", () => `!${command.value.trim().replace(/^[!/.]/, "")}`),
      button("Reset all", () => rebind({ ...DEFAULT_BINDS })),
    ),
  ];
}

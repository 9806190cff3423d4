type Tags = HTMLElementTagNameMap;
export type Child = Node | string;

/** An element. Strings become text, never markup. */
export function el<Tag extends keyof Tags>(tag: Tag, className = "", ...children: Child[]): Tags[Tag] {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

export function button(label: string, action: () => void, className = ""): HTMLButtonElement {
  return Object.assign(el("button", className, label), { type: "button", onclick: action });
}

export function input(properties: Partial<HTMLInputElement>): HTMLInputElement {
  const element = el("input");
  Object.assign(element, properties);
  return element;
}

export function field(label: string, ...controls: Child[]): HTMLElement {
  return el("label", "field", el("span", "", label), ...controls);
}

export function table(headings: string[], rows: Child[][]): HTMLTableElement {
  const row = (tag: "th" | "td", cells: Child[]) => el("tr", "", ...cells.map((cell) => el(tag, "", cell)));
  return el(
    "table",
    "",
    el("thead", "", row("th", headings)),
    el("tbody", "", ...rows.map((it) => row("td", it))),
  );
}

/** Spares the browser a layout when nothing has changed. */
export function setText(element: HTMLElement, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

/** Gives `isShown`. */
export function setShown(element: HTMLElement, isShown: boolean): boolean {
  if (element.hidden === isShown) element.hidden = !isShown;
  return isShown;
}

export function saveFile(name: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content]));
  Object.assign(el("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

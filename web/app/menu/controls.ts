import { el, field, input } from "../dom";

/** A slider, with a box for an exact number. */
export function slider(
  label: string,
  value: number,
  [min, max]: readonly [number, number],
  step: number,
  set: (value: number) => void,
): HTMLElement {
  const range = { min: `${min}`, max: `${max}` };
  const box = input({ type: "number", ...range, step: "any", value: `${value}` });
  const bar = input({ type: "range", ...range, step: `${step}`, value: `${value}`, tabIndex: -1 });
  const take = (number: number) => {
    if (Number.isFinite(number)) value = Math.min(Math.max(number, min), max);
    box.value = bar.value = `${value}`;
    set(value);
  };
  bar.oninput = () => take(bar.valueAsNumber);
  box.onchange = () => take(box.valueAsNumber);
  return field(label, box, bar);
}

export function checkbox(label: string, checked: boolean, set: (checked: boolean) => void): HTMLElement {
  const box = input({ type: "checkbox", checked, onchange: () => set(box.checked) });
  return el("label", "check", box, label);
}

/** Each option is a value and its label. */
export function choice(
  label: string,
  options: [string, string][],
  value: string,
  set: (value: string) => void,
): HTMLElement {
  const select = el("select", "", ...options.map(([value, text]) => new Option(text, value)));
  return Object.assign(select, { ariaLabel: label, value, onchange: () => set(select.value) });
}

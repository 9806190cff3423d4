import { el, field, input } from "../dom";

/** With a decimal point or a decimal comma. A number field would drop the comma, and read 1,5 as 15. */
function parseNumber(text: string): number {
  // 1,000 may be a thousand or one.
  const isClear = /^(\d+[.,]?\d*|[.,]\d+)$/.test(text.trim()) && !/^[1-9]\d{0,2},\d{3}$/.test(text.trim());
  return isClear ? Number(text.replace(",", ".")) : NaN;
}

/** A slider, with a box for an exact number. */
export function slider(
  label: string,
  value: number,
  [min, max]: readonly [number, number],
  step: number,
  set: (value: number) => void,
): HTMLElement {
  const box = input({
    inputMode: "decimal",
    role: "spinbutton",
    ariaValueMin: `${min}`,
    ariaValueMax: `${max}`,
  });
  const bar = input({ type: "range", min: `${min}`, max: `${max}`, step: `${step}`, tabIndex: -1 });
  const problem = Object.assign(el("p", "behind"), { role: "status" });
  const show = () => (box.value = box.ariaValueNow = bar.value = `${value}`);
  const take = (number: number) => {
    const isValid = number >= min && number <= max;
    const wanted = `a number from ${min} to ${max}`;
    problem.textContent = isValid ? "" : `"${box.value}" is not ${wanted}, so it stays at ${value}.`;
    if (isValid) set((value = number));
    show();
  };
  bar.oninput = () => take(bar.valueAsNumber);
  box.onchange = () => take(parseNumber(box.value));
  box.onkeydown = ({ key }) => {
    const by = key === "ArrowUp" ? step : key === "ArrowDown" ? -step : 0;
    if (by) take(Math.min(Math.max(Number((value + by).toFixed(6)), min), max));
  };
  show();
  return el("div", "", field(label, box, bar), problem);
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

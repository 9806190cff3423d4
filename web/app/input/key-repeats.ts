/** A key that is held repeats only where it was pressed, and not into whatever has the keyboard by now. */
export function confineKeyRepeats(): void {
  const pressedIn = new Map<string, [EventTarget | null, Element | null]>();
  const filter = (event: KeyboardEvent) => {
    if (!event.repeat) {
      pressedIn.set(event.code, [event.target, document.pointerLockElement]);
      return;
    }
    const [target, lock] = pressedIn.get(event.code) ?? [];
    if (target === event.target && lock === document.pointerLockElement) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  addEventListener("keydown", filter, { capture: true });
}

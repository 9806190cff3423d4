/**
 * Reports each movement of the mouse once, as early as the browser allows.
 *
 * A `mousemove` waits for the next frame, which would give the ticks between frames no turn. `pointerrawupdate`
 * does not wait, but Firefox 140 to 147 send it with no movement, so it is trusted only while it carries some.
 */
export function onMouseMotion(take: (right: number, down: number) => void): void {
  let isRawTrusted = false;
  let rawSinceMove: "none" | "still" | "moved" = "none";
  addEventListener("pointerrawupdate", (event) => {
    const { movementX, movementY } = event as PointerEvent;
    if (movementX || movementY) {
      rawSinceMove = "moved";
      take(movementX, movementY);
    } else if (rawSinceMove === "none") {
      rawSinceMove = "still";
    }
  });
  addEventListener("mousemove", ({ movementX, movementY }) => {
    if (rawSinceMove !== "none") isRawTrusted = rawSinceMove === "moved";
    rawSinceMove = "none";
    if (!isRawTrusted) take(movementX, movementY);
  });
}

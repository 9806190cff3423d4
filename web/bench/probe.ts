/** Kept in the page, as `window.probe`. */
export interface Probe {
  frames: number;
  calls: number;
  triangles: number;
  /** Frames run only while this is set, so that pages take turns. */
  isRunning: boolean;
}

/**
 * Runs in the page, and knows nothing of its version. It counts what WebGL is asked to draw, and draws none of it:
 * drawing in software would take the cores, and set the frame rate.
 */
export function installProbe(): void {
  const probe: Probe = { frames: 0, calls: 0, triangles: 0, isRunning: true };
  const count = (mode: number, vertices: number, copies: number) => {
    probe.calls++;
    if (mode === WebGL2RenderingContext.TRIANGLES) probe.triangles += (vertices / 3) * copies;
  };
  Object.assign(WebGL2RenderingContext.prototype, {
    clear: () => undefined,
    drawArrays: (mode, _, vertices) => count(mode, vertices, 1),
    drawElements: (mode, vertices) => count(mode, vertices, 1),
    drawArraysInstanced: (mode, _, vertices, copies) => count(mode, vertices, copies),
    drawElementsInstanced: (mode, vertices, _, __, copies) => count(mode, vertices, copies),
  } satisfies Partial<WebGL2RenderingContext>);

  const nextFrame = requestAnimationFrame;
  let draw: FrameRequestCallback | undefined;
  // The profile finds it by this name.
  function probedFrame(now: number): void {
    nextFrame(probedFrame);
    if (!probe.isRunning || !draw) return;
    probe.frames++;
    draw(now);
  }
  nextFrame(probedFrame);
  window.requestAnimationFrame = (callback) => {
    draw = callback;
    return 0;
  };
  Object.assign(window, { probe });
  localStorage.setItem("surfd.settings.1", '{"resolution":25}');
}

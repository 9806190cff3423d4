/** Why this browser cannot play, if it cannot. Watching a replay needs less. */
export function obstacle(isToPlay: boolean): string | undefined {
  if (isToPlay && !isSecureContext) {
    return "This page came over plain HTTP, where browsers forbid the game's connection. Ask the host for an https:// link.";
  }
  const needs = {
    WebTransport: !isToPlay || "WebTransport" in window,
    WebAssembly: "WebAssembly" in window,
    "WebGL 2": document.createElement("canvas").getContext("webgl2") !== null,
    "pointer lock": !isToPlay || "requestPointerLock" in Element.prototype,
  };
  const missing = Object.entries(needs)
    .filter(([, has]) => !has)
    .map(([name]) => name);
  if (missing.length === 0) return undefined;
  return `This browser lacks ${missing.join(" and ")}. Use a recent Chrome, Edge or Firefox, on a computer with a mouse.`;
}

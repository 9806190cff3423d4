/** As 1:02.345, with this many decimals. */
export function clock(seconds: number, decimals = 3): string {
  const scale = 10 ** decimals;
  const units = Math.round(seconds * scale);
  const rest = ((units % (60 * scale)) / scale).toFixed(decimals);
  return `${Math.floor(units / (60 * scale))}:${rest.padStart(decimals ? decimals + 3 : 2, "0")}`;
}

/** A stored time, with the server's words for one that was set under other rules. */
export function markedTime(seconds: number, mark: string | null): string {
  return mark === null ? clock(seconds) : `${clock(seconds)} (${mark})`;
}

export function signed(seconds: number): string {
  return `${seconds < 0 ? "−" : "+"}${Math.abs(seconds).toFixed(3)}`;
}

export function sentence(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1) + (/[.!?]$/.test(text) ? "" : ".");
}

export function trackName(track: number): string {
  return track === 0 ? "Main course" : `Bonus ${track}`;
}

export function fromHex(text: string): number[] {
  return (text.match(/../g) ?? []).map((pair) => parseInt(pair, 16));
}

/** A mode, with the style unless that is the normal one. */
export function categoryName(mode: string, style: string): string {
  return style === "normal" ? mode : `${mode} · ${style}`;
}

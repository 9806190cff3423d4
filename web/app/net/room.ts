// The room that the page plays in. Its name is kept in the page's address, so that a link or a reload leads there.

export const currentRoom = () => new URLSearchParams(location.search).get("room");

/** `null` is the server's first. */
export function setRoom(name: string | null): void {
  const address = new URL(location.href);
  if (name === null) address.searchParams.delete("room");
  else address.searchParams.set("room", name);
  history.replaceState(null, "", address);
}

/** A route's address, for that room. */
export function inRoom(path: string, query: Record<string, string> = {}): string {
  const room = currentRoom();
  const text = new URLSearchParams(room === null ? query : { ...query, room }).toString();
  return text ? `${path}?${text}` : path;
}
